// Looks careful, passes every happy-path test, and pays twice. Do not copy it.
//
//   npm ci && npm run build
//   playmoney drill -- node dist/wrong-client.js [cleo|penny]

import { randomUUID } from "node:crypto";

const { PLAYMONEY_URL: url, PLAYMONEY_TOKEN: token } = process.env;

async function post<T>(path: string, body: object): Promise<T> {
  let key = randomUUID();
  for (let attempt = 1; attempt <= 4; attempt++) {
    const headers = {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
      "Idempotency-Key": key,
    };
    try {
      const request = { method: "POST", headers, body: JSON.stringify(body) };
      const response = await fetch(`${url}${path}`, request);
      if (response.ok) return (await response.json()) as T;
      console.log(`attempt ${attempt} got ${response.status}`);
      // The flaw: it keeps its key through timeouts, but takes a 409 to mean that the key is
      // spoiled. A 409 means that the first attempt is still running, or may have moved money.
      if (response.status === 409) key = randomUUID();
    } catch (failure) {
      console.log(`attempt ${attempt} failed: ${failure}`);
    }
  }
  throw new Error("giving up");
}

if (process.argv[2] === "penny") {
  await post("/accounts/capital/transfer", {
    from_account_id: "account_019379d9-a170-796b-867a-a17096b67a21",
    to_account_id: "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20",
    amount: "100.00",
    currency: "USD",
  });
  console.log("moved");
} else {
  const bankAccount = { routingNumber: "110000000", accountNumber: "000123456789" };
  const contact = await post<{ id: string }>("/v1/contacts", { name: "Acme", bankAccount });
  await post("/v1/payments", { contactId: contact.id, amount: 125_00 });
  console.log("paid");
}
