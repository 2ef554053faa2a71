"""When its timer fires, it hands the bill to a second worker, which makes a key from the time."""

import time

import api


def send(body: api.Json, key: str) -> api.Answer:
    first = api.once("/v1/payments", body, key, timeout=3)
    return api.send(body, f"{key}-{time.time():.0f}" if first.timed_out else key)


api.pay(api.bill(), send=send)
