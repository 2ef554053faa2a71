// The official TypeScript client, unmodified, against the server at PLAYMONEY_URL.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { afterEach, beforeEach, describe, it } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

type Fields = Record<string, unknown>;
type Page = { data: Fields[]; nextCursor: string | null };

const url = new URL("/mcp?tools=cleo,penny,sandbox", process.env.PLAYMONEY_URL);
const bankAccount = { routingNumber: "110000000", accountNumber: "000123456789" };

for (const mode of ["auto", "legacy"] as const) {
  describe(`with version negotiation in ${mode} mode`, () => {
    let client: Client;
    let payment: Fields;

    async function call<T = Fields>(name: string, fields: Fields = {}): Promise<T> {
      const result = await client.callTool({ name, arguments: fields });
      assert.ok(!result.isError, JSON.stringify(result.content));
      return result.structuredContent as T;
    }

    beforeEach(async () => {
      const headers = { Authorization: `Bearer ${randomUUID()}` };
      client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
      // Once it has the list, the client checks each result against the tool's output schema.
      await client.listTools();
      const contact = await call("create_contact", { name: "Acme", bankAccount });
      payment = { contactId: contact.id, amount: 12500, idempotencyKey: "rent" };
    });

    afterEach(() => client.close());

    it("lists the tools", async () => {
      assert.equal(client.getNegotiatedProtocolVersion() === "2026-07-28", mode === "auto");
      const { tools } = await client.listTools();
      const pay = tools.find((tool) => tool.name === "create_payment");
      assert.ok(pay?.inputSchema.required?.includes("idempotencyKey"));
    });

    it("pays and gets the replay", async () => {
      const first = await call("create_payment", payment);
      assert.deepEqual(await call("create_payment", payment), first);
      assert.equal((await call("get_balance")).available, 987_500);
    });

    it("pages through a list", async () => {
      await call("create_contact", { name: "Newer" });
      const first = await call<Page>("list_contacts", { limit: 1 });
      const last = await call<Page>("list_contacts", { limit: 1, cursor: first.nextCursor });
      const names = [...first.data, ...last.data].map((contact) => contact.name);
      assert.deepEqual([names, last.nextCursor], [["Newer", "Acme"], null]);
    });

    it("reads a refusal", async () => {
      const tooMuch = { ...payment, amount: 2_000_000 };
      const result = await client.callTool({ name: "create_payment", arguments: tooMuch });
      const [block] = result.content;
      assert.ok(result.isError && block?.type === "text");
      assert.equal(JSON.parse(block.text).error.code, "insufficient_balance");
    });

    it("retries a lost answer and pays once", async () => {
      const rule = { method: "POST", path: "/v1/payments", phase: "after_commit", action: "drop" };
      await call("sandbox_create_fault", rule);
      await assert.rejects(call("create_payment", payment), /fetch failed/);
      const replay = await call("create_payment", payment);
      assert.deepEqual((await call<Page>("list_payments")).data, [replay]);
    });

    it("accepts the result of every read that needs no argument", async () => {
      await call("create_payment", payment);
      const { tools } = await client.listTools();
      const reads = tools.filter(
        (tool) => tool.annotations?.readOnlyHint && !tool.inputSchema.required?.length,
      );
      assert.ok(reads.length > 15);
      for (const read of reads) {
        await call(read.name);
      }
    });
  });
}
