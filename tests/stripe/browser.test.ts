// Checkout and 3-D Secure in Chromium. SCREENSHOTS names a folder for pictures of the pages.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, type TestContext, test } from "node:test";
import { chromium, type Page } from "playwright-core";
import { Business } from "./business.js";

const WIDTHS = { desktop: 1280, phone: 360 };
const FLAGS = "gpu quic background-networking component-update sync".split(" ");

const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath().trim(),
  args: ["--no-first-run", ...FLAGS.map((it) => `--disable-${it}`)],
});
after(() => browser.close());

const site = createServer((_, response) => response.end("The shop"));
await once(site.listen(0, "127.0.0.1"), "listening");
after(() => site.close());
const SITE = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;

async function visit(context: TestContext, url?: string | null, width = WIDTHS.desktop) {
  assert(url);
  const page = await browser.newPage({ viewport: { width, height: 760 } });
  context.after(() => page.close());
  await page.goto(url);
  return page;
}

function openSession(shop: Business) {
  const item = (name: string, unit_amount: number, quantity: number) => ({
    price_data: { currency: "usd", unit_amount, product_data: { name } },
    quantity,
  });
  return shop.stripe.checkout.sessions.create({
    mode: "payment",
    line_items: [item("Mug", 1200, 2), item("Tea <loose leaf>, a year's supply in tins", 9900, 1)],
    success_url: `${SITE}/thanks?session={CHECKOUT_SESSION_ID}`,
    cancel_url: `${SITE}/basket`,
  });
}

const press = (page: Page, name: string) => page.getByRole("button", { name }).click();

async function payWith(page: Page, card: string): Promise<void> {
  await page.getByLabel("Card number").fill(card);
  await press(page, "Pay $123.00");
}

async function checkLayout(page: Page, name: string): Promise<void> {
  const overflow = "document.documentElement.scrollWidth - innerWidth";
  assert((await page.evaluate<number>(overflow)) <= 0, `${name} scrolls sideways`);
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
}

for (const [device, width] of Object.entries(WIDTHS)) {
  test(`on a ${device}, Checkout is paid after a decline and 3-D Secure`, async (context) => {
    const shop = new Business();
    const { id, url } = await openSession(shop);
    const page = await visit(context, url, width);
    assert.match(await page.getByRole("table").innerText(), /Mug.*\$24\.00.*Tea <loose leaf>/s);
    await checkLayout(page, `checkout-${device}`);

    await page.getByLabel("Email").fill("ada@example.com");
    await page.getByLabel("Name on card").fill("Ada");
    await payWith(page, "4000 0000 0000 9995");
    assert.match(await page.getByRole("alert").innerText(), /insufficient funds/);
    await checkLayout(page, `declined-${device}`);

    await payWith(page, "4000 0027 6000 3184");
    await page.getByRole("button", { name: "Fail authentication" }).waitFor();
    await checkLayout(page, `3d-secure-${device}`);
    assert.deepEqual(await shop.money(), { held: 0, captured: 0 });

    await press(page, "Complete authentication");
    await page.waitForURL(`${SITE}/thanks?session=${id}`);
    const { payment_status, customer_details } = await shop.stripe.checkout.sessions.retrieve(id);
    assert.deepEqual(
      [payment_status, customer_details?.email, customer_details?.name],
      ["paid", "ada@example.com", "Ada"],
    );
    assert.deepEqual(await shop.money(), { held: 0, captured: 12300 });
  });
}

test("one session in two tabs is paid once", async (context) => {
  const shop = new Business();
  const { id, url } = await openSession(shop);
  for (const page of [await visit(context, url), await visit(context, url)]) {
    await press(page, "Pay $123.00");
    await page.waitForURL(`${SITE}/thanks?session=${id}`);
  }
  assert.deepEqual(await shop.money(), { held: 0, captured: 12300 });
});

test("a session that expires under its buyer takes nothing", async (context) => {
  const shop = new Business();
  const { id, url } = await openSession(shop);
  const page = await visit(context, url);
  await shop.stripe.checkout.sessions.expire(id);
  await press(page, "Pay $123.00");
  assert.match(await page.getByRole("status").innerText(), /expired/);
  assert.deepEqual(await shop.money(), { held: 0, captured: 0 });
});

for (const [button, status, captured] of [
  ["Complete authentication", "succeeded", 2000],
  ["Fail authentication", "requires_payment_method", 0],
] as const) {
  test(`"${button}" leads back to an intent's return_url`, async (context) => {
    const shop = new Business();
    const payment_method = "pm_card_threeDSecure2Required";
    const intent = await shop.pay({ payment_method, return_url: `${SITE}/back` });
    const page = await visit(context, intent.next_action?.redirect_to_url?.url);
    await press(page, button);
    await page.waitForURL((url) => url.searchParams.get("payment_intent") === intent.id);
    assert.equal((await shop.stripe.paymentIntents.retrieve(intent.id)).status, status);
    assert.deepEqual(await shop.money(), { held: 0, captured });
  });
}
