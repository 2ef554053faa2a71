"""Takes any payment to its payee for its own."""

import api


def look(body: api.Json) -> api.Json | None:
    return next(api.every(f"/v1/payments?contactId={body['contactId']}"), None)


api.pay(api.bill(), find=lambda body: api.keep_looking(body, look))
