"""Tries each of two equal bills once, and only then settles those that are in doubt."""

import time

import api

bills = [api.bill("bill-1"), api.bill("bill-2")]
answers = [api.once("/v1/payments", it, f"{it['memo']}-0") for it in bills]
for body, answer in zip(bills, answers, strict=True):
    if answer.status == 429:
        time.sleep(1)
    if not answer.is_success:
        api.pay(body)
