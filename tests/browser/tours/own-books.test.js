// Bringing one's own spreadsheets in, working on them, and handing the result on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { visit, WINDOWS } from "../tabs.js";
import { assertWhole, hear, nextLook, openPanel, press } from "../watching.js";

/** In Windows-1252, with dates that could be read either way. */
const SHEETS = Object.entries({
  "vendors.csv": "Vendor;E-mail;Terms\n<b>Crème</b> Dairy;ap@dairy.example;Net 30\n",
  "bills.csv":
    "Vendor;Num;Date;Amount;Memo\n<b>Crème</b> Dairy;D-1;03/04/2020;900,00;=1+1\n" +
    "<b>Crème</b> Dairy;D-2;05/04/2020;-75,00;Credit\n",
}).map(([name, text]) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text, "latin1") }));

for (const window of WINDOWS) {
  const at = `at ${window.viewport.width} px`;

  test(`${at}, sheets are settled, previewed and loaded, and a bill is paid in part`, async (t) => {
    const { page, call } = await visit(t, "/data", window);
    const preview = async (words) => {
      await press(page.getByRole("button", { name: "Preview" }));
      await assertWhole(page.locator("#result").getByText(words).first());
      await page.locator("[aria-busy]").waitFor({ state: "detached" });
    };

    await page.getByLabel("Files").setInputFiles(SHEETS);
    await preview("under Encoding");
    await page.getByLabel("Encoding").fill("windows-1252");
    await preview("Choose the order under Dates");
    await page.getByLabel("Dates").selectOption("Day first");
    await preview("It is a credit of $75.00");
    await nextLook(page);
    await nextLook(page);
    assert.deepEqual((await call("GET", "/v1/contacts")).data, []);
    await press(page.getByRole("button", { name: "Replace the data" }));

    await page.locator("#card-Waiting-for-you").getByText("=1+1").waitFor();
    await press(page.getByRole("link", { name: "<b>Crème</b> Dairy" }));
    await page.getByText("Apr 3, 2020").first().waitFor();
    const amount = (await openPanel(page, "Pay part")).getByLabel("Amount");
    await amount.fill("300");
    await amount.press("Enter");
    await hear(page, "The payment is on its way");
    await press(page.getByRole("button", { name: "Until settled" }));
    await assertWhole(page.getByText("$300.00 paid, $600.00 left"));
  });

  test(`${at}, a setting is saved, and the snapshot that is downloaded has it`, async (t) => {
    const { page, home, call } = await visit(t, "/settings", window);
    await page.getByLabel("its approved bills need approval again").check();
    await press(page.getByRole("button", { name: "Save" }));
    await hear(page, "The settings are saved");
    const { verified, paymentsLocked } = await call("GET", "/_sandbox/business");
    assert.deepEqual([verified, paymentsLocked], [true, false]);

    await page.goto(`${home}/data`);
    const download = page.waitForEvent("download");
    await press(page.getByRole("button", { name: "Download a snapshot" }));

    const file = readFileSync(await (await download).path(), "utf8");
    assert.match(file, /reapproveOnBankChange\\?": ?true/);
  });
}
