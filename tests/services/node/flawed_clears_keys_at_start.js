// Claims an order with a key, and at each start takes an unfinished claim for an unpaid order.

import { randomUUID } from "node:crypto";
import * as shop from "./shop.js";
import * as store from "./store.js";

if (!shop.isPaid()) store.remove("key");
shop.serve({ pay: () => shop.charge(store.insert("key", randomUUID())) });
