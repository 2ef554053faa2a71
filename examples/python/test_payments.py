"""With the playmoney wheel installed: pytest examples/python

Each test also fails if its audit has an error, or if its fault did not happen.
"""

import pytest
from correct_client import RESERVE, Client
from playmoney import Business
from playmoney.business import RequestAction


@pytest.mark.parametrize("action", ["drop", "truncate", "error"])
def test_a_bill_is_paid_once_when_the_answer_goes_wrong(
    playmoney: Business, action: RequestAction
) -> None:
    client = Client(playmoney.url, playmoney.token)
    playmoney.fault("POST /v1/payments", "after_commit", action)

    payment = client.pay("bill-1042", client.add_contact("Acme"), 125_00)

    assert [it["id"] for it in playmoney.get("/v1/payments")["data"]] == [payment["id"]]


def test_a_sweep_moves_money_once_when_the_answer_is_lost(playmoney: Business) -> None:
    playmoney.fault("POST /accounts/capital/transfer", "after_commit", "drop")

    Client(playmoney.url, playmoney.token).sweep("sweep-17", "100.00")

    assert playmoney.get(f"/accounts/{RESERVE}")["balance"] == "100.00"
