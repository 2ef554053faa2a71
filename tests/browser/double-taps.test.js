// A second tap or click never lands on something that was not there at the first.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TABLET, visit } from "./tabs.js";
import { centreOf, nextLook, stopTime, watchActions } from "./watching.js";

/** @param {string} status */
const bills = (status) => ({
  clock: { frozen: true },
  contacts: { acme: { name: "Acme" } },
  payables: { bill: { contact: "acme", amount: 100, status, at: "-9d", every: "1d" } },
});

/**
 * Returns once whatever a tap set off has been sent.
 * @param {import("playwright-core").Page} page
 */
async function settled(page) {
  await nextLook(page);
  await nextLook(page);
}

for (const [device, options] of Object.entries({ phone: PHONE, tablet: TABLET })) {
  test(`on a ${device}, a tap 7 px from the first spares the row that slid under it`, async (t) => {
    const { page, call } = await visit(t, "/payables?status=pending_approval", options);
    await call("PUT", "/_sandbox/fixture", bills("pending_approval"));
    await page.reload();
    const approve = page.getByRole("button", { name: "Approve" });
    const [{ x, y }, posted] = [await centreOf(approve.first()), watchActions(page)];
    await stopTime(page);

    await page.touchscreen.tap(x, y);
    await approve.nth(9).waitFor({ state: "detached" });
    await page.touchscreen.tap(x + 7, y);
    await settled(page);

    assert.deepEqual(posted, ["sandbox_approve_payable"]);
  });

  test(`on a ${device}, a double tap does not return the payment that it settled`, async (t) => {
    const { page, pay } = await visit(t, "/payments", options);
    await pay("Acme");
    await page.reload();
    const cancel = await centreOf(page.getByRole("button", { name: "Cancel" }));
    const settle = await centreOf(page.getByRole("button", { name: "Settle", exact: true }));
    const posted = watchActions(page);
    await stopTime(page);

    await page.touchscreen.tap(settle.x, settle.y);
    await page.getByRole("button", { name: "Return" }).waitFor();
    await page.touchscreen.tap(cancel.x, cancel.y);
    await settled(page);

    assert.deepEqual(posted, ["sandbox_settle_payment"]);
  });
}

test("a double tap on Freeze does not unfreeze", async (t) => {
  const { page, call } = await visit(t, "", PHONE);
  await call("PUT", "/_sandbox/clock", { frozen: false });
  await page.reload();
  const { x, y } = await centreOf(page.getByRole("button", { name: "Freeze", exact: true }));
  const posted = watchActions(page);
  await stopTime(page);

  await page.touchscreen.tap(x, y);
  await page.getByRole("button", { name: "Unfreeze" }).waitFor();
  await page.touchscreen.tap(x + 7, y);
  await settled(page);

  assert.deepEqual(posted, ["sandbox_set_clock"]);
});

for (const [name, options, pointer] of /** @type {const} */ ([
  ["click", {}, (page, x, y) => page.mouse.click(x, y)],
  ["tap", TABLET, (page, x, y) => page.touchscreen.tap(x, y)],
])) {
  test(`a second ${name} on Reset to the fixture spares what the panel covered`, async (t) => {
    const { page, call } = await visit(t, "", options);
    await call("PUT", "/_sandbox/fixture", bills("pending_approval"));
    await page.reload();
    await page.getByText("Reset", { exact: true }).click();
    const reset = page.getByRole("button", { name: "Reset to the fixture" });
    const cover = await reset.boundingBox();
    const tile = await page.getByRole("link", { name: "Cleo balance" }).boundingBox();
    const [x, y] = [cover.x + cover.width / 2, Math.max(cover.y, tile.y) + 2];
    assert(y < Math.min(cover.y + cover.height, tile.y + tile.height), "they do not overlap");
    const [posted, opened] = [watchActions(page), []];
    page.on("request", (it) => it.isNavigationRequest() && opened.push(it.url()));
    await stopTime(page);

    await pointer(page, x, y);
    await reset.waitFor({ state: "hidden" });
    await pointer(page, x, y);
    await settled(page);

    assert.deepEqual([posted, opened], [["sandbox_reset"], []]);
  });
}

test("a double tap on a link spares the button in its place on the next page", async (t) => {
  const { page, call, home } = await visit(t, "/payables", TABLET);
  await call("PUT", "/_sandbox/fixture", bills("approved"));
  const [{ id }] = (await call("GET", "/v1/payables")).data;
  await page.goto(`${home}/payables/${id}`);
  const { x, y } = await centreOf(page.getByRole("button", { name: "Pay", exact: true }));
  await page.goto(`${home}/faults`);
  await stopTime(page);
  // Where two pages overlap depends on the data and the screen, so the test makes them overlap.
  await page.evaluate(
    ([href, x, y]) => {
      const link = Object.assign(document.createElement("a"), { href, textContent: "The bill" });
      link.style = `position: fixed; left: ${x - 20}px; top: ${y - 10}px; z-index: 9`;
      document.body.append(link);
    },
    [`${home}/payables/${id}`, x, y],
  );
  const posted = watchActions(page);

  await page.touchscreen.tap(x, y);
  await page.waitForURL(`**/payables/${id}`);
  await page.touchscreen.tap(x + 7, y);
  await settled(page);

  assert.deepEqual(posted, []);
});

test("a tap that comes after a moment's look does act on the next row", async (t) => {
  const { page, call } = await visit(t, "/payables?status=pending_approval", PHONE);
  await call("PUT", "/_sandbox/fixture", bills("pending_approval"));
  await page.reload();
  const approve = page.getByRole("button", { name: "Approve" });
  const { x, y } = await centreOf(approve.first());

  for (const last of [9, 8]) {
    await page.touchscreen.tap(x, y);
    await approve.nth(last).waitFor({ state: "detached" });
    await settled(page);
  }

  assert.equal((await call("GET", "/v1/payables?status=approved")).data.length, 2);
});
