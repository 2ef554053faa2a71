"""One payment through GoCardless's own SDK. It takes an internal error for a refusal."""

import importlib
import os

# It has no type annotations.
gocardless = importlib.import_module("gocardless_pro")
client = gocardless.Client("sandbox_token", base_url=os.environ["PLAYMONEY_URL"])
payment = {"amount": 12500, "currency": "GBP", "links": {"mandate": "MD123"}}
try:
    client.payments.create(payment)
except gocardless.errors.GoCardlessInternalError:
    client.payments.create(payment)
