// The real binary on a free port, and a real Chromium to look at it.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY =
  process.env.PLAYMONEY_BIN ??
  fileURLToPath(new URL("../../target/debug/playmoney", import.meta.url));

/** @param {string[]} flags */
export async function startServer(...flags) {
  const serve = ["serve", "--database", "memory", "--quiet", ...flags];
  const env = { ...process.env, PLAYMONEY_LISTEN: "127.0.0.1:0" };
  const server = spawn(BINARY, serve, { env, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    return {
      url: line.replace("listening on ", ""),
      stop: async () => server.kill() && (await once(server, "exit")),
    };
  }
  throw new Error("the server did not start");
}

export function startBrowser() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath().trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/**
 * A client of one business. Its calls return their JSON, and throw if they are refused.
 * @param {string} url
 * @param {string} token
 */
export function clientOf(url, token = randomUUID()) {
  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Record<string, string>} [headers]
   */
  return async (method, path, body, headers) => {
    const response = await fetch(url + path, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  };
}
