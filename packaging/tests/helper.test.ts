// The installed npm helper, under vitest.

import { Business, withPlaymoney } from "playmoney";
import { expect, test, vi } from "vitest";

/** Retries a lost answer under a new key. */
async function depositCarelessly(business: Business): Promise<void> {
  await business.fault("POST /v1/balance/deposits", "after_commit", "drop");
  const send = (key: string) =>
    fetch(`${business.url}/v1/balance/deposits`, {
      method: "POST",
      headers: { Authorization: `Bearer ${business.token}`, "Idempotency-Key": key },
      body: JSON.stringify({ amount: 100 }),
    });
  await send("first").catch(() => send("second"));
}

const neverFires = (business: Business) => business.webhookFault("*", "drop");

test("paying twice fails a test with its timeline", async () => {
  const timeline = /^paid_twice: .*Timeline:.*key first {2}executed {2}no answer/s;
  await expect(withPlaymoney(depositCarelessly)()).rejects.toThrow(timeline);
});

test("a fault that never fired fails a test", async () => {
  await expect(withPlaymoney(neverFires)()).rejects.toThrow("The drop on * never fired.");
});

test("an option relaxes each check, and no call at all is no failure", async () => {
  await expect(
    withPlaymoney(depositCarelessly, { ignore: ["paid_twice"] })(),
  ).resolves.toBeUndefined();
  await expect(withPlaymoney(neverFires, { unfiredFaults: true })()).resolves.toBeUndefined();
  await expect(withPlaymoney(() => {})()).resolves.toBeUndefined();
});

test("each test gets its own fork of a template", async () => {
  const template = await Business.open();
  await template.loadFixture({ contacts: { acme: { name: "Acme" } } });
  const archive = withPlaymoney((it) => it.call("POST", "/v1/contacts/contact_acme/archive"), {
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
  await original.verify();
  await original.delete();
  expect(call).not.toHaveBeenCalled();
});
