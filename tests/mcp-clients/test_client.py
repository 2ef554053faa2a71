"""The official Python client, unmodified, against the server at PLAYMONEY_URL."""

import json
import os
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("mode", ["auto", "legacy"])]

ACCOUNT = {"routingNumber": "110000000", "accountNumber": "000123456789"}


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


@pytest.fixture
def token() -> str:
    return str(uuid.uuid4())


@asynccontextmanager
async def connect(mode: str, token: str) -> AsyncIterator[Client]:
    url = os.environ["PLAYMONEY_URL"] + "/mcp?tools=cleo,penny,sandbox"
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http:
        transport = streamable_http_client(url, http_client=http, keep_open_on_network_error=True)
        async with Client(transport, mode=mode) as client:
            yield client


async def call(client: Client, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """The client checks each result against the tool's output schema."""
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def new_payment(client: Client) -> dict[str, Any]:
    contact = await call(client, "create_contact", {"name": "Acme", "bankAccount": ACCOUNT})
    return {"contactId": contact["id"], "amount": 12500, "idempotencyKey": "rent"}


async def test_it_lists_the_tools(mode: str, token: str) -> None:
    async with connect(mode, token) as client:
        assert (client.protocol_version == "2026-07-28") == (mode == "auto")
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert "idempotencyKey" in tools["create_payment"].input_schema["required"]
    assert tools["list_payments"].annotations.read_only_hint


async def test_it_pays_and_gets_the_replay(mode: str, token: str) -> None:
    async with connect(mode, token) as client:
        payment = await new_payment(client)
        first = await call(client, "create_payment", payment)
        retry = await client.call_tool("create_payment", payment)
        assert retry.structured_content == first
        assert retry.meta["playmoney/replayed"]
        assert (await call(client, "get_balance", {}))["available"] == 987_500


async def test_it_pages_through_a_list(mode: str, token: str) -> None:
    async with connect(mode, token) as client:
        for name in "abc":
            await call(client, "create_contact", {"name": name})
        first = await call(client, "list_contacts", {"limit": 2})
        last = await call(client, "list_contacts", {"limit": 2, "cursor": first["nextCursor"]})
    assert [contact["name"] for contact in first["data"] + last["data"]] == ["c", "b", "a"]
    assert last["nextCursor"] is None


async def test_it_reads_a_refusal(mode: str, token: str) -> None:
    async with connect(mode, token) as client:
        too_much = await new_payment(client) | {"amount": 2_000_000}
        result = await client.call_tool("create_payment", too_much)
        with pytest.raises(MCPError, match="Unknown tool"):
            await client.call_tool("no_such_tool", {})
    assert result.is_error
    assert json.loads(result.content[0].text)["error"]["code"] == "insufficient_balance"


async def test_it_retries_a_lost_answer_and_pays_once(mode: str, token: str) -> None:
    rule = {"method": "POST", "path": "/v1/payments", "phase": "after_commit", "action": "drop"}
    async with connect(mode, token) as client:
        payment = await new_payment(client)
        await call(client, "sandbox_create_fault", rule)
        with pytest.raises(MCPError):
            await client.call_tool("create_payment", payment)
        retry = await client.call_tool("create_payment", payment)
        assert retry.meta["playmoney/replayed"]
        assert len((await call(client, "list_payments", {}))["data"]) == 1
