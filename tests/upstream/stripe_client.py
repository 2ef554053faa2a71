"""One charge through Stripe's own SDK, with `sdk` retries or inside a `loop` of the user's."""

import os
import sys

import stripe

client = stripe.StripeClient(
    "sk_test_drill",
    base_addresses={"api": os.environ["PLAYMONEY_URL"]},
    max_network_retries=2 if sys.argv[1] == "sdk" else 0,
)
charge: stripe.params.ChargeCreateParams = {"amount": 12500, "currency": "usd"}
if "customer" in sys.argv:
    card = {"number": "4242424242424242", "exp_month": "1", "exp_year": "2099", "cvc": "123"}
    token = client.raw_request("post", "/v1/tokens", card=card).data["id"]
    charge["customer"] = client.v1.customers.create({"source": token}).id
else:
    charge["source"] = "tok_visa"

for _ in range(1 if sys.argv[1] == "sdk" else 3):
    try:
        # The SDK draws one key for each call of this method.
        print(client.v1.charges.create(charge).id)
        break
    except stripe.StripeError as failure:
        print(type(failure).__name__)
else:
    sys.exit(1)
