// What a browser keeps, and what it does when the server changes under it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clientOf, startServer } from "./stage.js";
import { openTab, visit } from "./tabs.js";
import { shortenReference } from "./watching.js";

const ADMIN = "the-admin-token-of-this-test";

test("signing out leaves the token nowhere, the API reference included", async (t) => {
  const hosted = await startServer("--admin-token", ADMIN);
  t.after(hosted.stop);
  const page = await openTab(t, hosted.url);
  await page.getByLabel("Bearer token").fill(ADMIN);
  await page.getByRole("button", { name: "Sign in" }).click();
  const docs = await page.context().newPage();
  await shortenReference(docs, hosted.url);
  await docs.goto(`${hosted.url}/docs`);
  await docs.getByRole("button", { name: "Authorize" }).click();
  await docs.locator(".modal-ux input").fill(ADMIN);
  await docs.locator(".modal-ux button.authorize").click();
  await docs.locator(".auth-wrapper .locked").first().waitFor();

  await page.getByRole("button", { name: "Sign out" }).click();

  await docs.locator(".auth-wrapper .unlocked").first().waitFor();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
  assert(!JSON.stringify(await page.context().storageState()).includes(ADMIN));
});

test("an open page recovers when a server that keeps nothing restarts", async (t) => {
  const first = await startServer();
  await clientOf(first.url)("PATCH", "/_sandbox/business", { name: "Before" });
  const page = await openTab(t, first.url);
  await page.getByRole("link", { name: "Payments", exact: true }).click();
  await page.waitForURL("**/payments");
  await first.stop();

  const second = await startServer(`--listen=${new URL(first.url).host}`);
  t.after(second.stop);
  await page.getByRole("heading", { name: "No business yet" }).waitFor();
  await clientOf(second.url)("PATCH", "/_sandbox/business", { name: "After" });
  await page.getByRole("link", { name: "After" }).waitFor();
});

test("an invoice's link opens, and reloading it after paying posts nothing", async (t) => {
  const { page, call } = await visit(t, "/invoices");
  const lineItems = [{ description: "Design", quantity: 1, unitPrice: 500 }];
  await call("POST", "/v1/invoices", { contactId: "contact_example", lineItems });
  await page.getByRole("button", { name: "Send" }).press("Enter");
  await page.getByRole("button", { name: "Payment link" }).press("Enter");
  await page.getByRole("link", { name: "Open", exact: true }).press("Enter");
  await page.getByRole("button", { name: "Pay $5.00" }).click();
  await page.getByText("Thank you").waitFor();

  assert.equal((await page.reload())?.request().method(), "GET");
});

test("under a path prefix, the dashboard acts and the API reference calls", async (t) => {
  const server = await startServer("--public-url", "http://127.0.0.1:1/pay", "--fixture", "demo");
  t.after(server.stop);
  const page = await openTab(t, `${server.url}/pay/`);
  /** @type {string[]} */
  const strays = [];
  page.on("request", (it) => it.url().startsWith(`${server.url}/pay/`) || strays.push(it.url()));

  await page.getByRole("button", { name: "Approve" }).first().click();
  await page.getByRole("status").getByText("Approved").waitFor();
  await shortenReference(page, server.url);
  await page.getByRole("link", { name: "API reference" }).click();
  await page.getByRole("link", { name: "/v1/balance", exact: true }).click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").getByText("401").waitFor();

  assert.deepEqual(strays, []);
});
