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
