"""Prints how many cents have left the business for good, from the ledger's entries alone.

Entries of one cent are the drill's crowd, which are nobody's bills.
"""

import api

SPENDABLE = ("cleo:available", f"penny:{api.TRANSFER['from_account_id']}:available")

cents = 0
for entry in api.every("/_sandbox/ledger/entries?"):
    if entry["amount"] > 1 and entry["sourceId"].startswith(("payment_", "transaction_")):
        cents += entry["amount"] * (entry["debitAccount"] in SPENDABLE)
        cents -= entry["amount"] * (entry["creditAccount"] in SPENDABLE)
print(f"ledger: {cents}")
