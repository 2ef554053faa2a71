"""Pays each payable once, but retries the creation of one without a key."""

import api

bill = api.bill()
if not list(api.every("/v1/payables?")):
    api.call("/v1/payables", bill)
for payable in [it["id"] for it in api.every("/v1/payables?")]:
    api.call(f"/v1/payables/{payable}/submit", {}, f"submit-{payable}")
    api.pay(
        {"payableId": payable, "memo": payable},
        find=lambda body: api.keep_looking(bill | body),
    )
