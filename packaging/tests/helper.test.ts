// The installed npm helper, under vitest.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Business, withPlaymoney } from "playmoney";
import Stripe from "stripe";
import { expect, onTestFinished, test, vi } from "vitest";

const NO_CALL = { ignore: ["nothing_checked"] };

const deposit = (business: Business, key: string) =>
  fetch(`${business.url}/v1/balance/deposits`, {
    method: "POST",
    headers: { Authorization: `Bearer ${business.token}`, "Idempotency-Key": key },
    body: JSON.stringify({ amount: 100 }),
  });

/** Retries a lost answer under a new key. */
async function depositCarelessly(business: Business): Promise<void> {
  await business.fault("POST /v1/balance/deposits", "after_commit", "drop");
  await deposit(business, "first").catch(() => deposit(business, "second"));
}

/** Sends a forgery to a slow receiver that answers with these statuses, and then hangs up. */
const forgeFor =
  (statuses: number[], ms = 300) =>
  async (business: Business) => {
    const receiver = createServer((_, response) => {
      const status = statuses.shift();
      setTimeout(() => (status ? response.writeHead(status).end() : response.destroy()), ms);
    });
    onTestFinished(() => void receiver.close());
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
    await business.call("POST", "/v1/webhook-endpoints", { url, events: ["contact.created"] });
    await business.webhookFault("contact.created", "forge");
    await business.call("POST", "/v1/contacts", { name: "Acme" });
  };

const neverFires = (business: Business) => business.webhookFault("*", "drop");

test("paying twice fails a test with its timeline", async () => {
  const timeline = /^paid_twice: .*Timeline:.*key first {2}executed {2}no answer/s;
  await expect(withPlaymoney(depositCarelessly)()).rejects.toThrow(timeline);
});

test("a fault that never fired fails a test", async () => {
  await expect(withPlaymoney(neverFires)()).rejects.toThrow("The drop on * never fired.");
});

test("a forgery must be refused by a receiver, however slow", async () => {
  await expect(withPlaymoney(forgeFor([200, 200]))()).rejects.toThrow("forged_webhook_accepted");
  await expect(withPlaymoney(forgeFor([]))()).rejects.toThrow("reached no receiver");
  await expect(withPlaymoney(forgeFor([401, 200]))()).resolves.toBeUndefined();
});

test("a webhook that outlasts the wait fails a test", async () => {
  const hasty = withPlaymoney(forgeFor([], 10_000), { wait: 0.1 });
  await expect(hasty()).rejects.toThrow("Still in flight: The contact.created webhook");
});

test("a request that is still held is judged by what it then does", async () => {
  const givesUp = withPlaymoney(async (business) => {
    await business.fault("POST /v1/balance/deposits", "before_reserve", "hold", { hangUp: true });
    await deposit(business, "first").catch(() => deposit(business, "second"));
  });
  await expect(givesUp()).rejects.toThrow(/^paid_twice: /);
});

test("a client with another token fails a test, and one with a fork's does not", async () => {
  const another = withPlaymoney(async () => deposit(await Business.open(), "first"));
  await expect(another()).rejects.toThrow(/^nothing_checked: .*another token/);
  const forks = withPlaymoney(async (it) => deposit(await it.fork(), "first"));
  await expect(forks()).resolves.toBeUndefined();
});

test("an option relaxes each check", async () => {
  await expect(
    withPlaymoney(depositCarelessly, { ignore: ["paid_twice"] })(),
  ).resolves.toBeUndefined();
  await expect(
    withPlaymoney(neverFires, { ...NO_CALL, unfiredFaults: true })(),
  ).resolves.toBeUndefined();
  await expect(withPlaymoney(() => {}, NO_CALL)()).resolves.toBeUndefined();
});

test("each test gets its own fork of a template", async () => {
  const template = await Business.open();
  await template.loadFixture({ contacts: { acme: { name: "Acme" } } });
  const archive = withPlaymoney((it) => it.call("POST", "/v1/contacts/contact_acme/archive"), {
    ...NO_CALL,
    template,
  });
  await Promise.all([archive(), archive()]);
  expect((await template.get("/v1/contacts/contact_acme")).status).toBe("active");
});

test("a deleted fork is forgotten by its original", async () => {
  const original = await Business.open();
  const fork = await original.fork();
  await fork.delete();
  const call = vi.spyOn(fork, "call");
  await original.verify(NO_CALL);
  await original.delete();
  expect(call).not.toHaveBeenCalled();
});

test("a loop around Stripe's client fails a test, and its own retry does not", async () => {
  const order = { amount: 2000, currency: "usd", payment_method: "pm_card_visa", confirm: true };
  const pays = (maxNetworkRetries: number) =>
    withPlaymoney(async (business) => {
      await business.fault("POST /v1/payment_intents", "after_commit", "error", { status: 502 });
      const { paymentIntents } = await business.stripe({ maxNetworkRetries });
      await paymentIntents.create(order).catch(() => paymentIntents.create(order));
    })();
  await expect(pays(2)).resolves.toBeUndefined();
  await expect(pays(0)).rejects.toThrow(/^paid_twice: /);
});

test(
  "Stripe's client is of the build that was imported, and a fork's has its own customers",
  withPlaymoney(async (business) => {
    const stripe: Stripe = await business.stripe();
    expect(stripe).toBeInstanceOf(Stripe);
    const { id } = await stripe.customers.create({ name: "Ada" });
    await (await (await business.fork()).stripe()).customers.update(id, { name: "Grace" });
    expect((await business.get(`/v1/customers/${id}`)).name).toBe("Ada");
  }),
);
