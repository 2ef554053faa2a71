"""Each click opens a checkout of its own, and all of them stay open."""

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    return till.send_to(till.open_checkout(request.order, key=None).url)


till.serve(pay)
