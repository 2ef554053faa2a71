// Takes docs/dashboard.png: the demo, just after a client lost an answer and retried.

import { fileURLToPath } from "node:url";
import { clientOf, startBrowser, startServer } from "./stage.js";

const server = await startServer();
const browser = await startBrowser();
try {
  const call = clientOf(server.url, "demo");
  await call("PUT", "/_sandbox/fixture", { builtin: "demo" });
  const [last] = (await call("GET", "/v1/payments?status=completed")).data;
  const payment = { contactId: last.contactId, amount: 48250 };
  const key = { "Idempotency-Key": "order-1042" };
  await call("GET", "/v1/balance", undefined, {
    "Playmoney-Fault": "before_reserve:error:429",
  }).catch(() => {});
  await call("GET", "/v1/balance");
  await call("POST", "/v1/payments", payment, {
    ...key,
    "Playmoney-Fault": "after_commit:drop",
  }).catch(() => {});
  await call("POST", "/v1/payments", payment, key);
  await call("POST", "/v1/payments", { ...payment, amount: 1 }, key).catch(() => {});
  await call("GET", "/v1/payments");

  const page = await browser.newPage({
    viewport: { width: 1360, height: 900 },
    deviceScaleFactor: 1.25,
  });
  await page.goto(server.url);
  await page.screenshot({
    path: fileURLToPath(new URL("../../docs/dashboard.png", import.meta.url)),
  });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
