// A server for the test file that imports this, and businesses on it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { after } from "node:test";
import Stripe from "stripe";

export const DAY = 24 * 3600;

async function startServer(): Promise<URL> {
  const options = "--listen 127.0.0.1:0 --database memory --quiet --stop-with-stdin".split(" ");
  const binary = process.env.PLAYMONEY_BIN ?? "../../target/debug/playmoney";
  const server = spawn(binary, ["serve", ...options], { stdio: ["pipe", "pipe", "inherit"] });
  after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    return new URL(line.replace("listening on ", ""));
  }
  throw new Error("the server did not start");
}

const server = await startServer();

export class Business {
  private readonly key = `sk_test_${randomUUID().replaceAll("-", "")}`;
  readonly stripe = new Stripe(this.key, {
    host: server.hostname,
    port: server.port,
    protocol: "http",
    telemetry: false,
  });

  /** A GET, or with a body a POST. */
  async control<T>(path: string, body?: object): Promise<T> {
    const response = await fetch(new URL(`/_sandbox/${path}`, server), {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.key}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    assert(response.ok, text);
    return JSON.parse(text);
  }

  async advance(seconds: number): Promise<void> {
    await this.control("clock/advance", { seconds });
  }

  /** What buyers have paid by the ledger: before fees, and net of refunds. */
  async money(): Promise<{ held: number; captured: number }> {
    type Ledger = { balanced: boolean; accounts: { name: string; balance: number }[] };
    const { balanced, accounts } = await this.control<Ledger>("ledger");
    assert(balanced);
    const sum = (names: RegExp) =>
      accounts.filter((it) => names.test(it.name)).reduce((total, it) => total + it.balance, 0);
    return { held: sum(/^stripe:held:/), captured: sum(/^stripe:(pending|available|fees):/) };
  }

  /** Confirms a new PaymentIntent of $20.00. */
  pay(more: Partial<Stripe.PaymentIntentCreateParams> = {}, options: Stripe.RequestOptions = {}) {
    const order = { amount: 2000, currency: "usd", payment_method: "pm_card_visa", confirm: true };
    return this.stripe.paymentIntents.create({ ...order, ...more }, options);
  }
}
