// The same file runs under jest, which has a global `test`, and under node:test.

const assert = require("node:assert");
const { withPlaymoney } = require("playmoney");

const test = globalThis.test ?? require("node:test");

test(
  "a business starts with its opening balance",
  withPlaymoney(async (playmoney) => {
    assert.strictEqual((await playmoney.get("/v1/balance")).available, 1_000_000);
  }),
);
