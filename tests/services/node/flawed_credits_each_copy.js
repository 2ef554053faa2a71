// Books an event as often as it comes.

import { randomUUID } from "node:crypto";
import * as shop from "./shop.js";
import * as store from "./store.js";

shop.serve({ handle: (event) => store.insert(`event-${randomUUID()}`, event) });
