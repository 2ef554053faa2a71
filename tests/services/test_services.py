"""Each program's truth comes from the ledger and its own database. The drill must then agree.

WHOLE_DRILLS=N gives every sound service and the example shop the whole drill, and
repeats each drill N times.
"""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import hazards
import pytest
import subjects

BINARY = os.environ["PLAYMONEY_BIN"]
WHOLE_DRILLS = int(os.environ.get("WHOLE_DRILLS", "0"))
OPENING_BALANCE = 10_000_00
ORDER = 125_00
LEDGER = shlex.join(["sh", str(subjects.HERE / "ledger.sh")])
SHORT_WAITS = ("--lag", "0.3", "--patience", "1")
SERVICE_FAMILIES = ("double_submit", "buyer_retry", "instances", "webhooks", "restart")
os.environ["SETTLE_SECONDS"] = "1.5"

Json = dict[str, Any]


class Flaw(NamedTuple):
    hazard: str  # What shows it by hand
    case: str  # One that must fail
    verdict: str
    cause: str


FLAWED = {
    "flawed_tests_then_acts": Flaw(
        "click_while_paying", "double_submit:withheld", "paid_twice", "double click"
    ),
    "flawed_stores_its_key_without_a_lock": Flaw(
        "double_click", "double_submit:together", "paid_twice", "double click"
    ),
    "flawed_key_from_the_form": Flaw(
        "second_visit", "buyer_retry:no_answer", "paid_twice", "tries again"
    ),
    "flawed_lock_in_memory": Flaw(
        "click_on_each_instance", "instances:withheld", "paid_twice", "two instances"
    ),
    "flawed_two_schedulers": Flaw(
        "two_workers", "instances:workers", "paid_twice", "two instances"
    ),
    "flawed_worker_claims_nothing": Flaw(
        "two_workers", "instances:workers", "paid_twice", "two instances"
    ),
    "flawed_remembers_events_in_memory": Flaw(
        "events_to_each_instance", "instances:webhooks", "books_differ", "counted twice"
    ),
    "flawed_credits_each_copy": Flaw(
        "events_twice", "webhooks:duplicate", "books_differ", "counted twice"
    ),
    "flawed_credits_copies_that_race": Flaw(
        "events_at_once", "webhooks:together", "books_differ", "counted twice"
    ),
    "flawed_drops_an_early_event": Flaw("event_early", "webhooks:early", "books_differ", "before"),
    "flawed_believes_the_last_event": Flaw(
        "events_reversed", "webhooks:out_of_order", "books_differ", "older event"
    ),
    "flawed_clears_keys_at_start": Flaw(
        "crash_after_paying", "restart:after", "paid_twice", "restart"
    ),
    "flawed_takes_a_claim_for_a_payment": Flaw(
        "crash_before_paying", "restart:before", "lost", "dropped"
    ),
    "command_forgets_its_key_too_soon": Flaw(
        "crash_between_calls", "restart:between", "paid_twice", "restart"
    ),
    "command_key_from_the_date": Flaw(
        "crash_until_tomorrow", "restart:after:next_day", "paid_twice", "next day"
    ),
    "command_creates_its_payable_twice": Flaw(
        "payables_answer_lost", "lead_up:drop", "paid_twice", "leads to a payment"
    ),
}
FLAWED |= {f"node/{it.stem}": FLAWED[it.stem] for it in subjects.HERE.glob("node/flawed_*.js")}

# The families that bear on each one's style, beside those of services.
SOUND = {
    "node/sound_first_key_wins": ["basic"],
    "sound_checkout": [],
    "sound_holds_the_page_open": [],
    "sound_key_from_the_order": [],
    "sound_outbox": ["basic", "crowd", "slow"],
    "sound_parks_for_a_person": ["basic", "lag"],
    "sound_queue_in_the_process": [],
    "sound_refuses_duplicates": ["twins"],
    "sound_row_lock": ["slow"],
    "sound_unique_index": ["lead_up"],
}

RIGHT = "right"
each_round = pytest.mark.parametrize("_round", range(max(WHOLE_DRILLS, 1)))


@pytest.fixture(scope="module")
def url() -> Iterator[str]:
    command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--database", "memory", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().split()[-1]
        server.terminate()


def truth(subject: subjects.Subject, ledger: Json, books: str) -> str:
    """In the drill's words."""
    [left] = [it["balance"] for it in ledger["accounts"] if it["name"] == "cleo:available"]
    # Rounded, since the drill's crowd pays a cent each.
    payments = round((OPENING_BALANCE - left) / ORDER)
    if payments != 1:
        return "paid_twice" if payments else "lost"
    return RIGHT if not subject.books or re.search(subject.right_books, books) else "books_differ"


def by_hand(url: str, name: str, names: list[str], patience: float) -> dict[str, str]:
    subject = subjects.named(name)
    known = hazards.OF_SERVICES if subject.services else hazards.OF_COMMANDS

    def outcome(hazard: str) -> str:
        with TemporaryDirectory() as state:
            trial = hazards.Trial(url, subject, Path(state), patience)
            try:
                known[hazard](trial)
            finally:
                trial.kill()
            return truth(subject, trial.control("/_sandbox/ledger"), trial.books())

    with ThreadPoolExecutor(5) as pool:
        return dict(zip(names, pool.map(outcome, names), strict=True))


