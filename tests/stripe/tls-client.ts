// Calls the https server in its argument with fetch and Stripe's SDK.

import assert from "node:assert/strict";
import Stripe from "stripe";

const url = new URL(process.argv[2]);

assert.ok((await fetch(new URL("/healthz", url))).ok);

const stripe = new Stripe("sk_test_node", { host: url.hostname, port: url.port, telemetry: false });
const intent = await stripe.paymentIntents.create({
  amount: 2000,
  currency: "usd",
  payment_method: "pm_card_visa",
  confirm: true,
});
console.log(intent.status);
