"""Looks once, at once."""

import api

api.pay(api.bill(), find=api.look)
