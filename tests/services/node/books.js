// Prints the books, as the Python services do.

import * as store from "./store.js";

const payment = store.all("payment-").at(-1);
const events = store.all("event-");
/** @param {string} type */
const cents = (type) =>
  events.filter((it) => it.type === type).reduce((sum, it) => sum + it.data.amount, 0);

const receipts = events.filter((it) => it.type === "payment.created").length;
const credited = cents("payment.completed") - cents("payment.returned");
const state = `${payment?.status ?? "open"}, ${payment?.id ?? "None"}`;
console.log(`order 7: ${state}, receipts ${receipts}, credited ${credited}`);
