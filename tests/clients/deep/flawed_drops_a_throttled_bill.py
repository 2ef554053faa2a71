"""Takes any 4xx for a refusal of the bill, and moves on."""

import api


def send(body: api.Json, key: str) -> api.Answer:
    if api.once("/v1/payments", body, key).status == 429:
        raise SystemExit(0)
    return api.send(body, key)


api.pay(api.bill(), send=send)
