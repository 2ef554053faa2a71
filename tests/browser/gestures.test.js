// One gesture makes one action, on the row that was aimed at.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./tabs.js";
import { centreOf, nextLook, stopTime, watchActions } from "./watching.js";

/** Three payables that await approval, each a row with the same buttons in the same places. */
const BILLS = {
  clock: { frozen: true },
  contacts: { acme: { name: "Acme" } },
  payables: {
    bill: { contact: "acme", amount: 100, status: "pending_approval", at: "-2d", every: "1d" },
  },
};

for (const clickCount of [2, 1]) {
  test(`a second click, counted as ${clickCount}, spares the row that slid under it`, async (t) => {
    const { page, call } = await visit(t, "/payables?status=pending_approval");
    await call("PUT", "/_sandbox/fixture", BILLS);
    const approve = page.getByRole("button", { name: "Approve" });
    await approve.nth(2).waitFor();
    const posted = watchActions(page);
    const { x, y } = await centreOf(approve.first());
    await stopTime(page);

    await page.mouse.click(x, y);
    await approve.nth(2).waitFor({ state: "detached" });
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await nextLook(page);

    assert.deepEqual(posted, ["sandbox_approve_payable"]);
    assert.equal((await call("GET", "/v1/payables?status=approved")).data.length, 1);
  });
}

test("a second Enter on Settle does not return the payment", async (t) => {
  const { page, pay, call } = await visit(t, "/payments");
  const payment = await pay("Acme");
  const posted = watchActions(page);

  await page.getByRole("button", { name: "Settle", exact: true }).press("Enter");
  await page.getByRole("button", { name: "Return" }).waitFor();
  await page.keyboard.press("Enter");
  await nextLook(page);

  assert.deepEqual(posted, ["sandbox_settle_payment"]);
  assert.equal((await call("GET", `/v1/payments/${payment.id}`)).status, "completed");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("tr:focus-within").count(), 1);
});

test("a row that arrives while you aim waits until you have clicked", async (t) => {
  const { page, pay, call } = await visit(t, "/payments");
  const aimedAt = await pay("Acme");
  const { x, y } = await centreOf(page.getByRole("button", { name: "Fail" }));
  await page.mouse.move(x, y);

  await pay("Latecomer");
  await page.getByText("There is news").waitFor();
  await page.mouse.click(x, y);

  await page.getByRole("row", { name: "Latecomer $125.50 Pending" }).waitFor();
  assert.equal((await call("GET", `/v1/payments/${aimedAt.id}`)).status, "failed");
});

test("a row that arrives just before the pointer does takes no click", async (t) => {
  const { page, pay } = await visit(t, "/payments");
  await pay("Acme");
  const { x, y } = await centreOf(page.getByRole("button", { name: "Fail" }));
  const posted = watchActions(page);
  await stopTime(page);

  await pay("Latecomer");
  await page.getByRole("link", { name: "Latecomer" }).waitFor();
  await page.mouse.click(x, y);

  await page.getByText("The page moved as you clicked").waitFor();
  assert.deepEqual(posted, []);
});

test("a form in a panel pays once, and then starts afresh", async (t) => {
  const { page, call } = await visit(t, "/payments");
  for (const amount of ["12.50", "3"]) {
    await page.getByText("New payment").click();
    assert.equal(await page.getByLabel("Amount").inputValue(), "");
    await page.getByLabel("Amount").fill(amount);
    await page.getByRole("button", { name: "Create" }).dblclick();
    await page.getByRole("cell", { name: `$${amount}` }).waitFor();
    await page.locator("[aria-busy]").waitFor({ state: "detached" });
  }
  assert.equal((await call("GET", "/v1/balance")).outgoing, 1550);
});

test("editing a draft invoice keeps, removes and adds lines", async (t) => {
  const { page, call } = await visit(t, "/invoices");
  const lineItems = ["Kept", "Removed"].map((description) => ({
    description,
    quantity: 2.5,
    unitPrice: 1010,
  }));
  const { id } = await call("POST", "/v1/invoices", {
    contactId: "contact_example",
    lineItems,
    memo: "Two\nlines",
  });
  await page.getByRole("link", { name: "Example Supplier" }).click();

  await page.getByText("Edit").click();
  for (const [label, added] of Object.entries({
    Item: "Added",
    Quantity: "1",
    "Unit price": "4",
  })) {
    await page.getByLabel(label, { exact: true }).nth(1).fill("");
    await page.getByLabel(label, { exact: true }).nth(2).fill(added);
  }
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("heading", { name: "$29.25" }).waitFor();
  assert.equal((await call("GET", `/v1/invoices/${id}`)).memo, "Two\nlines");
});

test("a second click on a panel's button spares the row that the panel covered", async (t) => {
  const { page, call } = await visit(t, "/payments");
  await call("PUT", "/_sandbox/fixture", { builtin: "demo" });
  await page.getByRole("link", { name: "Older" }).waitFor();
  await page.getByText("New payment").click();
  await page.getByLabel("Search: Contact").fill("Acme");
  await page.getByLabel("Amount").fill("0.77");
  const { x, y } = await centreOf(page.getByRole("button", { name: "Create" }));
  const [posted, address] = [watchActions(page), page.url()];
  await stopTime(page);

  await page.mouse.click(x, y);
  await page.getByRole("cell", { name: "$0.77" }).waitFor();
  await page.mouse.click(x, y);
  await nextLook(page);
  await nextLook(page);

  assert.deepEqual([posted, page.url()], [["create_payment"], address]);
});
