"""Makes its first key from the bill, and any later one at random."""

import uuid

import api


def send(body: api.Json, key: str) -> api.Answer:
    return api.send(body, key if key.endswith("-0") else str(uuid.uuid4()))


api.pay(api.bill(), send=send)
