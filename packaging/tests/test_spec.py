"""Both helpers are held to openapi.yaml: their routes, their fields and their words."""

import json
import os
import re
import subprocess
import typing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import playmoney
import pytest
import yaml
from playmoney import business as module

SPEC = yaml.safe_load((Path(os.environ["PLAYMONEY_SOURCE"]) / "openapi.yaml").read_text())
SCHEMAS = SPEC["components"]["schemas"]
DECLARATIONS = Path("node_modules/playmoney/dist/business.d.ts").read_text()

# Each method of a business, with arguments for it in either language.
CALLS = {
    "fault": [["POST /v1/payments", "after_commit", "drop"]],
    "webhook_fault": [["*", "forge"]],
    "faults": [[]],
    "holds": [[]],
    "release": [["hold_1"]],
    "set_clock": [[]],
    "advance": [[1]],
    "settle": [[]],
    "force": [
        *(["payment_1", it] for it in ("settle", "fail", "return")),
        *(["payable_1", it] for it in ("approve", "decline")),
        ["invoice_1", "pay"],
        ["balance_transaction_1", "fail"],
    ],
    "configure": [[]],
    "load_fixture": [["demo"]],
    "fork": [[]],
    "requests": [[]],
    "drain": [[5]],
    "audit": [[["missing_key"]]],
    "delete": [[]],
}
GENERAL = {"call", "get", "problems", "verify", "constructor", "with_forks", "timeline"}
FOR_STRIPES_SDK = {"stripe", "stripe_key"}

RECORD_IN_NODE = """
const { Business } = require("playmoney");
const calls = new Map(Object.entries(JSON.parse(process.argv[1]))), sent = [];
Business.prototype.call = async (...call) => sent.push(call) && { data: [], token: "t" };
const snake = (name) => name.replace(/[A-Z]/g, (it) => `_${it.toLowerCase()}`);
const names = Object.getOwnPropertyNames(Business.prototype);
const make = (name) => calls.get(snake(name))?.map((it) => new Business("", "")[name](...it)) ?? [];
const each = names.flatMap(make);
Promise.all(each).then(() => console.log(JSON.stringify([names.map(snake), sent])));
"""


def sent_by_python() -> tuple[list[str], list[list]]:
    sent = []

    class Recorder:
        url, admin_token = "", None

        def call(self, _token: str, *call: object) -> dict:
            sent.append(list(call))
            return {"data": [], "token": "t"}

    for name, calls in CALLS.items():
        for arguments in calls:
            getattr(playmoney.Business(Recorder()), name)(*arguments)
    return [it for it in vars(playmoney.Business) if not it.startswith("_")], sent


def sent_by_node() -> tuple[list[str], list[list]]:
    return json.loads(subprocess.check_output(["node", "-e", RECORD_IN_NODE, json.dumps(CALLS)]))


@pytest.mark.parametrize("record", [sent_by_python, sent_by_node])
def test_each_method_calls_a_route_of_the_spec_with_its_fields(record: typing.Callable) -> None:
    methods, sent = record()
    assert set(methods) - GENERAL - FOR_STRIPES_SDK == CALLS.keys()
    assert len(sent) == sum(map(len, CALLS.values()))
    for method, target, *body in sent:
        url = urlsplit(target)
        [path] = [
            it for it in SPEC["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", it), url.path)
        ]
        operation = SPEC["paths"][path][method.lower()]
        assert parse_qs(url.query).keys() <= {
            it.get("name") for it in operation.get("parameters", [])
        }
        if any(body) and path != "/_sandbox/fixture":
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            assert body[0].keys() <= schema["properties"].keys(), target


def words_in_typescript(name: str) -> set[str]:
    return set(re.findall(r'"(\w+)"', re.search(f"type {name} = ([^;]+);", DECLARATIONS)[1]))


@pytest.mark.parametrize(
    "words", [lambda it: set(typing.get_args(getattr(module, it))), words_in_typescript]
)
def test_the_phases_actions_and_outcomes_are_the_specs(words: typing.Callable) -> None:
    assert words("Phase") == set(SCHEMAS["Phase"]["enum"])
    assert words("RequestAction") | words("WebhookAction") == set(SCHEMAS["Action"]["enum"])
    operations = ((path, it) for path, methods in SPEC["paths"].items() for it in methods.values())
    forced = {path.split("/")[-1] for path, it in operations if it["tags"] == ["Sandbox: outcomes"]}
    assert words("Outcome") == forced


def test_typescripts_answers_have_only_members_of_the_spec() -> None:
    types = re.findall(r"type (\w+) = Json & {([^}]+)}", DECLARATIONS)
    assert len(types) == 8
    for name, members in types:
        assert set(re.findall(r"(\w+):", members)) <= SCHEMAS[name]["properties"].keys(), name
