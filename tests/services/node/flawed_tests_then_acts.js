// Pays an order that it finds unpaid, under a key made for the request.

import { randomUUID } from "node:crypto";
import * as shop from "./shop.js";

shop.serve({
  async pay() {
    if (!shop.isPaid()) await shop.charge(randomUUID());
  },
});
