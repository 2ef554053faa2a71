# Prints the provider's ledger on one line, for much less than the cost of starting Python.
curl -fsS -w '\n' -H "Authorization: Bearer $PLAYMONEY_TOKEN" "$PLAYMONEY_URL/_sandbox/ledger"
