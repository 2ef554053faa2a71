"""Pays again, under a new key, for each copy of a failure's webhook."""

import uuid

import api
import webhook_service


def handle(books: api.Json, payment: api.Json) -> None:
    books[payment["id"]] = max(books[payment["id"]], payment, key=lambda it: int(it["version"]))
    if payment["status"] in ("failed", "returned"):
        api.pay(api.bill(f"again-{uuid.uuid4()}"))


webhook_service.run(handle)
