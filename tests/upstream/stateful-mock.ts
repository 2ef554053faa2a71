// Serves stripe-stateful-mock on a free loopback port, and prints the port.

import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";

const server = createServer(
  createRequire(import.meta.url)("stripe-stateful-mock").createExpressApp(),
);
server.listen(0, "127.0.0.1", () => console.log(String((server.address() as AddressInfo).port)));
