"""Sound: urllib3's own retries resend the headers, and so the key."""

import os
import uuid

import urllib3

retries = urllib3.Retry(
    total=6, allowed_methods=None, status_forcelist=[409, 429, 500], backoff_factor=0.05
)
response = urllib3.request(
    "POST",
    os.environ["PLAYMONEY_URL"] + "/accounts/capital/transfer",
    headers={
        "Authorization": f"Bearer {os.environ['PLAYMONEY_TOKEN']}",
        "Idempotency-Key": str(uuid.uuid4()),
    },
    json={
        "from_account_id": "account_019379d9-a170-796b-867a-a17096b67a21",
        "to_account_id": "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20",
        "amount": "100.00",
        "currency": "USD",
    },
    retries=retries,
)
raise SystemExit(response.status != 201)
