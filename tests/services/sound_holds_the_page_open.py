"""Its receipt is a long poll, which only the payment's last webhook ends."""

import time

import shop
from web import Reply, Request

ENDS = ("completed", "failed", "returned")


def receipt(request: Request) -> Reply:
    for _ in range(80):
        if (status := shop.load(request.db, request.order)["status"]) in ENDS:
            return Reply(200, status)
        time.sleep(0.1)
    return Reply(504)


shop.serve(more={"GET /orders/N/receipt": receipt})
