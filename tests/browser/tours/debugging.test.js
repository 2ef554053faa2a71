// What someone who debugs a client sees and does.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { clientOf, startServer } from "../stage.js";
import { openBusiness, openTab, WINDOWS } from "../tabs.js";
import { assertWhole, nextLook, press, shortenReference } from "../watching.js";

const ADMIN = "the-admin-token-of-this-test";

for (const window of WINDOWS) {
  const at = `at ${window.viewport.width} px`;

  test(`${at}, the first steps stay through the demo's load and other requests`, async (t) => {
    const server = await startServer();
    t.after(server.stop);
    const page = await openTab(t, `${server.site}/`, window);
    await page.getByText("No business yet").waitFor();
    const call = clientOf(server.url, "demo");

    await call("PUT", "/_sandbox/fixture", { builtin: "demo" });
    for (let count = 0; count < 7; count++) await call("POST", "/v1/contacts", { name: "Other" });

    await page.getByRole("link", { name: "/v1/contacts" }).nth(5).waitFor();
    await nextLook(page);
    await assertWhole(page.getByText("after_commit:drop"));
    assert(
      (await page.locator("#first-steps").textContent()).includes(`${server.site}/v1/payments`),
    );
  });

  test(`${at}, Requests shows whole paths and an ignored key, and filters by a part`, async (t) => {
    const { home, call, pay } = await openBusiness();
    const path = `/v1/payments/${(await pay("Acme")).id}/cancel`;
    await call("POST", path, undefined, { "Idempotency-Key": randomUUID() });
    await call(
      "POST",
      "/accounts",
      { name: "Yen", currency: "JPY" },
      { "Idempotency-Key": "yen-1" },
    );
    const page = await openTab(t, `${home}/requests`, window);
    await assertWhole(page.getByRole("link", { name: path }));

    await press(
      page.getByRole("row", { name: "Key ignored" }).getByRole("link", { name: "yen-1" }),
    );
    await assertWhole(page.getByText("It was sent only to routes that ignore keys"));

    await page.goto(`${home}/requests`);
    await page.getByLabel("Path").fill("cancel");
    await page.getByLabel("Path").press("Enter");
    await page.waitForURL(/path=cancel/);
    assert.deepEqual(await page.locator("a.request").allTextContents(), [`200 POST ${path}`]);
  });

  test(`${at}, Deliveries shows whole endpoints, and attempts have seconds`, async (t) => {
    const receiver = createServer((_, answer) => answer.writeHead(500).end("Broken"));
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    t.after(() => receiver.close());
    const url = `http://127.0.0.1:${receiver.address().port}/webhooks/playmoney/payments`;
    const { home, call, pay } = await openBusiness();
    await call("PUT", "/_sandbox/clock", { now: "2030-03-04T09:00:00-05:00", frozen: true });
    await call("POST", "/v1/webhook-endpoints", { url, events: ["payment.created"] });
    await pay("Acme");
    await call("POST", "/_sandbox/clock/advance", { seconds: 10 });
    const page = await openTab(t, `${home}/deliveries`, window);

    await assertWhole(page.getByRole("cell", { name: url }));
    await press(page.getByRole("link", { name: "payment.created" }));

    for (const time of ["09:00:00", "09:00:05"])
      await assertWhole(page.locator("#card-Attempts").getByText(time));
  });

  test(`${at}, signing in keeps the link, and the reference tells the truth and leads back`, async (t) => {
    const server = await startServer("--admin-token", ADMIN);
    t.after(server.stop);
    const { id, token } = await clientOf(server.url, ADMIN)("POST", "/_sandbox/businesses", {});
    const wanted = `${server.site}/_dashboard/${id}/payments?status=failed`;
    const page = await openTab(t, wanted, window);

    await page.getByLabel("Bearer token").fill("mistyped");
    await press(page.getByRole("button", { name: "Sign in" }));
    await page.getByText("No business on this server has this token").waitFor();
    await page.getByLabel("Bearer token").fill(token);
    await press(page.getByRole("button", { name: "Sign in" }));
    await page.getByText("No payments match").waitFor();
    assert.equal(page.url(), wanted);

    await shortenReference(page, server.url);
    await press(page.getByRole("link", { name: "API reference" }));
    await page.getByText("only a token that its admin has issued").waitFor();
    await press(page.getByRole("link", { name: "Dashboard" }));
    await page.getByText("Cleo balance").waitFor();
  });
}
