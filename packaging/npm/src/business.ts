// One business and its controls.

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { sharedServer } from "./server.js";
import { type StripeClient, type StripeConfig, stripeClient } from "./stripe.js";

export type Phase = "before_reserve" | "after_reserve" | "before_store" | "after_commit";
export type RequestAction =
  "error" | "drop" | "reset" | "truncate" | "die" | "delay" | "hold" | "late";
export type WebhookAction = "duplicate" | "drop" | "delay" | "reorder" | "early" | "forge";
export type Outcome = "settle" | "fail" | "return" | "approve" | "decline" | "pay";

/** The members that are named here are typed. `/docs` on the server has the rest. */
export type Json = Record<string, unknown>;
export type FaultRule = Json & {
  id: string;
  action: string;
  method: string | null;
  path: string | null;
  event: string | null;
  fired: number;
};
export type Hold = Json & { id: string; key: string | null };
export type Clock = Json & { now: string; frozen: boolean };
export type Finding = Json & { code: string; severity: string; message: string; fix: string };
export type AuditCounts = Json & { requests: number; faultsFired: number };
export type Audit = Json & { passed: boolean; checked: AuditCounts; findings: Finding[] };
export type Drained = Json & { inFlight: string[]; missedFaults: string[] };
export type Request = Json & {
  method: string;
  path: string;
  key: string | null;
  byTest: boolean;
  outcome: string;
  status: number | null;
  code: string | null;
  answerSent: boolean;
  fault: string | null;
};
export type Allowances = {
  /** The codes of the findings that may pass. */
  ignore?: string[];
  /** True lets a fault that did not happen pass. */
  unfiredFaults?: boolean;
  /** The most seconds to wait for what is in flight. The default is 30. */
  wait?: number;
};

/** Where the outcomes of a resource are, by what its id starts with. */
const COLLECTIONS = {
  payment_: "payments",
  payable_: "payables",
  invoice_: "invoices",
  balance_transaction_: "balance-transactions",
};
const TIMELINE_LENGTH = 30;
const STRIPE_KEY_START = "sk_test_";
const NO_CALL =
  "nothing_checked: No call came with this test's token, so the client probably used another " +
  "token or another server.\n" +
  "Fix: Give the client playmoney.url and playmoney.token. If the test means to make no call, " +
  'pass {ignore: ["nothing_checked"]}.';

/** Give its `url` and `token` to the client under test. */
export class Business {
  private readonly forks = new Set<Business>();
  private original?: Business;
  private issuedStripeKey?: string;

  constructor(
    readonly url: string,
    readonly token: string,
  ) {}

  /** A new one, on this worker's server. */
  static async open(): Promise<Business> {
    const { url, adminToken } = await sharedServer();
    if (!adminToken) return new Business(url, `test-${randomUUID()}`);
    const admin = new Business(url, adminToken);
    return new Business(
      url,
      (await admin.call<{ token: string }>("POST", "/_sandbox/businesses")).token,
    );
  }

  /** A secret key of this business. From now on, `get` and `call` reach Stripe's routes. */
  async stripeKey(): Promise<string> {
    if (this.token.startsWith(STRIPE_KEY_START)) return this.token;
    if (!this.issuedStripeKey) {
      const token = STRIPE_KEY_START + randomUUID().replaceAll("-", "");
      await this.call("POST", "/_sandbox/tokens", { token });
      this.issuedStripeKey ??= token;
    }
    return this.issuedStripeKey;
  }

  /**
   * A client of Stripe's own SDK, with this business's key. The SDK has other types in an
   * ES module, so there write `const stripe: Stripe = await playmoney.stripe()`.
   */
  async stripe<Client = StripeClient>(config: StripeConfig = {}): Promise<Client> {
    return (await stripeClient(this.url, await this.stripeKey(), config)) as Client;
  }

  /** Any route, as the test's own call: no rule faults it, and the audit passes over it. */
  async call<T = Json>(method: string, path: string, body?: Json | string): Promise<T> {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        Authorization: `Bearer ${this.issuedStripeKey ?? this.token}`,
        "Playmoney-Role": "test",
        "Content-Type": "application/json",
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return JSON.parse(text || "{}") as T;
  }

