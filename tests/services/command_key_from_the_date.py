"""Makes its key from the bill and the date, so a start on the next day has another."""

from datetime import date

import api

today = date.today()
api.pay(api.bill(), lambda body, key: api.send(body, f"{key}-{today}"))
