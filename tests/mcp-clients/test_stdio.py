"""The official Python client, unmodified, starting `playmoney mcp`."""

import os

import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client

from test_client import call, new_payment

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("server", ["own", "running"])
async def test_it_retries_a_lost_answer_and_pays_once(mode: str, server: str) -> None:
    words = ["mcp", "--tools", "cleo,sandbox", "--token", f"python-stdio-{mode}"]
    if server == "running":
        words += ["--url", os.environ["PLAYMONEY_URL"]]
    command = StdioServerParameters(command=os.environ["PLAYMONEY_BIN"], args=words)
    rule = {"method": "POST", "path": "/v1/payments", "phase": "after_commit", "action": "drop"}
    async with Client(stdio_client(command), mode=mode) as client:
        assert (client.protocol_version == "2026-07-28") == (mode == "auto")
        payment = await new_payment(client)
        await call(client, "sandbox_create_fault", rule)
        with pytest.raises(MCPError, match="Connection closed"):
            await client.call_tool("create_payment", payment)
        retry = await client.call_tool("create_payment", payment)
        assert retry.meta["playmoney/replayed"]
        assert len((await call(client, "list_payments", {}))["data"]) == 1
