"""Retries its first payment under one key, and the replacement under a new key each time."""

import uuid

import api


def send(body: api.Json, key: str) -> api.Answer:
    if key.endswith("-0"):
        return api.send(body, key)
    return api.until_final(lambda: api.once("/v1/payments", body, str(uuid.uuid4())))


api.pay(api.bill(), send=send)
