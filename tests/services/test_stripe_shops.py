"""Shops on Stripe's own SDK. In every run, the verdict must agree with the ledger and the books.

WHOLE_DRILLS=1 gives every sound one the whole drill.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

HERE = Path(__file__).parent
PYTHON = shlex.quote(sys.executable)
ORDER = 125_00
WEBHOOK = ("--webhook", "/hooks/payments")

Json = dict[str, Any]

# Each with the case that shows it, its verdict and its cause.
FLAWED = {
    "flawed_trusts_the_sdks_key": ("double_submit:withheld", "paid_twice", "double click"),
    "flawed_counts_on_the_webhook": ("buyer_retry:late_webhooks", "paid_twice", "tries again"),
    "flawed_checkout_for_each_click": ("two_tabs", "paid_twice", "two open checkouts"),
    "flawed_credits_each_event": ("webhooks:duplicate", "books_differ", "counted twice"),
}
RACING = "flawed_fulfils_on_return_too"
OUTAGE = (
    "POST /v1/checkout/sessions #1 after_commit:drop"
    " + GET /v1/payment_intents/{payment_intent} down"
)
SOUND = {
    "sound_stores_the_intent_first": ["double_submit", "lead_up", "webhooks", "fate"],
    "sound_one_checkout_for_an_order": ["two_tabs", "buyer_retry", "webhooks:with_return"],
    "sound_expires_the_last_checkout": ["two_tabs", "double_submit", "twins"],
    "sound_confirms_by_webhook": [OUTAGE],
    "sound_sends_to_3d_secure": ["double_submit", "buyer_retry"],
}


# A relay sends no webhooks, and has no buyer on Stripe's pages.
RELAYED = [
    "flawed_trusts_the_sdks_key",
    "flawed_credits_each_event",
    "sound_stores_the_intent_first",
]
RELAYED_CASES = ["after_commit", "restart:after", "double_submit", "buyer_retry", "lead_up"]


def drill(name: str, cases: list[str], *more: str) -> Json:
    command = [os.environ["PLAYMONEY_BIN"], "drill", "--json", "--provider", "stripe", *more]
    command += [word for it in cases for word in ("--case", it)]
    command += ["--service", f"PYTHONPATH=. {PYTHON} stripe_shops/{name}.py"]
    command += ["--books", f"{PYTHON} -S store.py"]
    command += ["--check", f"sh ledger.sh && {PYTHON} -S store.py", "--", "sh", "buyers/clicks.sh"]
    ended = subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False)
    report = json.loads(ended.stdout)
    assert report["error"] is None
    # Only a webhook credits the order.
    entry = f"credited {ORDER}" if "--webhook" in more else "order 7: paid"
    # Behind a relay the ledger is printed to the log, and is compared through the built-in drill.
    for run in [] if report["log"] else report["runs"]:
        assert {"gave_up": "lost"}.get(run["verdict"], run["verdict"]) == truth(run, entry), run
    return report


def truth(run: Json, entry: str) -> str:
    ledger, books = run["output"][run["output"].rindex('{"balanced"') :].split("\n", 1)
    balances = {it["name"]: it["balance"] for it in json.loads(ledger)["accounts"]}
    taken = sum(balance for name, balance in balances.items() if name.startswith("stripe:"))
    # Rounded down, since the drill's crowd pays less than one order in all.
    # A payment that is disputed is not the shop's loss.
    if taken // ORDER != 1 and (taken > ORDER or run["family"] != "fate"):
        return "paid_twice" if taken > ORDER else "lost"
    # A day ahead, the SDK rightly takes our webhooks for stale ones.
    is_right = entry in books or "next_day" in run["case"]
    return "safe" if is_right else "books_differ"


def test_every_shop_is_listed() -> None:
    names = {it.stem for it in HERE.glob("stripe_shops/*.py")}
    assert names == {"till", RACING, *FLAWED, *SOUND}


@pytest.mark.parametrize("name", FLAWED)
def test_the_drill_catches_each_flaw_and_names_it(name: str) -> None:
    case, verdict, cause = FLAWED[name]
    [run] = drill(name, [case], *WEBHOOK)["runs"]
    assert run["verdict"] == verdict
    assert cause in run["cause"]


@pytest.mark.parametrize("event", ["checkout.session.completed", "payment_intent.succeeded"])
def test_the_success_page_races_whichever_event_a_shop_fulfils_on(
    event: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PAID_EVENT", event)
    [run] = drill(RACING, [f"webhooks:with_return:{event}"], *WEBHOOK)["runs"]
    assert run["verdict"] == "books_differ"
    assert "success page" in run["cause"]


def test_a_prompt_webhook_hides_no_flaw_in_a_restart() -> None:
    cases = [f"POST /v1/payment_intents #1 restart:after{it}" for it in ("", ":late_webhooks")]
    runs = drill("flawed_counts_on_the_webhook", cases, *WEBHOOK)["runs"]
    assert [it["verdict"] for it in runs] == ["safe", "paid_twice"]
    assert "after a restart" in runs[1]["cause"]


@pytest.mark.parametrize("name", SOUND)
def test_the_drill_passes_each_sound_shop(name: str) -> None:
    report = drill(name, [] if os.environ.get("WHOLE_DRILLS") else SOUND[name], *WEBHOOK)
    assert report["passed"], report["summary"]
    families = {"second" if it == OUTAGE else it.split(":")[0] for it in SOUND[name]}
    assert {it["family"] for it in report["runs"]} >= families


@pytest.fixture(scope="module")
def upstream() -> Iterator[str]:
    command = [
        os.environ["PLAYMONEY_BIN"],
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--database",
        "memory",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().split()[-1]
        server.kill()


@pytest.mark.parametrize("name", RELAYED)
def test_a_relay_to_our_own_stripe_gives_the_same_verdicts(name: str, upstream: str) -> None:
    def verdicts(*more: str) -> dict[str, str]:
        cases = RELAYED_CASES if name in SOUND else RELAYED_CASES[:-1]
        runs = drill(name, [] if os.environ.get("WHOLE_DRILLS") else cases, *more)["runs"]
        return {re.sub("{.*?}", "{id}", it["case"]): it["verdict"] for it in runs}

    by_ledger, by_relay = verdicts(), verdicts("--upstream", upstream)
    shared = by_ledger.keys() & by_relay.keys()
    assert len(shared) >= 10
    assert {it: by_relay[it] for it in shared} == {it: by_ledger[it] for it in shared}
