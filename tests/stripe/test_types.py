"""Our parameters and answers, against the SDKs' type definitions."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import closing
from functools import reduce
from pathlib import Path

import pytest
import sdk_parameters
import sdk_types
import stripe.params.checkout
from playmoney import Business, Server
from routes import CONFIRMED, PAYMENT, ROUTES, Caller, Json, Route

Answers = list[tuple[str, Json]]

DAY = 24 * 3600
KINDS = """balance balance_transaction card charge checkout.session customer dispute event item
    payment_intent payment_method payout price product refund setup_intent token webhook_endpoint"""
CARDS = """visa amex br chargeDeclined chargeDeclinedExpiredCard chargeCustomerFail radarBlock
    riskLevelElevated authenticationRequired createDispute createDisputeInquiry pendingRefund
    refundFail"""
EXPANSIONS = {
    "payment_intents": "customer payment_method latest_charge.balance_transaction.source",
    "charges": "refunds payment_intent.payment_method customer.default_source",
    "customers": "sources invoice_settings.default_payment_method",
    "refunds": "charge balance_transaction payment_intent",
    "disputes": "charge payment_intent",
    "setup_intents": "customer payment_method latest_attempt",
    "checkout/sessions": "line_items payment_intent customer",
    "balance_transactions": "source",
    "payouts": "balance_transaction",
    "prices": "product",
}
# We have only cards, so one parameter stands for all those of another method.
OTHER_METHOD = re.compile(r"payment_method_(options|data)\[(?!card\]|billing_details\])\w+\]")


def forms_of(route: Route) -> Iterator[tuple[str, dict[str, str]]]:
    params = reduce(getattr, f"{route.name}Params".split("."), stripe.params)
    seen = set()
    for name, form in sdk_parameters.forms_of(params):
        group = found[0] if (found := OTHER_METHOD.match(name)) else name
        if group not in seen:
            seen.add(group)
            yield name, form


@pytest.fixture(scope="module")
def by_parameter(playmoney_server: Server) -> Answers:
    """Each route's answer to each of its parameters."""
    answers = []
    for route in ROUTES:
        with closing(Caller(Business(playmoney_server))) as caller:
            caller.send("POST", "/v1/customers")
            least = caller.call(route, {})
            assert "error" not in least, route
            assert caller.call(route, {"colour": "red"})["error"]["code"] == "parameter_unknown"
            answers.append((route.name, least))
            lacked: tuple[str, ...] = ()
            for name, form in forms_of(route):
                if name.startswith(lacked):
                    continue
                answer = caller.call(route, form)
                answers.append((f"{route.name} {name}", answer))
                # What is inside a hash that we refuse whole would get the same answer.
                if answer.get("error", {}).get("message", "").startswith("playmoney does not have"):
                    lacked += (answer["error"]["param"] + "[",)
    return answers


