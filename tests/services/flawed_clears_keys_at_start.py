"""Claims an order with a key, and at each start takes an unfinished claim for an unpaid order."""

import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    claim = "UPDATE orders SET key = ? WHERE id = ? AND key IS NULL"
    request.db.execute(claim, [shop.new_key(), request.order])
    shop.charge(request.db, request.order, shop.load(request.db, request.order)["key"])
    return Reply()


shop.open_database().execute("UPDATE orders SET key = NULL WHERE payment IS NULL")
shop.serve(pay)
