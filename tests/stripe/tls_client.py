"""Calls the https server in its argument with urllib, requests and Stripe's SDK."""

import os
import ssl
import sys
import urllib.request

import requests
import stripe

url = sys.argv[1]

strict = ssl.create_default_context()
# The default from Python 3.13 on.
strict.verify_flags |= ssl.VERIFY_X509_STRICT
urllib.request.urlopen(f"{url}/healthz", context=strict, timeout=60).close()

requests.get(f"{url}/healthz", timeout=60).raise_for_status()

# It reads no variable. This is the line that the manual gives.
stripe.ca_bundle_path = os.environ["SSL_CERT_FILE"]
stripe.enable_telemetry = False
client = stripe.StripeClient("sk_test_python", base_addresses={"api": url})
intent = client.v1.payment_intents.create(
    {"amount": 2000, "currency": "usd", "payment_method": "pm_card_visa", "confirm": True}
)
print(intent.status)
