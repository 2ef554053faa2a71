"""The key comes from the order, so every tab is sent to the same checkout."""

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    return till.send_to(till.open_checkout(request.order, f"order-{request.order}").url)


till.serve(pay)
