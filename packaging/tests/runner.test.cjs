// The same file runs under jest, which has a global `test`, and under node:test.

const assert = require("node:assert");
const { withPlaymoney } = require("playmoney");

const test = globalThis.test ?? require("node:test");

test(
  "a business starts with its opening balance",
  withPlaymoney(async (playmoney) => {
    const headers = { Authorization: `Bearer ${playmoney.token}` };
    const balance = await fetch(`${playmoney.url}/v1/balance`, { headers });
    assert.strictEqual((await balance.json()).available, 1_000_000);
  }),
);

test(
  "Stripe's client works before the SDK is required, and then is of the build that was",
  withPlaymoney(async (playmoney) => {
    assert.strictEqual((await (await playmoney.stripe()).balance.retrieve()).object, "balance");
    const Stripe = require("stripe");
    const { customers } = await playmoney.stripe();
    await assert.rejects(customers.retrieve("cus_nobody"), Stripe.errors.StripeInvalidRequestError);
  }),
);
