// A form keeps one key until it knows its outcome.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visit } from "./tabs.js";
import { nextLook, watchActions } from "./watching.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Lets the page's next post reach the server, and loses the answer or gives a gateway's instead.
 * @param {Page} page
 * @param {number} [status]
 */
async function loseNextAnswer(page, status) {
  let isLost = false;
  await page.route("**", async (route) => {
    if (isLost || route.request().method() !== "POST") return route.fallback();
    isLost = true;
    await route.fetch({ maxRedirects: 0 });
    await (status ? route.fulfill({ status, body: "Gateway" }) : route.abort("connectionreset"));
  });
}

/**
 * Taps a button, waits until the page has had time to refresh, and returns what it said.
 * @param {Page} page
 * @param {string} name
 */
async function send(page, name) {
  // A message may be gone before a slow machine looks at it.
  await page.getByRole("status").evaluate((toast) => {
    const note = () => Object.assign(window, { said: toast.textContent || window.said });
    new MutationObserver(note).observe(toast, { childList: true });
  });
  const posted = page.waitForRequest((it) => it.method() === "POST");
  await page.getByRole("button", { name, exact: true }).first().tap();
  await (await posted).response();
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  await nextLook(page);
  await nextLook(page);
  return page.evaluate(() => window.said);
}

/**
 * @param {Page} page
 * @param {string} panel
 * @param {Record<string, string>} fields
 */
async function fillIn(page, panel, fields) {
  await page.locator("summary", { hasText: panel }).tap();
  const form = page.locator(".dropdown[open]");
  for (const [label, text] of Object.entries(fields)) await form.getByLabel(label).fill(text);
}

const AMOUNT = { Amount: "12.50" };

for (const [path, panel, fields, button, list] of /** @type {const} */ ([
  ["/payments", "New payment", AMOUNT, "Create", "/v1/payments"],
  ["/payables", "New payable", AMOUNT, "Create", "/v1/payables"],
  ["/balance-transactions", "Withdraw", AMOUNT, "Withdraw", "/v1/balance/transactions"],
  ["/accounts", "New account", { Name: "Tokyo" }, "Create", "/accounts"],
  ["/endpoints", "New endpoint", {}, "Create", "/v1/webhook-endpoints"],
])) {
  test(`${panel} acts once when it is sent again after a lost answer`, async (t) => {
    const { page, call } = await visit(t, path, PHONE);
    const count = async () => (await call("GET", list)).data.length;
    const before = await count();
    await fillIn(page, panel, fields);
    await loseNextAnswer(page);

    await send(page, button);
    const said = await send(page, button);

    assert.equal(await count(), before + 1);
    assert.match(said, /sent before, and went through\./);
  });
}

test("the key outlasts a gateway's error, a reload and a refused retry", async (t) => {
  const { page, call } = await visit(t, "/payments", PHONE);
  await fillIn(page, "New payment", AMOUNT);
  await loseNextAnswer(page, 504);
  await send(page, "Create");

  await page.reload();
  await fillIn(page, "New payment", { Amount: "1e30" });
  await send(page, "Create");
  await page.getByLabel("Amount").fill(AMOUNT.Amount);
  await send(page, "Create");
  assert.equal((await call("GET", "/v1/balance")).outgoing, 1250);

  await fillIn(page, "New payment", AMOUNT);
  await send(page, "Create");
  assert.equal((await call("GET", "/v1/balance")).outgoing, 2500);
});

test("a new tab sends the same key, and the first tab still keeps it", async (t) => {
  const { page, call } = await visit(t, "/payments", PHONE);
  await fillIn(page, "New payment", AMOUNT);
  await loseNextAnswer(page);
  await send(page, "Create");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await fillIn(other, "New payment", AMOUNT);
  await send(other, "Create");
  await other.close();
  await send(page, "Create");

  assert.equal((await call("GET", "/v1/balance")).outgoing, 1250);
});

test("other values after a lost answer are paid only once the person knows of the first", async (t) => {
  const { page, call } = await visit(t, "/payments", PHONE);
  await fillIn(page, "New payment", AMOUNT);
  await loseNextAnswer(page);
  await send(page, "Create");

  await page.getByLabel("Amount").fill("1");
  const said = await send(page, "Create");
  assert.equal((await call("GET", "/v1/balance")).outgoing, 1250);
  assert.match(said, /went through with other values/);

  await send(page, "Create");
  assert.equal((await call("GET", "/v1/balance")).outgoing, 1350);
});

test("a button with no fields keeps its key too", async (t) => {
  const { page, call } = await visit(t, "", PHONE);
  const now = async () => Date.parse((await call("GET", "/_sandbox/clock")).now);
  const before = await now();
  await loseNextAnswer(page);

  await send(page, "+1 hour");
  await send(page, "+1 hour");
  assert.equal((await now()) - before, 3_600_000);

  await send(page, "+1 hour");
  assert.equal((await now()) - before, 7_200_000);
});

test("Enter twice in New endpoint, and a reload, make one and show its secret", async (t) => {
  const { page, call } = await visit(t, "/endpoints");
  await page.getByText("New endpoint").click();
  const posted = watchActions(page);

  // The first post is still on its way when the second is asked for.
  await page.getByLabel("URL").evaluate((field) => {
    field.form.requestSubmit();
    setTimeout(() => field.form.requestSubmit());
  });
  await page.getByText("whsec_").waitFor();
  await page.reload();

  assert.deepEqual(posted, ["create_webhook_endpoint"]);
  assert.equal((await call("GET", "/v1/webhook-endpoints")).data.length, 1);
});

for (const javaScriptEnabled of [true, false]) {
  const script = javaScriptEnabled ? "the script" : "no script";
  test(`with ${script}, a reload after Rotate secret keeps the secret that it showed`, async (t) => {
    const { page, call, home } = await visit(t, "", { ...PHONE, javaScriptEnabled });
    const { id } = await call("POST", "/v1/webhook-endpoints", { url: "inbox:app" });
    await page.goto(`${home}/endpoints/${id}`);
    await fillIn(page, "Rotate secret", {});
    await page.getByRole("button", { name: "Rotate secret" }).tap();
    await page.getByText("whsec_").waitFor();

    await page.reload();

    assert.equal((await call("GET", `/v1/webhook-endpoints/${id}`)).version, 2);
    assert.equal(await page.getByText("whsec_").count(), 0);
  });
}

test("an invoice's own page pays once when its answer is lost and the post is sent again", async (t) => {
  const { page, call } = await visit(t, "", PHONE);
  const lineItems = [{ description: "Design", quantity: 1, unitPrice: 500 }];
  const { id } = await call("POST", "/v1/invoices", { contactId: "contact_example", lineItems });
  await call("POST", `/v1/invoices/${id}/send`);
  await page.goto((await call("POST", `/v1/invoices/${id}/payment-link`)).url);
  await loseNextAnswer(page, 504);

  await page.getByRole("button", { name: "Pay $5.00" }).tap();
  await page.getByText("Gateway").waitFor();
  await page.reload();

  await page.getByText("Thank you").waitFor();
  assert.equal((await call("GET", `/v1/balance/transactions?sourceId=${id}`)).data.length, 1);
});
