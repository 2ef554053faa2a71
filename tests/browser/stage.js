// The real binary on a free port, and a real browser to look at it.
//
// TEST_BROWSER=firefox takes Firefox for Chromium. With PLAYMONEY_TEST_POSTGRES each server gets a
// schema there. TEST_PROXY=1 puts each behind TLS and a path prefix.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { startProxy } from "./proxy.js";

export const BINARY =
  process.env.PLAYMONEY_BIN ??
  fileURLToPath(new URL("../../target/debug/playmoney", import.meta.url));

/**
 * `url` is the server's own, and `site` is where a browser finds it.
 * @param {string[]} flags
 */
export async function startServer(...flags) {
  const postgres = process.env.PLAYMONEY_TEST_POSTGRES;
  const database = postgres ? `${postgres}?schema=s${randomUUID().slice(0, 8)}` : "memory";
  const proxy = process.env.TEST_PROXY ? await startProxy() : undefined;
  const serve = ["serve", "--database", database, "--quiet", ...flags];
  if (proxy) serve.push("--public-url", proxy.url);
  const env = { ...process.env, PLAYMONEY_LISTEN: "127.0.0.1:0" };
  const server = spawn(BINARY, serve, { env, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    const url = line.replace("listening on ", "");
    proxy?.forwardTo(url);
    const stop = async () => {
      proxy?.stop();
      server.kill("SIGCONT");
      if (server.kill()) await once(server, "exit");
    };
    return { url, site: proxy?.url ?? url, stop, signal: server.kill.bind(server) };
  }
  throw new Error("the server did not start");
}

/** @param {string} program */
function onPath(program) {
  return execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
}

export function startBrowser() {
  if (process.env.TEST_BROWSER === "firefox") {
    // This channel drives a stock Firefox, over WebDriver BiDi.
    const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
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
   * @param {object} [body] JSON, or a form as `URLSearchParams`.
   * @param {Record<string, string>} [headers]
   */
  return async (method, path, body, headers) => {
    const isForm = body instanceof URLSearchParams;
    const type = isForm ? {} : { "Content-Type": "application/json" };
    const response = await fetch(url + path, {
      method,
      headers: { Authorization: `Bearer ${token}`, ...type, ...headers },
      body: isForm ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  };
}
