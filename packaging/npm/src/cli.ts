#!/usr/bin/env node
// `npx playmoney`: runs the binary, and passes on signals and its exit status.

import { spawn } from "node:child_process";
import { findProgram } from "./program.js";

/** The status with which the drill says that nothing was proved. */
const CANNOT_RUN = 2;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

function fail(failure: unknown): void {
  console.error(`error: ${failure instanceof Error ? failure.message : failure}`);
  process.exit(CANNOT_RUN);
}

try {
  // The binary prints this name in the commands that it suggests.
  const argv0 = "npx playmoney";
  const child = spawn(findProgram(), process.argv.slice(2), { argv0, stdio: "inherit" });
  // On Windows the console tells the child too, and `kill` would end it before it could report.
  const passesOn = process.platform !== "win32";
  for (const signal of SIGNALS) process.on(signal, () => passesOn && child.kill(signal));
  child.on("error", fail);
  child.on("exit", (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
} catch (failure) {
  fail(failure);
}
