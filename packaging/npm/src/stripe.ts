// Stripe's own SDK, which the user installs, pointed at a server of ours.

// biome-ignore lint/suspicious/noTsIgnore: it is an error only for a user without the SDK
/** @ts-ignore */
import type Stripe from "stripe";

export type StripeClient = Stripe;
export type StripeConfig = NonNullable<ConstructorParameters<typeof Stripe>[1]>;

const NO_STRIPE = "playmoney.stripe() needs Stripe's SDK: npm install --save-dev stripe";

/** The SDK has two builds. Only the one that the test has loaded passes its `instanceof` checks. */
async function loadSdk(): Promise<typeof Stripe> {
  let commonJs: string;
  try {
    commonJs = require.resolve("stripe");
  } catch (cause) {
    throw new Error(NO_STRIPE, { cause });
  }
  if (require.cache[commonJs]) return require(commonJs);
  try {
    return (await import("stripe")).default as unknown as typeof Stripe;
  } catch {
    // jest has no `import()` by default.
    return require(commonJs);
  }
}

export async function stripeClient(
  url: string,
  key: string,
  config: StripeConfig,
): Promise<Stripe> {
  const Sdk = await loadSdk();
  const address = new URL(url);
  const protocol = address.protocol === "https:" ? "https" : "http";
  const port = address.port || (protocol === "https" ? 443 : 80);
  const host = address.hostname.replace(/^\[|\]$/g, "");
  return new Sdk(key, { telemetry: false, ...config, host, port, protocol });
}
