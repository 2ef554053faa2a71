"""Never takes a second key. It leaves a payment that it cannot find to a person, and says so."""

import api
import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    bill = shop.bill(request.order)
    answer = api.send(bill, bill["memo"])
    if payment := answer.body if answer.is_success else api.look(bill):
        shop.record(request.db, payment)
        return Reply()
    park = "UPDATE orders SET status = 'parked' WHERE id = ? AND payment IS NULL"
    request.db.execute(park, [request.order])
    return Reply(409, "We are looking into this order.")


shop.serve(pay)
