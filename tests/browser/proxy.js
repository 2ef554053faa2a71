// A reverse proxy on loopback that ends TLS, and takes a prefix off each path.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const PREFIX = "/team/sandbox";

function makeCertificate() {
  const folder = mkdtempSync(join(tmpdir(), "proxy-"));
  const make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1";
  const files = ["-keyout", "key", "-out", "cert"];
  execFileSync("openssl", [...make.split(" "), ...files], { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(folder, name)));
  rmSync(folder, { recursive: true });
  return { key, cert };
}

export async function startProxy() {
  let upstream = "";
  const proxy = createServer(makeCertificate(), (asked, answer) => {
    const { method, url = "" } = asked;
    if (!url.startsWith(PREFIX)) return answer.writeHead(404).end();
    const { host: _, ...headers } = asked.headers;
    const forwarded = request(upstream + url.slice(PREFIX.length), {
      method,
      headers,
      agent: false,
    });
    forwarded.on("response", (it) => it.pipe(answer.writeHead(it.statusCode ?? 502, it.headers)));
    forwarded.on("error", () => answer.destroy());
    asked.pipe(forwarded);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `https://127.0.0.1:${proxy.address().port}${PREFIX}`,
    /** @param {string} url */
    forwardTo: (url) => {
      upstream = url;
    },
    stop: () => proxy.close().closeAllConnections(),
  };
}
