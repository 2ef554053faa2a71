"""Takes a new key for every attempt, since a payable refuses a second payment."""

import time
import uuid

import api

payable = api.call("/v1/payables", api.bill(), "payable-1").body["id"]
api.call(f"/v1/payables/{payable}/submit", {}, "submit-1")
for _ in range(20):
    answer = api.once("/v1/payments", {"payableId": payable}, str(uuid.uuid4()))
    if answer.is_success or answer.code in ("payment_in_progress", "invalid_state"):
        break
    time.sleep(1 if answer.status == 429 else 0)
else:
    raise SystemExit("cannot pay")
