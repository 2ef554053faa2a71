// Takes docs/dashboard.png: the overview of the demo.

import { fileURLToPath } from "node:url";
import { clientOf, startBrowser, startServer } from "./stage.js";

const server = await startServer();
const browser = await startBrowser();
try {
  await clientOf(server.url, "demo")("PUT", "/_sandbox/fixture", { builtin: "demo" });
  const page = await browser.newPage({
    viewport: { width: 1360, height: 872 },
    deviceScaleFactor: 1.25,
  });
  await page.goto(server.url);
  await page.screenshot({
    path: fileURLToPath(new URL("../../docs/dashboard.png", import.meta.url)),
  });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
