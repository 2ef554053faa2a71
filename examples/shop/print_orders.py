"""Prints the shop's books, for `playmoney drill --books`."""

import database

with database.transaction() as db:
    for order in db.execute("SELECT * FROM orders ORDER BY id"):
        print(f"order {order['id']}: {order['status']}")
    for seller in db.execute("SELECT * FROM sellers ORDER BY id"):
        print(f"seller {seller['id']}: {seller['credited_cents']} cents credited")
