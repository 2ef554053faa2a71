// One server and one browser for a file of tests, and a tab for each test.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after } from "node:test";
import { clientOf, startBrowser, startServer } from "./stage.js";

const BANK_ACCOUNT = { routingNumber: "110000000", accountNumber: "000123456789" };

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
export const TABLET = { viewport: { width: 1280, height: 800 }, hasTouch: true };

const server = await startServer();
const browser = await startBrowser();
after(() => Promise.all([browser.close(), server.stop()]));

/**
 * A tab that fails its test on a script's error, a dialog, or a request to another server.
 * @param {import("node:test").TestContext} t
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openTab(t, url, options) {
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("dialog", (dialog) => surprises.push(`a dialog: ${dialog.message()}`));
  page.on("request", (it) => it.url().startsWith(new URL(url).origin) || surprises.push(it.url()));
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(surprises, []);
  });
  await page.goto(url);
  return page;
}

/**
 * A new business, with a tab on one of its pages.
 * @param {import("node:test").TestContext} t
 * @param {string} path
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function visit(t, path, options) {
  const call = clientOf(server.url);
  const home = `${server.url}/_dashboard/${(await call("GET", "/_sandbox/business")).id}`;
  await call("PUT", "/_sandbox/clock", { frozen: true });
  /** @param {string} name */
  const pay = async (name) => {
    const contact = await call("POST", "/v1/contacts", { name, bankAccount: BANK_ACCOUNT });
    const key = { "Idempotency-Key": randomUUID() };
    return call("POST", "/v1/payments", { contactId: contact.id, amount: 12550 }, key);
  };
  return { page: await openTab(t, home + path, options), home, call, pay };
}
