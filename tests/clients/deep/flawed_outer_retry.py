"""Its library tries three times under one key. Its own loop then calls the library again."""

import api


def library(body: api.Json, key: str) -> api.Answer:
    attempts = (api.once("/v1/payments", body, key) for _ in range(3))
    return next((it for it in attempts if 0 < it.status < 500), api.Answer(0, {}))


def with_retries(body: api.Json, key: str) -> api.Answer:
    answer = library(body, key)
    return api.send(body, key if answer.status else f"{key}-again")


api.pay(api.bill(), send=with_retries)
