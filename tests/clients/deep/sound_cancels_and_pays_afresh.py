"""Finds its unconfirmed payment, cancels it, sees that it is cancelled, and pays afresh."""

import api


def is_cancelled(payment: str) -> bool:
    api.call(f"/v1/payments/{payment}/cancel", {}, f"cancel-{payment}")
    return bool(api.call(f"/v1/payments/{payment}").body["status"] == "cancelled")


for generation in range(10):
    body = api.bill(f"bill-1/{generation}")
    if api.send(body, body["memo"]).is_success:
        break
    found = api.keep_looking(body)
    if found and not is_cancelled(found["id"]):
        break
else:
    raise SystemExit("cannot pay")
