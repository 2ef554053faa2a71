// One charge through Stripe's own SDK, with `sdk` retries or inside a `loop` of the user's.

import Stripe from "stripe";

const { hostname: host, port } = new URL(process.env.PLAYMONEY_URL ?? "");
const hasSdkRetries = process.argv[2] === "sdk";
const maxNetworkRetries = hasSdkRetries ? 2 : 0;
const stripe = new Stripe("sk_test_drill", { host, port, protocol: "http", maxNetworkRetries });

process.exitCode = 1;
for (let made = 0; made < (hasSdkRetries ? 1 : 3) && process.exitCode; made++) {
  try {
    // The SDK draws one key for each call of this method.
    const order = { amount: 12500, currency: "usd", source: "tok_visa" };
    console.log((await stripe.charges.create(order)).id);
    process.exitCode = 0;
  } catch (failure) {
    console.log(String(failure));
  }
}
