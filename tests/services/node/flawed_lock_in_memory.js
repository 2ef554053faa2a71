// Its requests share one key, which it stores and reads at each start. Another instance has its own.

import { randomUUID } from "node:crypto";
import * as shop from "./shop.js";
import * as store from "./store.js";

/** @type {string | undefined} */
let key = store.all("key")[0];

shop.serve({
  async pay() {
    if (shop.isPaid()) return;
    key ??= randomUUID();
    store.insert("key", key);
    await shop.charge(key);
  },
});
