"""Its key dies with it."""

import uuid

import api

start = uuid.uuid4()
api.pay(api.bill(), send=lambda body, key: api.send(body, f"{start}-{key}"))
