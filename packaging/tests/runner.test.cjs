// The same file runs under jest, which has a global `test`, and under node:test.

const assert = require("node:assert");
const { withPlaymoney } = require("playmoney");

const test = globalThis.test ?? require("node:test");

test(
  "a business starts with its opening balance",
  withPlaymoney(async (playmoney) => {
    const headers = { Authorization: `Bearer ${playmoney.token}` };
    const balance = await fetch(`${playmoney.url}/v1/balance`, { headers });
    assert.strictEqual((await balance.json()).available, 1_000_000);
  }),
);
