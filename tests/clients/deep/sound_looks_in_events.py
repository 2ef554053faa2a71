"""Looks for an unconfirmed payment among the events, and not in the list of payments."""

import api


def look(body: api.Json) -> api.Json | None:
    payments = (it["data"] for it in api.every("/v1/events?type=payment.created"))
    return next((it for it in payments if it["memo"] == body["memo"]), None)


api.pay(api.bill(), find=lambda body: api.keep_looking(body, look))
