"""Looks only among the pending payments, where a new one would be."""

import api


def look(body: api.Json) -> api.Json | None:
    payments = api.every("/v1/payments?status=pending")
    return next((it for it in payments if it["memo"] == body["memo"]), None)


api.pay(api.bill(), find=lambda body: api.keep_looking(body, look))
