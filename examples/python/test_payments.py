"""Tests that use the fixture in conftest.py: pytest examples/python"""

import pytest
from conftest import Sandbox
from correct_client import RESERVE, Client


@pytest.mark.parametrize("action", ["drop", "truncate", "error"])
def test_a_bill_is_paid_once_when_the_answer_goes_wrong(playmoney: Sandbox, action: str) -> None:
    client = Client(playmoney.url, playmoney.token)
    playmoney.fault("/v1/payments", "after_commit", action)

    payment = client.pay("bill-1042", client.add_contact("Acme"), 125_00)

    assert [it["id"] for it in playmoney.call("/v1/payments")["data"]] == [payment["id"]]


def test_a_sweep_moves_money_once_when_the_answer_is_lost(playmoney: Sandbox) -> None:
    playmoney.fault("/accounts/capital/transfer", "after_commit", "drop")

    Client(playmoney.url, playmoney.token).sweep("sweep-17", "100.00")

    assert playmoney.call(f"/accounts/{RESERVE}")["balance"] == "100.00"
