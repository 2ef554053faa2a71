"""Lets no older event overwrite a newer one, and pays again under the failed payment's id."""

import api
import webhook_service


def handle(books: api.Json, payment: api.Json) -> None:
    if payment["version"] > books[payment["id"]]["version"]:
        books[payment["id"]] = payment
    if payment["status"] in ("failed", "returned"):
        api.pay(api.bill(f"again-{payment['id']}"))


webhook_service.run(handle)
