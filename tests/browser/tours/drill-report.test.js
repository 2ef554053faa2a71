// The page that `playmoney drill --html` writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BINARY } from "../stage.js";
import { openTab, WINDOWS } from "../tabs.js";
import { assertWhole } from "../watching.js";

const folder = mkdtempSync(join(tmpdir(), "drill-"));
const file = join(folder, "report.html");
const drill = ["drill", "--quick", "--html", file, "--", "sh", "new-key-each-attempt.sh"];
spawnSync(BINARY, drill, { cwd: new URL("../../clients", import.meta.url), timeout: 120_000 });
after(() => rmSync(folder, { recursive: true }));

for (const window of WINDOWS) {
  test(`at ${window.viewport.width} px, the drill shows the money, and a case under its title`, async (t) => {
    const short = { viewport: { ...window.viewport, height: 400 } };
    const page = await openTab(t, pathToFileURL(file).href, short);
    const moved = page.locator("section tr", { hasText: "MONEY MOVED" }).first();
    await assertWhole(moved.getByText("MONEY MOVED"));
    await assertWhole(moved.getByText("$"));

    await page.locator(".grid a").nth(2).click();

    const title = page.locator("details[open] > summary");
    await title.waitFor();
    const { y } = await title.boundingBox();
    assert(y >= 0 && y < 100, `the title is at ${y} px`);
  });
}
