// One server and one browser for a file of tests, and a tab for each test.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after } from "node:test";
import { PREFIX } from "./proxy.js";
import { clientOf, startBrowser, startServer } from "./stage.js";

const BANK_ACCOUNT = { routingNumber: "110000000", accountNumber: "000123456789" };

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
export const TABLET = { viewport: { width: 1280, height: 800 }, hasTouch: true };

/** The windows in which a presenter's and a debugger's tests run. */
export const WINDOWS = [1280, 390].map((width) => ({ viewport: { width, height: 800 } }));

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
  const page = await (await browser.newContext({ ...options, ignoreHTTPSErrors: true })).newPage();
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("dialog", (dialog) => surprises.push(`a dialog: ${dialog.message()}`));
  const { protocol, host } = new URL(url);
  const site = `${protocol}//${host}${process.env.TEST_PROXY ? PREFIX : ""}`;
  page.on("request", (it) => {
    const isOwn = it.url().startsWith(site) || it.url().startsWith("data:");
    if (!isOwn && !it.url().endsWith("/favicon.ico")) surprises.push(it.url());
  });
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
  const business = await openBusiness();
  return { ...business, page: await openTab(t, business.home + path, options) };
}

/** @param {string} [token] */
export async function openBusiness(token) {
  const call = clientOf(server.url, token);
  const home = `${server.site}/_dashboard/${(await call("GET", "/_sandbox/business")).id}`;
  await call("PUT", "/_sandbox/clock", { frozen: true });
  /** @param {string} name */
  const pay = async (name) => {
    const contact = await call("POST", "/v1/contacts", { name, bankAccount: BANK_ACCOUNT });
    const key = { "Idempotency-Key": randomUUID() };
    return call("POST", "/v1/payments", { contactId: contact.id, amount: 12550 }, key);
  };
  return { home, call, pay };
}