def drill(name: str, *options: str, webhooks: bool = True) -> Json:
    subject = subjects.named(name)
    if not webhooks:
        subject = replace(subject, books="")
    command = [BINARY, "drill", "--json", *options]
    for service in subject.services:
        command += ["--service", service]
    if subject.books:
        command += ["--webhook", "/hooks/payments", "--books", subject.books]
    command += ["--check", f"{LEDGER} && {subject.books or 'true'}"]
    command += ["--", *shlex.split(subject.buyer)]
    print(f"cd {subject.folder} && {shlex.join(command)}")
    ended = subprocess.run(command, cwd=subject.folder, capture_output=True, text=True, check=False)
    report = json.loads(ended.stdout)
    assert report["error"] is None
    assert ended.returncode == (0 if report["passed"] else 1), json.dumps(failures(report))
    for run in report["runs"]:
        assert_agrees_with_the_truth(run, subject)
    return report


def assert_agrees_with_the_truth(run: Json, subject: subjects.Subject) -> None:
    ledger, books = run["output"][run["output"].rindex('{"balanced"') :].split("\n", 1)
    actual = truth(subject, json.loads(ledger), books)
    # A payment that a bank sent back is not the service's loss.
    is_sent_back = (run["family"], actual) == ("fate", "lost")
    # A day ahead, a receiver rightly takes our webhooks for stale ones.
    is_stale = run["case"].endswith("next_day") and actual == "books_differ"
    if not is_sent_back and not is_stale:
        assert {"safe": RIGHT, "gave_up": "lost"}.get(run["verdict"], run["verdict"]) == actual, run


def only(*families: str) -> list[str]:
    return [] if WHOLE_DRILLS else [word for it in families for word in ("--case", it)]


def failures(report: Json) -> list[Json]:
    return [it for it in report["runs"] if not it["passed"]]


def test_every_program_is_listed() -> None:
    files = [*subjects.HERE.glob("*.py"), *subjects.HERE.glob("node/*.js")]
    programs = [it for it in files if it.name.startswith(("flawed_", "sound_", "command_"))]
    names = {str(it.relative_to(subjects.HERE).with_suffix("")) for it in programs}
    assert names == FLAWED.keys() | SOUND.keys()


@pytest.mark.parametrize("name", FLAWED)
def test_each_flaw_shows_by_hand(name: str, url: str) -> None:
    flaw = FLAWED[name]
    # A command's flaw is one that a plain crash does not show.
    harmless = ["nothing", "crash_after_paying"] if name.startswith("command_") else ["nothing"]
    outcomes = by_hand(url, name, [*harmless, flaw.hazard], patience=30)
    assert outcomes == dict.fromkeys(harmless, RIGHT) | {flaw.hazard: flaw.verdict}


@pytest.mark.parametrize("name", [*SOUND, "shop/mended_app"])
def test_no_hazard_harms_a_sound_service_by_hand(name: str, url: str) -> None:
    names = list(hazards.OF_SERVICES)
    assert by_hand(url, name, names, patience=1) == dict.fromkeys(names, RIGHT)


def test_the_example_shop_shows_both_flaws_by_hand(url: str) -> None:
    expected = {"nothing": RIGHT, "second_visit": RIGHT}
    expected |= {"click_while_paying": "paid_twice", "events_twice": "books_differ"}
    assert by_hand(url, "shop/app", list(expected), patience=30) == expected


@each_round
@pytest.mark.parametrize("name", FLAWED)
def test_the_drill_catches_each_flaw_and_names_it(name: str, _round: int) -> None:
    flaw = FLAWED[name]
    # A webhook would record a payment that its request has not, and so hide some double payments.
    webhooks = flaw.verdict == "books_differ"
    report = drill(name, "--case", flaw.case.split(":")[0], "--jobs", "8", webhooks=webhooks)
    assert {it["verdict"] for it in failures(report)} == {flaw.verdict}
    causes = [it["cause"] for it in failures(report) if flaw.case in it["case"]]
    assert any(flaw.cause in it for it in causes), failures(report)


@each_round
@pytest.mark.parametrize("name", SOUND)
def test_the_drill_passes_each_sound_service(name: str, _round: int) -> None:
    options = [*SHORT_WAITS, *only(*SERVICE_FAMILIES, *SOUND[name])]
    # Leaving an order to a person is giving up, which --strict is there to refuse.
    if "parks" not in name:
        options.append("--strict")
    report = drill(name, *options)
    assert report["passed"], failures(report)[:1]
    assert {it["family"] for it in report["runs"]} >= set(SERVICE_FAMILIES)


@each_round
def test_the_drill_finds_both_flaws_of_the_example_shop(_round: int) -> None:
    report = drill("shop/app", *only("double_submit", "webhooks"))
    assert {it["verdict"] for it in report["causes"]} == {"paid_twice", "books_differ"}
    assert {"double_submit", "webhooks"} <= {it["family"] for it in failures(report)}


@each_round
def test_the_drill_passes_the_mended_example_shop(_round: int) -> None:
    report = drill("shop/mended_app", "--strict")
    assert report["passed"], failures(report)[:1]
    assert {it["family"] for it in report["runs"]} >= set(SERVICE_FAMILIES)
