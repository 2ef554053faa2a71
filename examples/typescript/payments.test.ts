// With the playmoney package installed: npx vitest run
//
// The test also fails if its audit has an error, or if its fault did not happen.

import { withPlaymoney } from "playmoney";
import { expect, test } from "vitest";

test(
  "a deposit is made once when its answer is lost",
  withPlaymoney(async (playmoney) => {
    await playmoney.fault("POST /v1/balance/deposits", "after_commit", "drop");
    const deposit = () =>
      fetch(`${playmoney.url}/v1/balance/deposits`, {
        method: "POST",
        headers: { Authorization: `Bearer ${playmoney.token}`, "Idempotency-Key": "top-up-1" },
        body: JSON.stringify({ amount: 500_00 }),
      });

    await deposit().catch(deposit);
    await playmoney.settle();

    expect((await playmoney.get("/v1/balance")).available).toBe(10_500_00);
  }),
);
