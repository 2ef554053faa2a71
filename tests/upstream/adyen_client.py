"""One payment through Adyen's own SDK, with the `same` key on each attempt, or with `none`."""

import importlib
import os
import sys
import uuid

# It has no type annotations.
adyen = importlib.import_module("Adyen").Adyen(xapikey="adyen-sandbox-key", platform="test")
payments = adyen.checkout.payments_api
payments.baseUrl = os.environ["PLAYMONEY_URL"] + "/v72"
key = str(uuid.uuid4()) if sys.argv[1] == "same" else None
payment = {
    "amount": {"value": 12500, "currency": "EUR"},
    "reference": "order-17",
    "merchantAccount": "Shop",
    "paymentMethod": {"type": "scheme", "number": "4111111111111111", "cvc": "737"},
    "returnUrl": "http://127.0.0.1/done",
}
for _ in range(3):
    try:
        payments.payments(payment, idempotency_key=key)
        break
    except Exception as failure:  # The SDK passes on the errors of its HTTP library.
        print(type(failure).__name__, payment["paymentMethod"])
else:
    sys.exit(1)
