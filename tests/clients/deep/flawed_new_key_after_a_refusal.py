"""Takes any 4xx for proof that nothing was paid, even on a retry."""

import api


def send(body: api.Json, key: str) -> api.Answer:
    answer = api.send(body, key)
    is_refused = not answer.is_success and answer.code != "payment_unconfirmed"
    return api.send(body, f"{key}-again") if is_refused else answer


api.pay(api.bill(), send=send)
