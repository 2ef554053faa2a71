"""The installed pytest plugin, run on small suites of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playmoney import Business, Server

pytest_plugins = ["pytester"]

EXAMPLES = Path(os.environ["PLAYMONEY_SOURCE"]) / "examples/python"
PAYS_TWICE = """
def test_pays(playmoney, monkeypatch):
    monkeypatch.syspath_prepend({examples!r})
    import wrong_client
    business = {business}
    monkeypatch.setenv("PLAYMONEY_URL", business.url)
    monkeypatch.setenv("PLAYMONEY_TOKEN", business.token)
    business.fault("POST /v1/payments", "after_commit", "drop")
    wrong_client.pay()
"""
NEVER_FIRES = """
def test_waits(playmoney):
    playmoney.fault("POST /v1/payments", "after_commit", "drop")
"""


def pays_twice(business: str = "playmoney") -> str:
    return PAYS_TWICE.format(examples=str(EXAMPLES), business=business)


def run(pytester: pytest.Pytester, *tests: str) -> pytest.RunResult:
    pytester.makepyfile("import pytest\n" + "".join(tests))
    return pytester.runpytest_subprocess("--strict-markers")


@pytest.mark.parametrize("business", ["playmoney", "playmoney.fork()"])
def test_paying_twice_fails_a_test_with_its_timeline(
    pytester: pytest.Pytester, business: str
) -> None:
    result = run(pytester, pays_twice(business))
    result.assert_outcomes(failed=1)
    lines = [
        "paid_twice: *",
        "Timeline:",
        "*POST /v1/payments*executed  no answer  after_commit:drop",
    ]
    result.stdout.fnmatch_lines(lines)


def test_a_fault_that_never_fired_fails_a_test_and_no_call_at_all_does_not(
    pytester: pytest.Pytester,
) -> None:
    result = run(pytester, NEVER_FIRES, "def test_idle(playmoney): pass\n")
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(["The drop on POST /v1/payments never fired."])


def test_the_marker_relaxes_each_check(pytester: pytest.Pytester) -> None:
    mark = "\n@pytest.mark.playmoney({})".format
    tests = [mark("ignore=['paid_twice']"), pays_twice(), mark("unfired_faults=True"), NEVER_FIRES]
    tests += [mark("verify=False"), NEVER_FIRES.replace("test_waits", "test_anything")]
    run(pytester, *tests).assert_outcomes(passed=3)


def test_each_test_gets_its_own_fork_of_a_template(pytester: pytest.Pytester) -> None:
    suite = """
from playmoney import Business

@pytest.fixture(scope="session")
def playmoney_template(playmoney_server):
    business = Business(playmoney_server)
    business.load_fixture({"contacts": {"acme": {"name": "Acme"}}})
    return business

@pytest.mark.parametrize("time", [1, 2])
def test_archives(playmoney, time):
    playmoney.call("POST", "/v1/contacts/contact_acme/archive")
"""
    run(pytester, suite).assert_outcomes(passed=2)


def test_a_deleted_fork_is_forgotten_by_its_original(playmoney: Business) -> None:
    deleted, kept = playmoney.fork(), playmoney.fork()
    deleted.delete()
    assert playmoney.forks == [kept]


def test_a_query_takes_a_bool(playmoney: Business) -> None:
    assert playmoney.get("/v1/invoices", overdue=True)["data"] == []


def test_a_shared_server_is_used_and_a_failed_tests_business_stays_on_it(
    pytester: pytest.Pytester, playmoney_server: Server, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PLAYMONEY_URL", playmoney_server.url)
    run(pytester, NEVER_FIRES, "    open('token', 'w').write(playmoney.token)").assert_outcomes(
        failed=1
    )
    assert len(Business(playmoney_server, (pytester.path / "token").read_text()).faults()) == 1


STARTERS = {
    "python": [
        sys.executable,
        "-c",
        "import playmoney; s = playmoney.Server(); print(s.url, flush=True); input()",
    ],
    "node": [
        "node",
        "-e",
        "require('playmoney').Business.open().then(it => console.log(it.url));"
        "process.stdin.resume()",
    ],
}


@pytest.mark.parametrize("language", STARTERS)
def test_the_server_does_not_outlive_a_killed_runner(language: str) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen(STARTERS[language], stdin=pipe, stdout=pipe, text=True) as runner:
        port = int(runner.stdout.readline().rsplit(":", 1)[1])
        with socket.create_connection(("127.0.0.1", port)):
            runner.kill()
    with pytest.raises(ConnectionError):
        for _ in range(600):
            socket.create_connection(("127.0.0.1", port)).close()
            time.sleep(0.1)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_the_npm_command_passes_a_signal_on(stop: signal.Signals) -> None:
    command = ["node_modules/.bin/playmoney", "--listen", "127.0.0.1:0", "--database", "memory"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as launcher:
        launcher.stdout.readline()
        launcher.send_signal(stop)
        # Only the server's own orderly stop is a 0.
        assert launcher.wait(60) == 0


def test_an_unsupported_platform_is_named() -> None:
    script = (
        "Object.defineProperty(process, 'arch', {value: 's390x'}); require('playmoney/dist/cli.js')"
    )
    ended = subprocess.run(["node", "-e", script], capture_output=True, text=True, check=False)
    assert ended.returncode == 2
    assert "has no binary for linux on s390x" in ended.stderr
