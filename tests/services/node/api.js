// A client for the Cleo API that pays once for each key.

import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{ id: string, version: number, status: string, externalId: string | null }} Payment */

// Longer than the --lag that these services are drilled with.
const SETTLE_MS = Number(process.env.SETTLE_SECONDS ?? 4) * 1000;

/**
 * Repeats a call until its answer is final.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key]
 */
async function call(path, body, key) {
  const request = {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: {
      Authorization: `Bearer ${process.env.PLAYMONEY_TOKEN}`,
      "Content-Type": "application/json",
      ...(key && { "Idempotency-Key": key }),
    },
  };
  for (let attempt = 0; attempt < 400; attempt++) {
    const { status, json } = await fetch(process.env.PLAYMONEY_URL + path, request)
      .then(async (it) => ({ status: it.status, json: JSON.parse(await it.text()) }))
      .catch(() => ({ status: 0, json: {} }));
    const code = json.error?.code;
    const mayChange = [0, 429].includes(status) || status >= 500 || code === "idempotency_conflict";
    if (code === "payment_unconfirmed" || !mayChange) return json;
    await sleep(status === 429 ? 1000 : 50);
  }
  throw new Error("no final answer");
}

/**
 * The last look starts only once the provider's lag has certainly passed.
 * @param {string} reference
 * @returns {Promise<Payment | undefined>}
 */
async function keepLooking(reference) {
  const deadline = performance.now() + SETTLE_MS;
  for (;;) {
    const isLast = performance.now() >= deadline;
    const [found] = (await call(`/v1/payments?externalId=${reference}`)).data;
    if (found || isLast) return found;
    await sleep(SETTLE_MS / 3);
  }
}

/**
 * @param {string} reference
 * @param {string} key
 * @returns {Promise<Payment>}
 */
export async function pay(reference, key) {
  const body = { contactId: "contact_example", amount: 12500, externalId: reference };
  for (let generation = 0; generation < 10; generation++) {
    const answer = await call("/v1/payments", body, `${key}-${generation}`);
    if (!answer.error) return answer;
    if (answer.error.code !== "payment_unconfirmed") break;
    const found = await keepLooking(reference);
    if (found) return found;
  }
  throw new Error(`cannot pay ${reference}`);
}
