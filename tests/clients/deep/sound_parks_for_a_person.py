"""Never takes a second key. It leaves an unconfirmed payment that it cannot find to a person."""

import api

body = api.bill()
if not api.send(body, "bill-1").is_success and not api.look(body):
    raise SystemExit("bill-1 needs a person")