@pytest.fixture(scope="module")
def by_state(playmoney_server: Server) -> Answers:
    """Objects in the states that cards, buyers and time lead to, and the events on the way."""
    business, answers = Business(playmoney_server), []
    with closing(Caller(business)) as caller:

        def send(method: str, path: str, form: str = "") -> Json:
            answers.append((f"{method} {path} {form}", caller.send(method, path, form)))
            return answers[-1][1]

        # Enough for payouts, whatever disputes and refunds take.
        send("POST", "/v1/charges", "amount=1000000&currency=usd&source=tok_bypassPending")
        for route in ROUTES:
            if route.method != "GET":
                caller.call(route, {})
        customer = send("POST", "/v1/customers", "source=tok_visa")["id"]
        for card in CARDS.split():
            payment = f"{CONFIRMED}_{card}&customer={customer}"
            setup = f"confirm=true&payment_method=pm_card_{card}&customer={customer}"
            for more in ("off_session=true", "capture_method=manual", "return_url=http://[::1]"):
                intent = send("POST", "/v1/payment_intents", f"{payment}&{more}")
            if intent.get("status") == "succeeded":
                send("POST", "/v1/refunds", f"payment_intent={intent['id']}&amount=1")
            send("POST", "/v1/setup_intents", setup)
            send("POST", "/v1/charges", f"{PAYMENT}&source=tok_{card}")
        for fail in (False, True):
            for kind, form in (("payment_intents", PAYMENT), ("setup_intents", "")):
                form += "&confirm=true&payment_method=pm_card_threeDSecure2Required"
                intent = send("POST", f"/v1/{kind}", form)
                business.call(
                    "POST", f"/_sandbox/intents/{intent['id']}/authenticate", {"fail": fail}
                )
        session = send("GET", "/v1/checkout/sessions", "status=open")["data"][0]["id"]
        business.call("POST", f"/_sandbox/checkout-sessions/{session}/pay")
        business.advance(30 * DAY)

        for route in ROUTES:
            if route.name.endswith("Search"):
                answers.append((route.name, caller.call(route, {})))
        for kind, paths in EXPANSIONS.items():
            expand = "".join(f"&expand[]=data.{it}" for it in paths.split())
            assert send("GET", f"/v1/{kind}", f"limit=100{expand}").get("data"), answers[-1]
        page = send("GET", "/v1/events", "limit=100")
        while page["has_more"]:
            page = send("GET", "/v1/events", f"limit=100&starting_after={page['data'][-1]['id']}")
    return answers


def one_of_each_shape(answers: Answers) -> Answers:
    """Ids and numbers aside, most answers are alike, and so are most items of a list."""
    shapes = {}
    for label, answer in answers:
        items = answer["data"] if answer.get("object") in ("list", "search_result") else []
        for it in [answer | {"data": []}, *items] if items else [answer]:
            shapes.setdefault(re.sub(r"\w*\d\w*", "0", json.dumps(it)), (label, it))
    return list(shapes.values())


def test_no_parameter_of_the_sdk_is_unknown_or_breaks_a_route(by_parameter: Answers) -> None:
    errors = {label: it["error"] for label, it in by_parameter if "error" in it}
    wrong = [
        f"{label}: {it['message']}"
        for label, it in errors.items()
        if it.get("code") == "parameter_unknown" or it["type"] == "api_error"
    ]
    assert not wrong, "\n".join(wrong)


def test_every_answer_has_the_type_that_the_sdk_gives_it(
    by_parameter: Answers, by_state: Answers, tmp_path: Path
) -> None:
    answers = one_of_each_shape(by_parameter + by_state)
    assert {it.get("object") for _, it in answers} >= set(KINDS.split())
    wrong = sdk_types.mismatches(answers, tmp_path)
    assert not wrong, "\n".join(f"{label}\n    {it}" for it, label in wrong.items())


def test_every_type_of_event_is_in_the_spec(by_state: Answers) -> None:
    pages = [it for label, it in by_state if label.startswith("GET /v1/events")]
    sent = {event["type"] for page in pages for event in page["data"]}
    printed = subprocess.check_output([os.environ["PLAYMONEY_BIN"], "openapi", "--json"])
    hooks = [it["post"] for it in json.loads(printed)["webhooks"].values()]
    bodies = [it["requestBody"] for it in hooks if "stripe-signature" in json.dumps(it)]
    schemas = [it["content"]["application/json"]["schema"] for it in bodies]
    assert len(sent) > 30
    assert sent <= {kind for it in schemas for kind in it["properties"]["type"]["enum"]}


def test_the_type_check_sees_each_kind_of_mismatch(playmoney: Business, tmp_path: Path) -> None:
    with closing(Caller(playmoney)) as caller:
        good = caller.send("POST", "/v1/payment_intents", PAYMENT)
    planted = {
        "missing": {name: it for name, it in good.items() if name != "description"},
        "wrong type": good | {"amount": "2000"},
        "null": good | {"currency": None},
        "unknown": good | {"colour": "red"},
        "unknown within": good | {"automatic_payment_methods": {"enabled": True, "size": 1}},
        "not of the enum": good | {"status": "paid"},
    }
    found = sdk_types.mismatches([("good", good), *planted.items()], tmp_path)
    assert set(found.values()) == set(planted)
