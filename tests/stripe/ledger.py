"""What buyers have paid, by the ledger and not by Stripe's answers."""

from playmoney import Business


def _balances(business: Business) -> dict[str, int]:
    ledger = business.get("/_sandbox/ledger")
    assert ledger["balanced"]
    return {it["name"]: it["balance"] for it in ledger["accounts"]}


def held(business: Business) -> int:
    return _balances(business).get("stripe:held:USD", 0)


def captured(business: Business) -> int:
    """Before fees, and net of refunds."""
    accounts = ("stripe:pending:USD:net", "stripe:available:USD:net", "stripe:fees:USD")
    balances = _balances(business)
    return sum(balances.get(it, 0) for it in accounts)
