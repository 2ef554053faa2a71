"""A client that a stock generator made from openapi.yaml reads the demo, and retries a payment."""

import importlib
import inspect
import os
import pkgutil
from collections.abc import Callable
from typing import Any

import httpx
import pytest
from generated import AuthenticatedClient, api, models
from generated.api.cleo_payments import create_payment
from generated.api.sandbox_business import sandbox_load_fixture
from generated.api.sandbox_inspection import sandbox_get_idempotency_key


@pytest.fixture
def client(request: pytest.FixtureRequest) -> AuthenticatedClient:
    client = AuthenticatedClient(os.environ["PLAYMONEY_URL"], token=request.node.name)
    contacts = {"contacts": {"acme": {"name": "Acme"}}}
    fixture = getattr(request, "param", contacts)
    sandbox_load_fixture.sync(client=client, body=models.SandboxLoadFixtureBody.from_dict(fixture))
    return client


def reads_without_arguments() -> list[Callable[..., Any]]:
    found = pkgutil.walk_packages(api.__path__, f"{api.__name__}.")
    modules = [importlib.import_module(it.name) for it in found if not it.ispkg]
    # Stripe's routes take another token, and have SDKs of their own.
    modules = [it for it in modules if ".stripe_" not in it.__name__]
    reads = [it.sync_detailed for it in modules if '"method": "get"' in inspect.getsource(it)]

    def required(read: Callable[..., Any]) -> list[str]:
        parameters = inspect.signature(read).parameters.values()
        return [it.name for it in parameters if it.default is it.empty]

    return [it for it in reads if required(it) == ["client"]]


@pytest.mark.parametrize("client", [{"builtin": "demo"}], indirect=True)
def test_every_list_parses(client: AuthenticatedClient) -> None:
    reads = reads_without_arguments()
    assert len(reads) > 15
    for read in reads:
        assert read(client=client).status_code == 200, read.__module__


def test_a_lost_answer_is_replayed(client: AuthenticatedClient) -> None:
    body = models.CreatePaymentBody(
        contact_id="contact_acme", amount=12500, speed=models.Speed.SAME_DAY
    )
    with pytest.raises(httpx.TransportError):
        create_payment.sync(
            client=client, body=body, idempotency_key="rent", playmoney_fault="after_commit:drop"
        )
    assert create_payment.sync(client=client, body=body, idempotency_key="rent").amount == 12500

    attempts = sandbox_get_idempotency_key.sync("rent", client=client).attempts
    assert [it.reason for it in attempts] == [models.Reason.NEW_KEY, models.Reason.REPLAY]
