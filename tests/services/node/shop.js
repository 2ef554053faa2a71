// The steps of a sound shop with one order. Each service in this folder replaces some of them.

import { createHmac, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import * as api from "./api.js";
import * as store from "./store.js";

/** @typedef {{ id: string, type: string, data: api.Payment }} PaymentEvent */

const ORDER = "order-7";

export const isPaid = () => store.all("payment-").length > 0;

/**
 * Each version is a record of its own, so an older one overwrites nothing.
 * @param {api.Payment} payment
 */
const record = (payment) => store.insert(`payment-${payment.version}`, payment);

/** @param {string} key */
export async function charge(key) {
  record(await api.pay(ORDER, key));
}

/**
 * @param {import("node:http").IncomingHttpHeaders} headers
 * @param {string} body
 */
function isSigned(headers, body) {
  const secret = String(process.env.PLAYMONEY_WEBHOOK_SECRET).replace("whsec_", "");
  const signature = createHmac("sha256", Buffer.from(secret, "base64"))
    .update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`)
    .digest("base64");
  return String(headers["webhook-signature"]).split(" ").includes(`v1,${signature}`);
}

/**
 * @param {object} steps
 * @param {(form: URLSearchParams) => Promise<void>} [steps.pay]
 * @param {(event: PaymentEvent) => void} [steps.handle]
 */
export function serve({
  pay = () => charge(ORDER),
  handle = (event) => store.insert(`event-${event.id}`, event),
}) {
  /**
   * @param {import("node:http").IncomingMessage} request
   * @returns {Promise<[number, string?]>}
   */
  async function reply(request) {
    const body = await text(request);
    switch (`${request.method} ${request.url}`) {
      case "GET /orders/7/form":
        return [200, randomUUID()];
      case "POST /orders/7/pay":
        await pay(new URLSearchParams(body));
        return [200];
      case "POST /hooks/payments": {
        if (!isSigned(request.headers, body)) return [401];
        const event = JSON.parse(body);
        if (event.data.externalId === ORDER) {
          record(event.data);
          handle(event);
        }
        return [200];
      }
      default:
        return [404];
    }
  }

  createServer((request, response) =>
    reply(request).then(
      ([status, page]) => response.writeHead(status).end(page),
      (failure) => response.writeHead(502).end(String(failure)),
    ),
  ).listen(Number(process.env.PORT), "127.0.0.1");
}
