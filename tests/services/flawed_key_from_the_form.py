"""Takes its key from the payment form. That stops a double click, but not a second visit."""

import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    shop.charge(request.db, request.order, request.body.decode().removeprefix("token="))
    return Reply()


shop.serve(pay, more={"GET /orders/N/form": lambda _: Reply(200, shop.new_key())})
