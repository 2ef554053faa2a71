// The Node SDK's own retries, under its own keys, through each request fault.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import Stripe from "stripe";
import { Business } from "./business.js";

type Case = {
  fault: string;
  with?: object;
  calls: number;
  ends: string;
  paid: boolean;
  later: string;
};

const cases: Case[] = JSON.parse(readFileSync("faults.json", "utf8")).cases;

async function pay(shop: Business, options?: Stripe.RequestOptions): Promise<string> {
  try {
    return String((await shop.pay({}, options)).lastResponse.statusCode);
  } catch (failure) {
    assert(failure instanceof Stripe.errors.StripeError);
    return String(failure.statusCode ?? "broken");
  }
}

describe("a payment is made at most once", { concurrency: true, timeout: 120_000 }, () => {
  for (const it of cases) {
    test(it.fault, async () => {
      const shop = new Business();
      const [phase, action] = it.fault.split(":");
      const route = { method: "POST", path: "/v1/payment_intents" };
      await shop.control("faults", { ...route, phase, action, ...it.with });
      assert.equal(await pay(shop), it.ends);
      const calls = await shop.control<{ data: { key: string }[] }>("requests");
      const keys = calls.data.map((call) => call.key);
      assert.deepEqual(keys, Array(it.calls).fill(keys[0]));
      assert.equal((await shop.money()).captured, it.paid ? 2000 : 0);

      assert.deepEqual(await shop.control("drain", {}), { inFlight: [], missedFaults: [] });
      await shop.advance(301);
      assert.equal(await pay(shop, { idempotencyKey: keys[0] }), it.later);
      assert.equal((await shop.money()).captured, it.paid || it.later === "200" ? 2000 : 0);
    });
  }
});
