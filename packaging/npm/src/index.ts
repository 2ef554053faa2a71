// The helper for vitest, jest and node:test.

import { type Allowances, Business } from "./business.js";

export * from "./business.js";

export type Options = Allowances & {
  /** Give the test a fork of this business, and not a new one. */
  template?: Business | Promise<Business>;
  /** False waits for nothing, and checks nothing. */
  verify?: boolean;
};

/**
 * Makes a test function that gets a business of its own, and fails if its audit has an error or
 * a fault did not happen: `test("pays once", withPlaymoney(async (playmoney) => { … }))`.
 */
export function withPlaymoney(
  test: (playmoney: Business) => unknown,
  options: Options = {},
): () => Promise<void> {
  return async () => {
    const business = await ((await options.template)?.fork() ?? Business.open());
    await test(business);
    if (options.verify !== false) await business.verify(options);
    // One whose test failed stays, for a look at a shared server's dashboard.
    await business.delete();
  };
}
