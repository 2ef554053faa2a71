"""Each client's truth comes from the ledger. The drill must then agree with it, run by run."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import hazards
import pytest

BINARY = os.environ["PLAYMONEY_BIN"]
BILL = 125_00
SHORT_LAG = 0.3
os.environ["SETTLE_SECONDS"] = "1.5"

# How many bills each one owes.
SOUND = {
    "sound_cancels_and_pays_afresh": 1,
    "sound_hedging": 1,
    "sound_looks_in_events": 1,
    "sound_parallel": 2,
    "sound_parks_for_a_person": 1,
    "sound_reconciles_at_the_end": 2,
    "sound_relies_on_the_payable": 1,
    "sound_stores_its_key_under_a_lock": 1,
    "sound_webhook_handler": 1,
}

# The hazard that shows each flaw, how many bills it then pays of one, and the drill's verdict.
FLAWED = {
    "flawed_key_in_memory": ("restart", 2, "paid_twice", "after a restart"),
    "flawed_outlives_pennys_memory": ("restart_in_8_days", 2, "paid_twice", "forgotten"),
    "flawed_outer_retry": ("outage", 2, "paid_twice", "inner retries"),
    "flawed_failed_look_up_is_absence": ("second", 2, "paid_twice", "look-up that failed"),
    "flawed_polls_past_failures": ("second_down", 2, "paid_twice", "look-up that failed"),
    "flawed_drops_a_throttled_bill": ("throttle", 0, "lost", "dropped"),
    "flawed_new_key_when_slow": ("slow", 2, "paid_twice", "slow answer"),
    "flawed_trusts_an_empty_list": ("lag", 2, "paid_twice", "empty look-up"),
    "flawed_reads_one_page": ("crowd", 2, "paid_twice", "one page"),
    "flawed_checks_then_pays": ("twins", 2, "paid_twice", "two copies"),
    "flawed_looks_only_for_pending": ("restart_at_look_up", 2, "paid_twice", "older payment"),
    "flawed_new_key_after_a_refusal": ("second_refused", 2, "paid_twice", "was refused"),
    "flawed_careless_replacement": ("second_replacement", 2, "paid_twice", "the replacement"),
    "flawed_takes_anothers_payment": ("crowd_unpaid", 0, "lost", "another payment"),
    "flawed_random_second_key": ("twins_replacement", 2, "paid_twice", "two copies"),
    "flawed_pays_for_each_webhook": ("fate_twice", 2, "paid_twice", "each webhook"),
    "flawed_marks_paid_on_201": ("fate", 0, "check_failed", "own books"),
    "flawed_believes_the_last_webhook": ("fate_out_of_order", 0, "check_failed", "own books"),
}

# For each cause, the words of its advice that would mend that flaw.
ADVICE = {
    "after a restart": "Store the key",
    "forgotten": "look the movement up",
    "inner retries": "outside every retry loop",
    "look-up that failed": "Repeat it until it succeeds",
    "dropped": "Only a 2xx",
    "slow answer": "never from the time",
    "empty look-up": "An empty list is no proof",
    "one page": "Follow the cursor",
    "two copies": "every copy sends the same",
    "older payment": "whatever its status",
    "was refused": "retry with the same key",
    "the replacement": "Give it one key",
    "another payment": "a reference of your own",
    "each webhook": "from the id of the event",
    "own books": "no older event overwrite",
}


@pytest.fixture(scope="module")
def url() -> Iterator[str]:
    command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--database", "memory", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().split()[-1]
        server.terminate()


def has_books(client: str) -> bool:
    return "webhook_service" in (hazards.HERE / f"{client}.py").read_text()


def drill(client: str, *options: str) -> dict[str, Any]:
    run = f"{sys.executable} -S {client}.py"
    check = f"{sys.executable} -S ledger.py"
    if has_books(client):
        options += ("--then", run)
        check += f" && {run} check"
    command = [BINARY, "drill", "--json", "--jobs", "8", "--timeout", "120"]
    command += ["--check", check, *options, "--", *run.split()]
    ended = subprocess.run(command, cwd=hazards.HERE, capture_output=True, text=True, check=False)
    report = json.loads(ended.stdout)
    assert report["error"] is None
    assert ended.returncode == (0 if report["passed"] else 1), report["summary"]
    return report


def assert_agrees_with_the_ledger(report: dict[str, Any], owed: int) -> None:
    for run in report["runs"]:
        paid = int(run["output"].split("ledger: ")[1].split()[0])
        assert (run["verdict"] == "paid_twice") == (paid > owed), run
        # A payment that a bank sent back is not the client's loss.
        if run["family"] != "fate":
            assert (run["verdict"] in ("lost", "gave_up")) == (paid < owed), run


def test_every_client_is_listed() -> None:
    files = [*hazards.HERE.glob("sound_*.py"), *hazards.HERE.glob("flawed_*.py")]
    assert {it.stem for it in files} == SOUND.keys() | FLAWED.keys()


@pytest.mark.parametrize("client", FLAWED)
def test_the_ledger_shows_each_flaw(client: str, url: str, tmp_path: Path) -> None:
    hazard, bills, verdict, _ = FLAWED[client]
    trial = hazards.Trial(url, client, tmp_path, lag=60)
    hazards.ALL[hazard](trial)
    assert trial.cents_paid() == bills * BILL
    if verdict == "check_failed":
        assert trial.run("check") == 1


@pytest.mark.parametrize("client", SOUND)
def test_the_ledger_clears_each_sound_client(client: str, url: str, tmp_path: Path) -> None:
    def bills_paid(hazard: str) -> float:
        (tmp_path / hazard).mkdir()
        trial = hazards.Trial(url, client, tmp_path / hazard, SHORT_LAG)
        hazards.ALL[hazard](trial)
        assert not has_books(client) or trial.run("check") == 0
        return trial.cents_paid() / BILL

    names = [it for it in hazards.ALL if has_books(client) or not it.startswith("fate")]
    with ThreadPoolExecutor(4) as pool:
        paid = dict(zip(names, pool.map(bills_paid, names), strict=True))
    owed = dict.fromkeys(names, SOUND[client])
    if "parks" in client:
        # Under these the first payment never runs, and the bill is left to a person.
        owed |= dict.fromkeys(["second_replacement", "crowd_unpaid", "twins_replacement"], 0)
    assert paid == owed


@pytest.mark.parametrize("client", FLAWED)
def test_the_drill_catches_each_flaw_and_names_it(client: str) -> None:
    hazard, _, verdict, cause = FLAWED[client]
    family = hazard.split("_")[0]
    report = drill(client, "--case", family, "--lag", "60" if family == "lag" else "0.3")
    failed = [it for it in report["runs"] if not it["passed"]]
    assert {(it["family"], it["verdict"]) for it in failed} == {(family, verdict)}
    named = [it for it in report["causes"] if cause in it["cause"]]
    assert [ADVICE[cause] in it["fix"] for it in named] == [True], report["causes"]
    assert_agrees_with_the_ledger(report, BILL)


@pytest.mark.parametrize("client", SOUND)
def test_the_drill_passes_each_sound_client(client: str) -> None:
    # Leaving a bill to a person is giving up, which --strict is there to refuse.
    strictness = [] if "parks" in client else ["--strict"]
    options = ["--lag", str(SHORT_LAG), "--patience", "1", "--expect", str(SOUND[client])]
    report = drill(client, *options, *strictness)
    assert report["passed"], [it for it in report["runs"] if not it["passed"]][:1]
    assert_agrees_with_the_ledger(report, SOUND[client] * BILL)
