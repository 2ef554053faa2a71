"""Pays two bills of one amount to one payee, at the same time."""

from concurrent.futures import ThreadPoolExecutor

import api

with ThreadPoolExecutor() as pool:
    list(pool.map(api.pay, [api.bill("bill-1"), api.bill("bill-2")]))
