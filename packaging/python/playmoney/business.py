"""One business and its controls."""

import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlencode

from .server import Json, Server

if TYPE_CHECKING:
    from stripe import StripeClient

Phase = Literal["before_reserve", "after_reserve", "before_store", "after_commit"]
RequestAction = Literal["error", "drop", "reset", "truncate", "die", "delay", "hold", "late"]
WebhookAction = Literal["duplicate", "drop", "delay", "reorder", "early", "forge"]
Outcome = Literal["settle", "fail", "return", "approve", "decline", "pay"]

# Where the outcomes of a resource are, by what its id starts with.
COLLECTIONS = {
    "payment_": "payments",
    "payable_": "payables",
    "invoice_": "invoices",
    "balance_transaction_": "balance-transactions",
}
TIMELINE_LENGTH = 30
NO_CALL = (
    "nothing_checked: No call came with this test's token, so the client probably used another "
    "token or another server.\n"
    "Fix: Give the client playmoney.url and playmoney.token. If the test means to make no call, "
    'mark it @pytest.mark.playmoney(ignore=["nothing_checked"]).'
)
STRIPE_KEY_START = "sk_test_"
NO_STRIPE = "playmoney.stripe() needs Stripe's SDK, version 8 or later: pip install 'stripe>=8'"


class Business:
    """Give its `url` and `token` to the client under test."""

    def __init__(self, server: Server, token: str | None = None) -> None:
        if token is None and server.admin_token:
            token = server.call(server.admin_token, "POST", "/_sandbox/businesses")["token"]
        self.server = server
        self.url = server.url
        self.token = token or f"test-{uuid.uuid4()}"
        self.forks: list[Business] = []
        self._original: Business | None = None
        self._stripe_key = self.token if self.token.startswith(STRIPE_KEY_START) else None

    def stripe_key(self) -> str:
        """A secret key of this business. From now on, `get` and `call` reach Stripe's routes."""
        if self._stripe_key is None:
            key = STRIPE_KEY_START + uuid.uuid4().hex
            self._stripe_key = self.call("POST", "/_sandbox/tokens", {"token": key})["token"]
        return str(self._stripe_key)

    def stripe(self, max_network_retries: int = 2) -> "StripeClient":
        """A client of Stripe's own SDK, with this business's key."""
        try:
            from stripe import StripeClient
        except ImportError as missing:
            raise ImportError(NO_STRIPE) from missing
        # Every address, or an upload would go to Stripe itself.
        url = self.url
        return StripeClient(
            self.stripe_key(),
            base_addresses={"api": url, "connect": url, "files": url, "meter_events": url},
            max_network_retries=max_network_retries,
        )

    def call(self, method: str, path: str, body: Json | str | None = None) -> Json:
        """Any route, as the test's own call: no rule faults it, and the audit passes over it."""
        return self.server.call(self._stripe_key or self.token, method, path, body)

    def get(self, path: str, **query: object) -> Json:
        given = urlencode({name: _text(it) for name, it in query.items() if it is not None})
        return self.call("GET", f"{path}?{given}" if given else path)

    def fault(self, route: str, phase: Phase, action: RequestAction, **options: object) -> Json:
        """Makes the next call of a route such as `POST /v1/payments` go wrong."""
        method, _, path = route.rpartition(" ")
        rule = {"method": method or "POST", "path": path, "phase": phase, "action": action}
        return self.call("POST", "/_sandbox/faults", {**rule, **options})

    def webhook_fault(self, event: str, action: WebhookAction, **options: object) -> Json:
        return self.call("POST", "/_sandbox/faults", {"event": event, "action": action, **options})

    def faults(self) -> list[Json]:
        return list(self.get("/_sandbox/faults")["data"])

    def holds(self, wait: float = 10, count: int = 1) -> list[Json]:
        """Waits up to `wait` seconds for `count` held requests."""
        return list(self.get("/_sandbox/holds", wait=wait, count=count)["data"])

    def release(self, hold_id: str) -> Json:
        return self.call("POST", f"/_sandbox/holds/{hold_id}/release")

    def set_clock(self, now: str | None = None, frozen: bool | None = None) -> Json:
        return self.call("PUT", "/_sandbox/clock", {"now": now, "frozen": frozen})

    def advance(self, seconds: float) -> Json:
        return self.call("POST", "/_sandbox/clock/advance", {"seconds": seconds})

    def settle(self) -> Json:
        """Moves the clock until no money is on its way."""
        return self.call("POST", "/_sandbox/clock/advance", {"untilSettled": True})

    def force(self, resource_id: str, outcome: Outcome, **options: object) -> Json:
        """Does now what a bank, an approver or a customer would do."""
        for start, collection in COLLECTIONS.items():
            if resource_id.startswith(start):
                return self.call("POST", f"/_sandbox/{collection}/{resource_id}/{outcome}", options)
        raise ValueError(f"{resource_id} is no payment, payable, invoice or balance transaction")

    def configure(self, **settings: object) -> Json:
        return self.call("PATCH", "/_sandbox/business", settings)

    def load_fixture(self, fixture: Json | Path | str) -> Json:
        """Takes the fixture itself, a file's path, or `demo`."""
        if fixture == "demo":
            fixture = {"builtin": "demo"}
        body = fixture if isinstance(fixture, dict) else Path(fixture).read_text("utf-8")
        return self.call("PUT", "/_sandbox/fixture", body)

    def fork(self) -> "Business":
        """A copy of this business, with an empty journal."""
        fork = Business(self.server, self.call("POST", "/_sandbox/forks")["token"])
        fork._original = self
        self.forks.append(fork)
        return fork

    def requests(self, **query: object) -> list[Json]:
        """The newest vendor calls, newest first."""
        return list(self.get("/_sandbox/requests", **query)["data"])

    def drain(self, wait: float | None = None) -> Json:
        """Waits for the webhooks that are due, and lets held, delayed and late requests go on."""
        return self.call("POST", "/_sandbox/drain", {"wait": wait})

    def audit(self, ignore: Iterable[str] = ()) -> Json:
        return self.get("/_sandbox/audit", ignore=",".join(ignore) or None)

    def delete(self) -> None:
        """Deletes its forks too."""
        for fork in list(self.forks):
            fork.delete()
        if self._original:
            self._original.forks.remove(self)
            self._original = None
        self.call("DELETE", "/_sandbox/business")

    def problems(
        self, ignore: Iterable[str] = (), unfired_faults: bool = False, wait: float | None = None
    ) -> str:
        """Drains it and its forks. Returns what fails a test, with the timeline; or nothing."""
        ignore, family = list(ignore), self._with_forks()
        drains = [it.drain(wait) for it in family]
        audits = [it.audit(ignore) for it in family]
        # The client may have used any one of them, or only have been sent webhooks.
        was_used = any(it["checked"]["requests"] or it["checked"]["faultsFired"] for it in audits)
        report = []
        for business, drained, audit in zip(family, drains, audits, strict=True):
            lines = [f"Still in flight: {it}" for it in drained["inFlight"]]
            lines += [] if unfired_faults else drained["missedFaults"]
            for it in audit["findings"]:
                if it["code"] == "nothing_checked":
                    lines += [NO_CALL] if business is self and not was_used else []
                elif it["severity"] == "error":
                    lines.append(f"{it['code']}: {it['message']}\nFix: {it['fix']}")
            report += lines + business._timeline() if lines else []
        return "\n".join(report)

    def _with_forks(self) -> list["Business"]:
        return [self, *(it for fork in self.forks for it in fork._with_forks())]

    def _timeline(self) -> list[str]:
        calls = [it for it in reversed(self.requests(limit=TIMELINE_LENGTH)) if not it["byTest"]]
        return ["Timeline:", *map(_describe, calls)] if calls else []


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _describe(call: Json) -> str:
    answer = f"told {call['status']} {call['code'] or ''}" if call["answerSent"] else "no answer"
    key = f"key {call['key']}" if call["key"] else ""
    parts = [f"{call['method']} {call['path']}", key, call["outcome"], answer.strip()]
    return "  " + "  ".join(filter(None, [*parts, call["fault"]]))
