"""The success page credits an order that the webhook has not, and it looks before it acts."""

import os

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    return till.send_to(till.open_checkout(request.order, f"order-{request.order}").url)


def thank(request: Request) -> Reply:
    if not till.column(request.db, request.order, "payment"):
        till.credit(request.db, till.client.payment_intents.list().data[0])
    return Reply()


till.serve(pay, page=thank, paid_event=os.environ["PAID_EVENT"])
