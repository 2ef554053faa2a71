#!/usr/bin/env node
// `npx playmoney`: runs the binary, and passes on signals and its exit status.

import { spawn } from "node:child_process";
import { findProgram, packagedProgram } from "./program.js";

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
  const given = process.argv.slice(2);
  // PLAYMONEY_BIN may lead back here, by a link or a script. Then these arguments have been
  // passed on once already, unlike those of a command that a drill starts.
  const words = ["", ...given, ""].join(" ");
  const passedOn = process.env.NPX_PLAYMONEY_ARGUMENTS;
  const program = passedOn && words.includes(passedOn) ? packagedProgram() : findProgram();
  const env = { ...process.env, NPX_PLAYMONEY_ARGUMENTS: words };
  const child = spawn(program, given, { argv0, env, stdio: "inherit" });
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
