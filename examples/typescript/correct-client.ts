// Pays a bill (Cleo) or moves money between accounts (Penny), exactly once.
//
//   npm ci && npm run build
//   playmoney drill --strict -- node dist/correct-client.js [cleo|penny]

import { setTimeout as sleep } from "node:timers/promises";

const { PLAYMONEY_URL: url, PLAYMONEY_TOKEN: token } = process.env;
const ATTEMPTS = 6;
// Longer than a payment can take to show. The drill lags by 2 s. Ask your provider: it may be hours.
const SETTLE_MS = 4_000;

type Payment = { id: string; memo: string | null };
type Page = { data: Payment[]; nextCursor: string | null };
type Transaction = { transaction_id: string };
type Transfer = { source_transaction: Transaction };
type Refusal = { error: { code: string; message: string } };
type Answer = { status: number; text: string; retryAfterMs: number };

/** Cleo cannot say whether the money moved, and will never run this key again. */
class Unconfirmed extends Error {}

/** Undefined if there was no answer, or half of one. It may have happened all the same. */
async function attempt(path: string, request: RequestInit): Promise<Answer | undefined> {
  try {
    const signal = AbortSignal.timeout(10_000);
    const response = await fetch(`${url}${path}`, { ...request, signal });
    const retryAfterMs = Number(response.headers.get("Retry-After")) * 1000;
    return { status: response.status, text: await response.text(), retryAfterMs };
  } catch {
    return undefined;
  }
}

/** A 5xx, a 429 and the 409 of a first attempt that is still running are worth a retry. */
function throwIfFinal({ status, text }: Answer): void {
  if (status >= 500 || status === 429) return;
  const { error } = JSON.parse(text) as Refusal;
  if (error.code === "payment_unconfirmed") throw new Unconfirmed(error.message);
  if (error.code !== "idempotency_conflict") throw new Error(error.message);
}

/** Every attempt has the same key and the same bytes, so only one can take effect. */
async function call<T>(path: string, write?: { key: string; body: object }): Promise<T> {
  const headers = new Headers({ Authorization: `Bearer ${token}` });
  const request: RequestInit = { headers };
  if (write) {
    headers.set("Content-Type", "application/json");
    headers.set("Idempotency-Key", write.key);
    request.method = "POST";
    request.body = JSON.stringify(write.body);
  }
  for (let made = 0; made < ATTEMPTS; made++) {
    const answer = await attempt(path, request);
    if (answer && answer.status < 300) return JSON.parse(answer.text) as T;
    if (answer) throwIfFinal(answer);
    await sleep(Math.max(50 * 2 ** made, answer?.retryAfterMs ?? 0));
  }
  throw new Error(`The outcome of ${path} is unknown. Try again later, with the same key.`);
}

async function addContact(name: string): Promise<string> {
  const bankAccount = { routingNumber: "110000000", accountNumber: "000123456789" };
  const write = { key: `contact-${name}`, body: { name, bankAccount } };
  return (await call<{ id: string }>("/v1/contacts", write)).id;
}

/** The keys come from the bill's own id, so they survive a restart with nothing stored. */
async function pay(bill: string, contactId: string, cents: number): Promise<Payment> {
  const body = { contactId, amount: cents, memo: bill };
  for (let generation = 0; generation < ATTEMPTS; generation++) {
    try {
      return await call<Payment>("/v1/payments", { key: `${bill}-${generation}`, body });
    } catch (failure) {
      if (!(failure instanceof Unconfirmed)) throw failure;
      const payment = await waitForPayment(bill, contactId);
      if (payment) return payment;
    }
  }
  throw new Error(`${bill} could not be paid.`);
}

/** An empty list proves nothing until the payment has had time to land and to show. */
async function waitForPayment(bill: string, contactId: string): Promise<Payment | undefined> {
  const deadline = performance.now() + SETTLE_MS;
  for (;;) {
    const isLastLook = performance.now() >= deadline;
    const payment = await findPayment(bill, contactId);
    if (payment || isLastLook) return payment;
    await sleep(1_000);
  }
}

async function findPayment(bill: string, contactId: string): Promise<Payment | undefined> {
  const query = new URLSearchParams({ contactId, limit: "100" });
  for (;;) {
    const page = await call<Page>(`/v1/payments?${query}`);
    const found = page.data.find((payment) => payment.memo === bill);
    if (found || !page.nextCursor) return found;
    query.set("cursor", page.nextCursor);
  }
}

/** Only the key stops a duplicate. The look-up is for when Penny has forgotten the key. */
async function sweep(id: string, amount: string): Promise<Transaction> {
  const lookUp = `/transactions/by-client-reference?client_reference=${id}`;
  const [made] = (await call<{ data: Transaction[] }>(lookUp)).data;
  if (made) return made;
  const body = {
    from_account_id: "account_019379d9-a170-796b-867a-a17096b67a21",
    to_account_id: "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20",
    amount,
    currency: "USD",
    client_reference: id,
  };
  return (await call<Transfer>("/accounts/capital/transfer", { key: id, body })).source_transaction;
}

if (process.argv[2] === "penny") {
  console.log("moved", (await sweep("sweep-17", "100.00")).transaction_id);
} else {
  console.log("paid", (await pay("bill-1042", await addContact("Acme"), 125_00)).id);
}
