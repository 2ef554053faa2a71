// Starting a server, or naming a shared one.

import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { findProgram } from "./program.js";

export type Server = { url: string; adminToken?: string };

let server: Promise<Server> | undefined;

/** The one that PLAYMONEY_URL names at the first call, or else one that ends with this process. */
export function sharedServer(): Promise<Server> {
  const { PLAYMONEY_URL: url, PLAYMONEY_ADMIN_TOKEN: adminToken } = process.env;
  server ??= url ? Promise.resolve({ url: url.replace(/\/+$/, ""), adminToken }) : start();
  return server;
}

function start(): Promise<Server> {
  const options = "--listen 127.0.0.1:0 --database memory --quiet --stop-with-stdin".split(" ");
  const variables = Object.entries(process.env).filter(([name]) => !name.startsWith("PLAYMONEY_"));
  const child = spawn(findProgram(), ["serve", ...options], {
    env: Object.fromEntries(variables),
    stdio: ["pipe", "pipe", "inherit"],
  });
  return new Promise((resolve, reject) => {
    child.once("error", reject);
    child.once("exit", (status) =>
      reject(new Error(`playmoney did not start: it exited ${status}`)),
    );
    createInterface(child.stdout).once("line", (ready) => {
      // The runner may now exit by itself, which closes the pipe and so stops the server.
      for (const handle of [child, child.stdin as Socket, child.stdout as Socket]) handle.unref();
      resolve({ url: ready.replace("listening on ", "") });
    });
  });
}
