// An old record is as easy to reach as a new one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visit } from "./tabs.js";

/**
 * A fixture whose first contact has `count` newer ones.
 * @param {number} count
 */
function contacts(count) {
  const newer = Array.from({ length: count }, (_, place) => [`c${place}`, { name: "Newer" }]);
  return { contacts: { first: { name: "First Supplier" }, ...Object.fromEntries(newer) } };
}

test("search and the chart reach back past thousands of payments", async (t) => {
  const { page, call } = await visit(t, "", PHONE);
  await call("PUT", "/_sandbox/fixture", {
    clock: { now: "2030-03-04 09:00", frozen: true },
    contacts: { acme: { name: "Acme" } },
    payments: {
      old: { contact: "acme", amount: 400_000, memo: "Espresso machine", at: "-300d" },
      many: { contact: "acme", amount: 1, at: "-5100m", every: "1m" },
    },
  });
  await page.reload();
  const chart = await page.getByRole("img", { name: "Cleo balance" }).getAttribute("aria-label");

  await page.getByRole("searchbox").fill("espresso");
  await page.getByRole("searchbox").press("Enter");
  await page.waitForURL("**/find?*");

  // The payment, and its line on the statement.
  const found = await page.getByRole("row", { name: "$4,000.00" }).count();
  assert.deepEqual([found, chart], [2, "Cleo balance went from $6,000.00 to $5,948.99"]);
});

test("a form offers the oldest of hundreds of contacts", async (t) => {
  const { page, call } = await visit(t, "/payments", PHONE);
  await call("PUT", "/_sandbox/fixture", contacts(250));
  await page.reload();

  await page.getByText("New payment").tap();
  await page.getByLabel("Search: Contact").fill("first");
  await page.getByLabel("Amount").fill("1");
  await page.getByRole("button", { name: "Create" }).tap();

  await page.getByRole("row", { name: "First Supplier" }).waitFor();
});

test("of too many contacts for a list, a form takes a name that only one has", async (t) => {
  const { page, call } = await visit(t, "/payments", PHONE);
  await call("PUT", "/_sandbox/fixture", contacts(1000));
  await page.reload();
  await page.getByText("New payment").tap();
  await page.getByLabel("Amount").fill("1");

  for (const [name, answer] of Object.entries({
    Newer: "More than one is called “Newer”",
    First: "Did you mean “First Supplier”?",
    "first supplier": "The payment is on its way",
  })) {
    await page.getByLabel("Contact").fill(name);
    await page.getByLabel("Contact").press("Enter");
    await page.getByText(answer).waitFor();
    await page.locator("[aria-busy]").waitFor({ state: "detached" });
  }

  const paid = (await call("GET", "/v1/payments")).data.map((it) => it.contactId);
  assert.deepEqual(paid, ["contact_first"]);
});
