"""A service that pays a bill and keeps books. Each client gives it a webhook handler."""

import json
import sys
from collections.abc import Callable

import api

BOOKS = api.STATE / "books.json"


def run(handle: Callable[[api.Json, api.Json], None]) -> None:
    """With no argument it pays and handles its inbox. With `check` it compares its books."""
    books: api.Json = json.loads(BOOKS.read_text()) if BOOKS.exists() else {}
    if sys.argv[1:] == ["check"]:
        for known in books.values():
            actual = api.call(f"/v1/payments/{known['id']}").body["status"]
            if (actual in ("failed", "returned")) != (known["status"] in ("failed", "returned")):
                raise SystemExit(f"my books say {known['status']}, and it is {actual}")
        return
    if not api.call("/v1/webhook-endpoints").body["data"] and not books:
        api.call("/v1/webhook-endpoints", {"url": "inbox:app", "events": ["payment.*"]})
    payment = api.pay(api.bill())
    books.setdefault(payment["id"], payment)
    for message in reversed(list(api.every("/_sandbox/inbox/app?count=0"))):
        event = json.loads(message["body"])
        if event["data"]["id"] in books:
            handle(books, event["data"])
    BOOKS.write_text(json.dumps(books))
