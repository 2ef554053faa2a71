// Makes a random key for each request. The store keeps the first, and all use that.

import { randomUUID } from "node:crypto";
import * as shop from "./shop.js";
import * as store from "./store.js";

shop.serve({ pay: () => shop.charge(store.insert("key", randomUUID())) });
