"""pay_bills.py COUNT sound|buggy: pays a batch with one of the example clients."""

import importlib
import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "examples/python"))
correct, wrong = map(importlib.import_module, ["correct_client", "wrong_client"])

client = correct.Client(os.environ["PLAYMONEY_URL"], os.environ["PLAYMONEY_TOKEN"])
contact = client.add_contact("Acme")
for number in range(1, int(sys.argv[1]) + 1):
    bill, cents = f"bill-{number}", number * 100_00
    if sys.argv[2] == "sound":
        client.pay(bill, contact, cents)
    else:
        wrong.post("/v1/payments", {"contactId": contact, "amount": cents, "memo": bill})
