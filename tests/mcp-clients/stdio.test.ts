// The official TypeScript client, unmodified, starting `playmoney mcp`.

import assert from "node:assert/strict";
import { it } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

type Fields = Record<string, unknown>;

const command = process.env.PLAYMONEY_BIN ?? "../../target/debug/playmoney";
const servers = { "its own": [], "a running": ["--url", process.env.PLAYMONEY_URL ?? ""] };
const bankAccount = { routingNumber: "110000000", accountNumber: "000123456789" };
const rule = { method: "POST", path: "/v1/payments", phase: "after_commit", action: "drop" };

for (const mode of ["auto", "legacy"] as const) {
  for (const [server, flags] of Object.entries(servers)) {
    it(`pays once through a lost answer, on ${server} server in ${mode} mode`, async (test) => {
      const args = ["mcp", "--tools", "cleo,sandbox", "--token", `node-stdio-${mode}`, ...flags];
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      test.after(() => client.close());
      await client.connect(new StdioClientTransport({ command, args }));
      assert.equal(client.getNegotiatedProtocolVersion() === "2026-07-28", mode === "auto");

      async function call(name: string, fields: Fields = {}): Promise<Fields> {
        const result = await client.callTool({ name, arguments: fields });
        assert.ok(!result.isError, JSON.stringify(result.content));
        return result.structuredContent as Fields;
      }

      const contact = await call("create_contact", { name: "Acme", bankAccount });
      const payment = { contactId: contact.id, amount: 12500, idempotencyKey: "rent" };
      await call("sandbox_create_fault", rule);
      await assert.rejects(call("create_payment", payment), /Connection closed/);
      const replay = await call("create_payment", payment);
      assert.deepEqual((await call("list_payments")).data, [replay]);
    });
  }
}
