// What must stay in sight, at each width.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import { visit } from "./tabs.js";

const LONG = "Unbroken".repeat(40);

for (const width of [390, 1024, 1280]) {
  test(`at ${width} px every button is on the screen, beside long names and errors`, async (t) => {
    const receiver = createServer((_, answer) => answer.writeHead(500).end(`${LONG} the end`));
    await new Promise((ready) => receiver.listen(0, "127.0.0.1", () => ready(null)));
    t.after(() => receiver.close());
    const { port } = /** @type {import("node:net").AddressInfo} */ (receiver.address());
    const { page, home, call, pay } = await visit(t, "", { viewport: { width, height: 800 } });
    await call("PUT", "/_sandbox/fixture", { builtin: "demo" });
    await call("PUT", "/_sandbox/clock", { frozen: true });
    await call("POST", "/v1/webhook-endpoints", { url: `http://127.0.0.1:${port}/${LONG}` });
    await call("POST", "/_sandbox/faults", {
      event: "card.*",
      action: "drop",
      match: { name: LONG },
    });
    await pay(LONG);
    await call("POST", "/_sandbox/clock/advance", { seconds: 0 });

    const lists =
      "payments payables invoices balance-transactions transactions cards endpoints faults deliveries";
    for (const list of ["", ...lists.split(" ")]) {
      await page.goto(`${home}/${list}`);
      const hidden = await page.evaluate(() =>
        [...document.querySelectorAll("button, summary, .scrolls table")]
          .filter((it) => it.checkVisibility() && it.getBoundingClientRect().right > innerWidth)
          .map((it) => it.textContent.slice(0, 40)),
      );
      assert.deepEqual(hidden, [], list);
    }

    await page.getByRole("row", { name: "500" }).first().getByRole("link").click();
    const answer = page.getByRole("cell", { name: "the end" });
    assert(await answer.evaluate((it) => it.scrollWidth <= it.clientWidth));
  });
}

test("on a phone, figures have labels and the chart is under its own account", async (t) => {
  const { page, home } = await visit(t, "/accounts", { viewport: { width: 390, height: 800 } });
  const labels = await page
    .locator("tbody tr:first-child .figure")
    .evaluateAll((cells) => cells.map((it) => getComputedStyle(it, "::before").content));
  assert.deepEqual(labels, ['"Balance"', '"Available"']);

  await page.goto(home);
  for (const account of ["Reserve", "Cleo balance"]) {
    await page.getByRole("link", { name: account }).click();
    const tile = await page.locator(".tiles [aria-current]", { hasText: account }).boundingBox();
    const chart = await page.getByRole("img", { name: account }).boundingBox();
    assert(
      tile && chart && Math.abs(tile.y + tile.height - chart.y) < 2 && tile.width >= chart.width,
    );
  }
});

test("in a short window, the menu shows the entry of the page", async (t) => {
  const { page } = await visit(t, "/endpoints", { viewport: { width: 1280, height: 400 } });
  const isOnTop = await page.locator(".menu [aria-current]").evaluate((entry) => {
    const { x, y, width, height } = entry.getBoundingClientRect();
    return entry.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  assert(isOnTop);
});

test("the focus never hides under the top bar", async (t) => {
  const { page, call } = await visit(t, "/payments", { viewport: { width: 1024, height: 500 } });
  await call("PUT", "/_sandbox/fixture", { builtin: "demo" });
  await page.getByRole("link", { name: "Older" }).focus();

  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Shift+Tab");
    const [bar, focus] = await Promise.all(
      [".toolbar", ":focus"].map((it) => page.locator(it).boundingBox()),
    );
    assert(bar && focus && focus.y >= bar.y + bar.height, `after ${presses} presses`);
  }
});
