// Card payments through Stripe's Node SDK.

import assert from "node:assert/strict";
import { test } from "node:test";
import Stripe from "stripe";
import { Business, DAY } from "./business.js";

test("a purchase is captured less its fee", async () => {
  const shop = new Business();
  const expand = ["latest_charge.balance_transaction"];
  const intent = await shop.pay({ metadata: { order: "7" }, expand });
  assert.deepEqual([intent.status, intent.amount_received], ["succeeded", 2000]);
  const charge = intent.latest_charge as Stripe.Charge;
  const { fee, net } = charge.balance_transaction as Stripe.BalanceTransaction;
  assert.deepEqual([charge.metadata, fee, net], [{ order: "7" }, 88, 1912]);
  assert.match(intent.lastResponse.requestId, /^req_/);
  assert.equal(intent.lastResponse.apiVersion, Stripe.API_VERSION);
  assert.deepEqual(await shop.money(), { held: 0, captured: 2000 });
});

test("a card that one payment saved is charged later off session", async () => {
  const shop = new Business();
  const { id: customer } = await shop.stripe.customers.create({ email: "ada@example.com" });
  const first = await shop.pay({ customer, setup_future_usage: "off_session" });
  await shop.advance(30 * DAY);
  const [card] = (await shop.stripe.paymentMethods.list({ customer, type: "card" })).data;
  assert.equal(card.id, first.payment_method);
  const later = await shop.pay({ customer, payment_method: card.id, off_session: true });
  assert.equal(later.status, "succeeded");
  assert.deepEqual(await shop.money(), { held: 0, captured: 4000 });
});

test("a card that was not saved cannot be used again", async () => {
  const shop = new Business();
  const payment_method = (await shop.pay()).payment_method as string;
  await assert.rejects(shop.pay({ payment_method }), Stripe.errors.StripeInvalidRequestError);
  assert.deepEqual(await shop.money(), { held: 0, captured: 2000 });
});

test("a partial capture releases the rest of a hold", async () => {
  const shop = new Business();
  const held = await shop.pay({ capture_method: "manual" });
  assert.deepEqual([held.status, held.amount_capturable], ["requires_capture", 2000]);
  assert.deepEqual(await shop.money(), { held: 2000, captured: 0 });
  const taken = await shop.stripe.paymentIntents.capture(held.id, { amount_to_capture: 1500 });
  assert.deepEqual([taken.status, taken.amount_received], ["succeeded", 1500]);
  assert.deepEqual(await shop.money(), { held: 0, captured: 1500 });
});

test("a decline is a card error that has its intent", async () => {
  const shop = new Business();
  const payment_method = "pm_card_visa_chargeDeclinedStolenCard";
  const error = await shop.pay({ payment_method }).catch((it: unknown) => it);
  assert(error instanceof Stripe.errors.StripeCardError);
  assert.deepEqual(
    [error.statusCode, error.code, error.decline_code, error.payment_intent?.status],
    [402, "card_declined", "stolen_card", "requires_payment_method"],
  );
  assert.deepEqual(await shop.money(), { held: 0, captured: 0 });
});

test("a card that passed 3-D Secure when it was set up needs none off session", async () => {
  const shop = new Business();
  const { id: customer } = await shop.stripe.customers.create();
  const setup = await shop.stripe.setupIntents.create({
    customer,
    payment_method: "pm_card_authenticationRequiredOnSetup",
    confirm: true,
  });
  assert.deepEqual([setup.status, setup.next_action?.type], ["requires_action", "use_stripe_sdk"]);
  await shop.control(`intents/${setup.id}/authenticate`, {});
  const saved = { customer, payment_method: setup.payment_method as string };
  assert.equal((await shop.pay({ ...saved, off_session: true })).status, "succeeded");
  assert.equal((await shop.pay(saved)).status, "requires_action");
  assert.deepEqual(await shop.money(), { held: 0, captured: 2000 });
});

test("refunds stop at the charge", async () => {
  const shop = new Business();
  const { refunds } = shop.stripe;
  const intent = await shop.pay();
  await refunds.create({ payment_intent: intent.id, amount: 500 });
  assert.deepEqual(await shop.money(), { held: 0, captured: 1500 });
  const charge = intent.latest_charge as string;
  await assert.rejects(refunds.create({ charge, amount: 1501 }), { param: "amount" });
  assert.equal((await refunds.create({ charge })).amount, 1500);
  await assert.rejects(refunds.create({ charge }), { code: "charge_already_refunded" });
  assert.deepEqual(await shop.money(), { held: 0, captured: 0 });
});

test("auto-paging walks a filtered list and a search", async () => {
  const shop = new Business();
  const { paymentIntents } = shop.stripe;
  await shop.pay();
  await shop.advance(DAY);
  const made = [];
  for (let count = 0; count < 8; count++) made.push(await shop.pay({ metadata: { day: "2" } }));
  const ids = made.map((it) => it.id);

  const listed = [];
  for await (const it of paymentIntents.list({ limit: 3, created: { gte: made[0].created } })) {
    listed.push(it.id);
  }
  assert.deepEqual(listed, ids.toReversed());

  await shop.advance(60);
  const search = paymentIntents.search({ query: "metadata['day']:'2'", limit: 3 });
  const found = await search.autoPagingToArray({ limit: 100 });
  assert.deepEqual(found.map((it) => it.id).sort(), ids.toSorted());
});

for (const days of [0, 400]) {
  test(`constructEvent accepts a webhook when the clock is ${days} days ahead`, async () => {
    const shop = new Business();
    const { webhookEndpoints, webhooks } = shop.stripe;
    const { secret = "" } = await webhookEndpoints.create({
      url: "inbox:shop",
      enabled_events: ["payment_intent.succeeded"],
    });
    await shop.advance(days * DAY);
    const intent = await shop.pay({ description: "Café" });

    type Inbox = { data: { body: string; headers: Record<string, string> }[] };
    const [{ body, headers }] = (await shop.control<Inbox>("inbox/shop?wait=30")).data;
    const verify = (it: string) => webhooks.constructEvent(it, headers["stripe-signature"], secret);
    const event = verify(body);
    assert.equal(event.type, "payment_intent.succeeded");
    assert.equal(event.data.object.id, intent.id);
    assert.equal(event.request?.id, intent.lastResponse.requestId);
    assert(event.created >= intent.created);
    assert.throws(
      () => verify(body.replace("2000", "2001")),
      Stripe.errors.StripeSignatureVerificationError,
    );
  });
}
