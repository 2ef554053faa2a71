import assert from "node:assert/strict";
import { test } from "node:test";
import { clientOf, startServer } from "./stage.js";
import { openTab, visit } from "./tabs.js";

test("a payment appears with no reload, and the clock button settles it", async (t) => {
  const { page, call, pay } = await visit(t, "/payments");
  let loads = 0;
  page.on("load", () => loads++);

  const payment = await pay("Acme");
  const row = page.getByRole("row", { name: "Acme $125.50" });
  await row.getByText("Pending").waitFor();
  await page.getByRole("button", { name: "Until settled" }).click();
  await row.getByText("Completed").waitFor();

  assert.equal((await call("GET", `/v1/payments/${payment.id}`)).status, "completed");
  assert.equal(loads, 0);
});

test("a contact named with a script tag stays text", async (t) => {
  const name = "<script>alert(1)</script><img src=x onerror=alert(2)>";
  const { page, pay } = await visit(t, "/contacts");

  await pay(name);
  await page.getByRole("link", { name }).waitFor();
  assert.equal(await page.locator("main script, main img").count(), 0);

  await page.getByRole("link", { name }).click();
  await page.getByRole("heading", { name }).waitFor();
  assert.equal(await page.locator("main script, main img").count(), 0);
});

test("an update keeps the focus and a half-typed form", async (t) => {
  const { page, call } = await visit(t, "/faults");
  await page
    .getByLabel("Fault")
    .first()
    .selectOption({ label: "after_commit:error · answer with an error" });
  await page.getByLabel("Status").pressSequentially("50");

  const hold = { "Playmoney-Fault": "before_reserve:hold" };
  const held = call("GET", "/v1/balance", undefined, hold);
  await page.getByRole("heading", { name: "Held requests" }).waitFor();
  await page.keyboard.type("2\n");

  await page.getByRole("row", { name: "POST /v1/payments after_commit:error:502" }).waitFor();
  await page.getByRole("button", { name: "Release" }).click();
  assert.equal((await held).available, 1000000);
});

test("a refused action says why, and keeps what was typed", async (t) => {
  const { page } = await visit(t, "/faults");

  await page.getByLabel("Status").fill("502");
  await page.getByLabel("Status").press("Enter");

  await page.getByRole("alert").getByText("Status").waitFor();
  assert.equal(await page.getByLabel("Status").inputValue(), "502");
});

test("the keyboard alone finds a payment and fails it", async (t) => {
  const { page, pay } = await visit(t, "");
  const payment = await pay("Acme");

  await page.keyboard.type(`/${payment.id}\n`);
  await page.waitForURL(`**/payments/${payment.id}`);
  // The link that skips the menu, then the way back to the list, then Settle, then Fail.
  for (const key of ["Tab", "Enter", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);

  await page.getByRole("heading", { name: "Failed" }).waitFor();
});

test("no page of the demo is wider than a phone", async (t) => {
  const viewport = { width: 360, height: 740 };
  const { page, call, pay } = await visit(t, "", { viewport });
  await call("PUT", "/_sandbox/fixture", { builtin: "demo" });
  await pay("Unbroken".repeat(12));
  await page.reload();
  const addresses = (/** @type {string} */ selector) =>
    page.locator(selector).evaluateAll((links) => links.map((link) => link.href));

  for (const list of await addresses(".menu a")) {
    await page.goto(list);
    for (const address of [list, ...(await addresses("a.row")).slice(0, 1)]) {
      if (address !== list) await page.goto(address);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, viewport.width, address);
    }
  }
});

test("a page is light or dark, as the system is", async (t) => {
  const { page } = await visit(t, "");
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(Number(background.match(/\d+/)?.[0]) < 128, colorScheme === "dark", background);
  }
});

test("a hosted server asks for a token, and a page says when its server is gone", async (t) => {
  const hosted = await startServer("--admin-token", "the-admin-token-of-this-test");
  t.after(hosted.stop);
  const admin = clientOf(hosted.url, "the-admin-token-of-this-test");
  const { token } = await admin("POST", "/_sandbox/businesses", { name: "Checkout team" });
  const page = await openTab(t, hosted.url);

  await page.getByLabel("Bearer token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("link", { name: "Checkout team" }).waitFor();
  assert.equal(await page.evaluate(() => document.cookie), "");

  await hosted.stop();
  await page.getByText("The server is not answering").waitFor();
});
