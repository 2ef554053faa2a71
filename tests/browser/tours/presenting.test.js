// What someone who shows the demo sees and does.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { startServer } from "../stage.js";
import { openBusiness, openTab, WINDOWS } from "../tabs.js";
import { assertWhole, hear, nextLook, openPanel, press } from "../watching.js";

/** @typedef {import("playwright-core").Locator} Locator */

const demo = await openBusiness();
await demo.call("PUT", "/_sandbox/fixture", { builtin: "demo" });

/**
 * What is wrong with a field, as a screen reader is told it. It must be drawn just under the field.
 * @param {Locator} field
 */
async function refusalOf(field) {
  await field.and(field.page().locator("[aria-invalid]")).waitFor();
  await field.page().locator("[aria-busy]").waitFor({ state: "detached" });
  const words = field.page().locator(`#${await field.getAttribute("aria-describedby")}`);
  const [above, below] = [await field.boundingBox(), await words.boundingBox()];
  const gap = below.y - (above.y + above.height);
  assert(gap >= 0 && gap < 30, `it is ${gap} px below its field`);
  await assertWhole(words);
  return words.textContent();
}

for (const window of WINDOWS) {
  const at = `at ${window.viewport.width} px`;

  /** A copy of the demo, with a tab on one of its pages. */
  const visitDemo = async (t, path) => {
    const business = await openBusiness((await demo.call("POST", "/_sandbox/forks")).token);
    return { ...business, page: await openTab(t, business.home + path, window) };
  };

  test(`${at}, the overview starts with the money, and a bill waits until it is paid`, async (t) => {
    const { page } = await visitDemo(t, "");
    const balance = await page.getByRole("link", { name: "Cleo balance" }).boundingBox();
    assert(balance.y + balance.height < window.viewport.height);
    assert.equal(await page.locator("main > section").first().getAttribute("id"), "balances");

    const waiting = page.locator("#card-Waiting-for-you");
    await assertWhole(waiting.getByText("Owed to you").first());
    await assertWhole(waiting.getByText("R02 The account is closed").first());
    const bill = waiting.getByRole("row").filter({ hasText: "$12,600.00" });
    await assertWhole(bill.getByText("You owe"));
    await press(bill.getByRole("button", { name: "Approve" }));
    await press(bill.getByRole("button", { name: "Pay" }));
    await bill.waitFor({ state: "detached" });

    await press(page.getByRole("button", { name: "Until settled" }));
    await hear(page, /The clock moved on \d+ days/);
    await press(page.getByRole("button", { name: "Until settled" }));
    await hear(page, "Nothing was on its way");
  });

  test(`${at}, New payment finds a payee, and puts each mistake beside its field`, async (t) => {
    const { page, call } = await visitDemo(t, "/payments");
    const form = await openPanel(page, "New payment");
    assert.equal(await form.getByRole("radio", { checked: true }).count(), 0);
    const create = form.getByRole("button", { name: "Create" });

    await press(create);
    assert.equal(await refusalOf(form.getByLabel("Amount")), "Amount is required.");
    await form.getByText("Choose one.").waitFor();
    await form.getByLabel("Search: Contact").fill("acme");
    await form.getByLabel("Search: Contact").fill("juniper");
    await form.getByText("None that can be chosen has that name.").waitFor();
    assert.equal(await form.locator("input:checked").count(), 0);
    await form.getByLabel("Search: Contact").fill("INES");
    await form.getByLabel("Amount").fill("$1,200.50");
    await nextLook(page);
    await nextLook(page);
    assert.equal(await form.getByRole("radio").count(), 1);
    await press(create);

    await hear(page, "The payment is on its way");
    const [{ contactId, amount }] = (await call("GET", "/v1/payments")).data;
    assert.deepEqual([contactId, amount], ["contact_bookkeeper", 120050]);
  });

  test(`${at}, a new invoice takes more lines, and ends at a link to copy`, async (t) => {
    const { page } = await visitDemo(t, "/invoices");
    const form = await openPanel(page, "New invoice");
    const [items, prices] = ["Item", "Unit price"].map((it) =>
      form.getByLabel(it, { exact: true }),
    );
    await form.getByLabel("Search: Contact").fill("cafe");
    await items.nth(0).fill("Beans");
    await prices.nth(0).fill("40");
    await press(form.getByRole("button", { name: "Add a line" }));
    await items.nth(3).fill("Delivery");

    await press(form.getByRole("button", { name: "Create" }));
    assert.equal(await refusalOf(prices.nth(3)), "Unit price is required.");
    await prices.nth(3).fill("2.50");
    await press(form.getByRole("button", { name: "Create" }));

    await page.getByRole("heading", { name: "$42.50 · Juniper Café Sent" }).waitFor();
    const link = page.locator("#payment-link pre");
    await assertWhole(link);
    await press(page.getByRole("button", { name: "Copy" }));
    const selected = await page.evaluate(() => getSelection().toString().trim());
    assert.equal(selected, await link.textContent());
    await page.goto(selected);
    await page.getByRole("button", { name: "Pay $42.50" }).waitFor();
  });

  test(`${at}, a mistake in New endpoint stays in its form, and an edit says what it did`, async (t) => {
    const { page, home } = await visitDemo(t, "/endpoints");
    const form = await openPanel(page, "New endpoint");
    await form.getByLabel("URL").fill("my app");
    await press(form.getByRole("button", { name: "Create" }));
    assert.match(await refusalOf(form.getByLabel("URL")), /^URL must be an http or https URL/);
    assert.equal(page.url(), `${home}/endpoints`);

    await page.goto(`${home}/payables/payable_boxes`);
    await (await openPanel(page, "Edit")).getByLabel("Amount").fill("1400");
    await press(page.getByRole("button", { name: "Save" }));
    await hear(page, "The payable is a draft again");
  });

  test(`${at}, search finds a contact without its accent, with its payments`, async (t) => {
    const page = await openTab(t, demo.home, window);
    const search = async (words) => {
      await page.getByRole("searchbox").fill(words);
      await page.getByRole("searchbox").press("Enter");
    };

    await search("ines");
    await page.locator("#card-Payments").getByText("Inés Okafor").first().waitFor();
    await search('"payment_window_lettering",');
    await page.getByRole("heading", { name: "$780.00" }).waitFor();
    await search("window_lett");
    await assertWhole(page.locator("#card-Payments").getByText("R23 The receiver refused it"));
  });

  test(`${at}, a Stripe business sees only Stripe, and takes and refunds a payment`, async (t) => {
    const { home, call } = await openBusiness(`sk_test_${randomUUID()}`);
    await call("POST", "/v1/customers", new URLSearchParams({ name: "Ada Lovelace" }));
    const page = await openTab(t, home, window);
    assert.doesNotMatch(
      await page.locator(".menu, .tiles").allTextContents().then(String),
      /Cleo|Penny/,
    );

    await press(page.getByRole("link", { name: "Payment intents" }));
    const form = await openPanel(page, "New payment");
    await form.getByLabel("Ada Lovelace").check();
    await form.getByLabel("Amount").fill("20");
    await press(form.getByRole("button", { name: "Create" }));
    await press(page.getByRole("link", { name: "Ada Lovelace" }));
    await assertWhole(page.getByText("Visa •••• 4242"));
    const amount = (await openPanel(page, "Refund")).getByLabel("Amount");
    await amount.fill("25");
    await amount.press("Enter");
    assert.match(await refusalOf(amount), /greater than unrefunded amount/);
    await amount.fill("5");
    await amount.press("Enter");

    await page.getByRole("heading", { name: "Succeeded Partly refunded" }).waitFor();
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      true,
    );
  });

  test(`${at}, a page says when it has not refreshed, though no request has failed`, async (t) => {
    const server = await startServer();
    t.after(server.stop);
    const page = await openTab(t, `${server.site}/`, window);
    const warning = page.getByText(/^This page was last refreshed \d+ seconds ago/);

    server.signal("SIGSTOP");
    await page.evaluate(() => {
      const now = Date.now;
      Date.now = () => now() + 10_000;
    });
    await assertWhole(warning);
    server.signal("SIGCONT");

    await warning.waitFor({ state: "hidden" });
  });
}
