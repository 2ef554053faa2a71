// Where a button is, and what a page sends.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

/** @param {import("playwright-core").Locator} button */
export async function centreOf(button) {
  const box = await button.boundingBox();
  assert(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * The operations that the page posts from now on.
 * @param {Page} page
 */
export function watchActions(page) {
  /** @type {(string | null)[]} */
  const posted = [];
  page.on("request", (it) => {
    if (it.method() === "POST")
      posted.push(new URLSearchParams(it.postData() ?? "").get("operation"));
  });
  return posted;
}

/**
 * Returns once the page has asked for itself again, so that anything before has been sent.
 * @param {Page} page
 */
export const nextLook = (page) => page.waitForRequest((it) => it.method() === "GET");

/**
 * Stops the page's stopwatch, so that a slow machine puts two events no further apart.
 * @param {Page} page
 */
export async function stopTime(page) {
  const stop = () => Object.assign(performance, { now: () => 0 }) && null;
  await page.addInitScript(stop);
  await page.evaluate(stop);
}

/**
 * Checks that a pointer could reach it, and presses it by key. The page ignores a click that comes
 * as soon after a change as a test's does.
 * @param {import("playwright-core").Locator} control
 */
export async function press(control) {
  await control.click({ trial: true });
  await control.page().mouse.move(0, 0);
  await control.press("Enter");
}

/**
 * Opens a panel, and returns it.
 * @param {Page} page
 * @param {string} label
 */
export async function openPanel(page, label) {
  await press(page.locator("summary").getByText(label, { exact: true }));
  return page.locator(".dropdown[open]");
}

/**
 * Waits until the page has said these words about an action, and its form is free again.
 * @param {Page} page
 * @param {string | RegExp} words
 */
export async function hear(page, words) {
  await page.getByRole("status").getByText(words).waitFor();
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
}

/**
 * Fails unless all of its text is drawn within the window's width, and nothing around it cuts any.
 * @param {import("playwright-core").Locator} text
 */
export async function assertWhole(text) {
  await text.waitFor();
  const isWhole = await text.evaluate((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const { left, right, width } = range.getBoundingClientRect();
    let edge = innerWidth;
    for (let it = element; it; it = it.parentElement) {
      if (getComputedStyle(it).overflowX !== "visible")
        edge = Math.min(edge, it.getBoundingClientRect().right);
    }
    return width > 0 && left >= 0 && right <= edge + 1;
  });
  assert(isWhole, `it is cut: ${await text.textContent()}`);
}

/**
 * Leaves one route in the API reference. Drawing them all keeps a busy machine for a minute.
 * @param {Page} page
 * @param {string} url The server's own.
 */
export async function shortenReference(page, url) {
  const spec = await (await fetch(`${url}/openapi.yaml`)).text();
  const [start] = spec.split("\npaths:\n");
  const [balance] = spec.match(/^ {2}"?\/v1\/balance"?:\n( {4}.*\n|\n)+/m);
  const body = `${start}\npaths:\n${balance}${spec.slice(spec.indexOf("\ncomponents:"))}`;
  await page.route("**/openapi.yaml", (route) => route.fulfill({ body }));
}
