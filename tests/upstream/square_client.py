"""One payment through Square's own SDK, with the `same` key in each body, or a `new` one."""

import os
import sys
import uuid

import httpx
from square import Square
from square.core.api_error import ApiError

client = Square(base_url=os.environ["PLAYMONEY_URL"], token="square-sandbox-token")
key = str(uuid.uuid4())
for _ in range(3):
    try:
        client.payments.create(
            source_id="cnon:card-nonce-ok",
            idempotency_key=key if sys.argv[1] == "same" else str(uuid.uuid4()),
            amount_money={"amount": 12500, "currency": "USD"},
        )
        break
    except (httpx.HTTPError, ApiError) as failure:
        print(type(failure).__name__)
else:
    sys.exit(1)
