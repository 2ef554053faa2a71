// Takes its key from the payment form. That stops a double click, but not a second visit.

import * as shop from "./shop.js";

shop.serve({ pay: (form) => shop.charge(String(form.get("token"))) });
