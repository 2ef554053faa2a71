"""Has no lock and no shared key: it only looks before it pays."""

import os

import api

body = api.bill()
if not api.look(body):
    api.pay(body, send=lambda body, key: api.send(body, f"{os.getpid()}-{key}"))