  get<T = Json>(path: string, query: Json = {}): Promise<T> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const text = new URLSearchParams(
      given.map(([name, value]): [string, string] => [name, String(value)]),
    ).toString();
    return this.call("GET", text ? `${path}?${text}` : path);
  }

  /** Makes the next call of a route such as `POST /v1/payments` go wrong. */
  fault(
    route: string,
    phase: Phase,
    action: RequestAction,
    options: Json = {},
  ): Promise<FaultRule> {
    const [path, method = "POST"] = route.split(" ").reverse();
    return this.call("POST", "/_sandbox/faults", { method, path, phase, action, ...options });
  }

  webhookFault(event: string, action: WebhookAction, options: Json = {}): Promise<FaultRule> {
    return this.call("POST", "/_sandbox/faults", { event, action, ...options });
  }

  async faults(): Promise<FaultRule[]> {
    return (await this.get<{ data: FaultRule[] }>("/_sandbox/faults")).data;
  }

  /** Waits up to `wait` seconds for `count` held requests. */
  async holds(wait = 10, count = 1): Promise<Hold[]> {
    return (await this.get<{ data: Hold[] }>("/_sandbox/holds", { wait, count })).data;
  }

  release(holdId: string): Promise<Hold> {
    return this.call("POST", `/_sandbox/holds/${holdId}/release`);
  }

  setClock(setting: { now?: string; frozen?: boolean }): Promise<Clock> {
    return this.call("PUT", "/_sandbox/clock", setting);
  }

  advance(seconds: number): Promise<Clock> {
    return this.call("POST", "/_sandbox/clock/advance", { seconds });
  }

  /** Moves the clock until no money is on its way. */
  settle(): Promise<Clock> {
    return this.call("POST", "/_sandbox/clock/advance", { untilSettled: true });
  }

  /** Does now what a bank, an approver or a customer would do. */
  async force(id: string, outcome: Outcome, options: Json = {}): Promise<Json> {
    const collection = Object.entries(COLLECTIONS).find(([start]) => id.startsWith(start))?.[1];
    if (!collection)
      throw new Error(`${id} is no payment, payable, invoice or balance transaction`);
    return this.call("POST", `/_sandbox/${collection}/${id}/${outcome}`, options);
  }

  configure(settings: Json): Promise<Json> {
    return this.call("PATCH", "/_sandbox/business", settings);
  }

  /** Takes the fixture itself, a file's path, or `demo`. */
  async loadFixture(fixture: Json | string): Promise<Json> {
    if (fixture === "demo") return this.loadFixture({ builtin: "demo" });
    const body = typeof fixture === "string" ? await readFile(fixture, "utf8") : fixture;
    return this.call("PUT", "/_sandbox/fixture", body);
  }

  /** A copy of this business, with an empty journal. */
  async fork(): Promise<Business> {
    const { token } = await this.call<{ token: string }>("POST", "/_sandbox/forks");
    const fork = new Business(this.url, token);
    fork.original = this;
    this.forks.add(fork);
    return fork;
  }

  /** The newest vendor calls, newest first. */
  async requests(query: Json = {}): Promise<Request[]> {
    return (await this.get<{ data: Request[] }>("/_sandbox/requests", query)).data;
  }

  /** Waits for the webhooks that are due, and lets held, delayed and late requests go on. */
  drain(wait?: number): Promise<Drained> {
    return this.call("POST", "/_sandbox/drain", { wait });
  }

  audit(ignore: string[] = []): Promise<Audit> {
    return this.get("/_sandbox/audit", { ignore: ignore.join(",") || undefined });
  }

  /** Deletes its forks too. */
  async delete(): Promise<void> {
    for (const fork of this.forks) await fork.delete();
    this.original?.forks.delete(this);
    await this.call("DELETE", "/_sandbox/business");
  }

  /** Drains it and its forks. Throws what fails a test, with the timeline. */
  async verify(allowed: Allowances = {}): Promise<void> {
    const family = this.withForks();
    const drains = await Promise.all(family.map((it) => it.drain(allowed.wait)));
    const audits = await Promise.all(family.map((it) => it.audit(allowed.ignore)));
    // The client may have used any one of them, or only have been sent webhooks.
    const wasUsed = audits.some(({ checked }) => checked.requests + checked.faultsFired > 0);
    const report: string[] = [];
    for (const [place, business] of family.entries()) {
      const lines = drains[place].inFlight.map((it) => `Still in flight: ${it}`);
      if (!allowed.unfiredFaults) lines.push(...drains[place].missedFaults);
      for (const it of audits[place].findings) {
        if (it.code === "nothing_checked") {
          if (business === this && !wasUsed) lines.push(NO_CALL);
        } else if (it.severity === "error") {
          lines.push(`${it.code}: ${it.message}\nFix: ${it.fix}`);
        }
      }
      if (lines.length > 0) report.push(...lines, ...(await business.timeline()));
    }
    if (report.length > 0) throw new Error(report.join("\n"));
  }

  private withForks(): Business[] {
    return [this, ...[...this.forks].flatMap((it) => it.withForks())];
  }

  private async timeline(): Promise<string[]> {
    const calls = (await this.requests({ limit: TIMELINE_LENGTH })).filter((it) => !it.byTest);
    return calls.length > 0 ? ["Timeline:", ...calls.reverse().map(describe)] : [];
  }
}

function describe(call: Request): string {
  const answer = call.answerSent ? `told ${call.status} ${call.code ?? ""}`.trim() : "no answer";
  const parts = [
    `${call.method} ${call.path}`,
    call.key && `key ${call.key}`,
    call.outcome,
    answer,
  ];
  return `  ${[...parts, call.fault].filter(Boolean).join("  ")}`;
}
