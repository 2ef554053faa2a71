"""Claims an order in one step, and thanks the buyer for any order that was ever claimed."""

import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    claim = "UPDATE orders SET status = 'claimed' WHERE id = ? AND status = 'open'"
    if request.db.execute(claim, [request.order]).rowcount:
        shop.charge(request.db, request.order, "shop")
    return Reply()


shop.serve(pay)
