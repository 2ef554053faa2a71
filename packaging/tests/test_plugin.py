"""The installed pytest plugin, run on small suites of its own."""

import os
import shutil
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
FORGES = """
import http.server, threading, time

class Receiver(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(0.3)
        self.send_response(self.server.statuses.pop(0))
        self.end_headers()

@pytest.fixture
def port():
    with http.server.HTTPServer(("127.0.0.1", 0), Receiver, bind_and_activate=False) as server:
        server.server_bind()
        server.statuses = {statuses}
        if server.statuses:
            server.server_activate()
            threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port

def test_forges(playmoney, port):
    endpoint = dict(url=f"http://127.0.0.1:{{port}}", events=["contact.created"])
    playmoney.call("POST", "/v1/webhook-endpoints", endpoint)
    playmoney.webhook_fault("contact.created", "forge")
    playmoney.call("POST", "/v1/contacts", dict(name="Acme"))
"""
DEPOSITS = """
import contextlib, urllib.request
from playmoney import Business

def deposit(business, key):
    headers = {"Authorization": f"Bearer {business.token}", "Idempotency-Key": key}
    url = business.url + "/v1/balance/deposits"
    with contextlib.suppress(OSError):
        urllib.request.urlopen(urllib.request.Request(url, b'{"amount": 1}', headers))
"""
NO_CALL = "\npytestmark = pytest.mark.playmoney(ignore=['nothing_checked'])\n"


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


def test_a_fault_that_never_fired_fails_a_test(pytester: pytest.Pytester) -> None:
    result = run(pytester, NO_CALL, NEVER_FIRES)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["The drop on POST /v1/payments never fired."])


@pytest.mark.parametrize(
    ("statuses", "line"),
    [
        ([200, 200], "forged_webhook_accepted: *"),
        ([], "The forge on contact.created reached no receiver*refused*"),
        ([401, 200], "*1 passed*"),
    ],
)
def test_a_forgery_must_be_refused_by_a_receiver_however_slow(
    pytester: pytest.Pytester, statuses: list[int], line: str
) -> None:
    run(pytester, FORGES.format(statuses=statuses)).stdout.fnmatch_lines([line])


def test_a_request_that_is_still_held_is_judged_by_what_it_then_does(
    pytester: pytest.Pytester,
) -> None:
    suite = """
def test_gives_up(playmoney):
    playmoney.fault("POST /v1/balance/deposits", "before_reserve", "hold", hangUp=True)
    deposit(playmoney, "first")
    deposit(playmoney, "second")
"""
    run(pytester, DEPOSITS, suite).stdout.fnmatch_lines(["paid_twice: *"])


def test_a_client_with_another_token_fails_a_test_and_one_with_a_forks_does_not(
    pytester: pytest.Pytester,
) -> None:
    suite = """
def test_another(playmoney):
    deposit(Business(playmoney.server), "first")

def test_fork(playmoney):
    deposit(playmoney.fork(), "first")
"""
    result = run(pytester, DEPOSITS, suite)
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(["*test_another*", "nothing_checked: *another token*"])


def test_markers_relax_each_check_and_add_up(pytester: pytest.Pytester) -> None:
    mark = "\n@pytest.mark.playmoney({})".format
    tests = [mark("ignore=['paid_twice']"), pays_twice(), mark("unfired_faults=True"), NEVER_FIRES]
    tests += [mark("verify=False"), NEVER_FIRES.replace("test_waits", "test_anything")]
    run(pytester, NO_CALL, *tests).assert_outcomes(passed=3)


def test_under_pytest_6_other_tests_run_and_the_fixture_works(tmp_path: Path) -> None:
    pins = Path(__file__).with_name("pytest-6.txt")
    install = ["install", "--quiet", "--target", str(tmp_path / "old"), "-r", str(pins)]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    (tmp_path / "test_old.py").write_text(pays_twice() + "def test_other(): pass")
    command = [sys.executable, "-m", "pytest", "-p", "no:xdist", "-p", "no:xdist.looponfail"]
    variables = {**os.environ, "PYTHONPATH": str(tmp_path / "old")}
    ended = subprocess.run(
        [*command, "test_old.py"], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    for words in ("pytest-6.", "paid_twice: ", "1 failed, 1 passed"):
        assert words in ended.stdout, ended.stdout + ended.stderr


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
    run(pytester, NO_CALL, suite).assert_outcomes(passed=2)


@pytest.mark.playmoney(ignore=["nothing_checked"])
def test_a_deleted_fork_is_forgotten_by_its_original(playmoney: Business) -> None:
    deleted, kept = playmoney.fork(), playmoney.fork()
    deleted.delete()
    assert playmoney.forks == [kept]


@pytest.mark.playmoney(ignore=["nothing_checked"])
def test_a_query_takes_a_bool(playmoney: Business) -> None:
    assert playmoney.get("/v1/invoices", overdue=True)["data"] == []


def test_a_loop_around_stripes_client_fails_a_test_and_its_own_retry_does_not(
    pytester: pytest.Pytester,
) -> None:
    suite = """
import stripe
stripe.enable_telemetry = False
ORDER = dict(amount=2000, currency="usd", payment_method="pm_card_visa", confirm=True)

def test_own_retry(playmoney):
    playmoney.fault("POST /v1/payment_intents", "after_commit", "drop")
    intent = playmoney.stripe().v1.payment_intents.create(ORDER)
    assert [it["id"] for it in playmoney.get("/v1/payment_intents")["data"]] == [intent.id]

def test_loop(playmoney):
    playmoney.fault("POST /v1/payment_intents", "after_commit", "drop")
    intents = playmoney.stripe(max_network_retries=0).v1.payment_intents
    with pytest.raises(stripe.APIConnectionError):
        intents.create(ORDER)
    intents.create(ORDER)
"""
    result = run(pytester, suite)
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(["*test_loop*", "paid_twice: *"])


def test_a_forks_stripe_client_has_its_own_copy_of_the_customers(
    playmoney: Business, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("stripe.enable_telemetry", False)
    customer = playmoney.stripe().v1.customers.create({"name": "Ada"})
    playmoney.fork().stripe().v1.customers.update(customer.id, {"name": "Grace"})
    assert playmoney.stripe().v1.customers.retrieve(customer.id).name == "Ada"


@pytest.mark.playmoney(ignore=["nothing_checked"])
def test_without_stripes_sdk_there_is_a_key_and_an_error_that_says_what_to_install(
    playmoney: Business, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setitem(sys.modules, "stripe", None)
    with pytest.raises(ImportError, match="pip install 'stripe"):
        playmoney.stripe()
    assert playmoney.stripe_key().startswith("sk_test_")


def test_without_stripes_sdk_the_npm_helper_says_what_to_install(
    playmoney_server: Server, tmp_path: Path
) -> None:
    shutil.copytree("node_modules/playmoney", tmp_path / "node_modules/playmoney")
    script = "require('playmoney').Business.open().then(it => it.stripe())"
    variables = {**os.environ, "PLAYMONEY_URL": playmoney_server.url, "NODE_PATH": ""}
    ended = subprocess.run(
        ["node", "-e", script], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert "Error: playmoney.stripe() needs Stripe's SDK: npm install" in ended.stderr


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


@pytest.mark.parametrize("by", ["link", "script"])
def test_the_npm_command_runs_once_if_playmoney_bin_leads_back_to_it(
    by: str, tmp_path: Path
) -> None:
    launcher = Path("node_modules/.bin/playmoney").absolute()
    # It ends a chain of launchers at its second turn, so that a failure leaves none running.
    counter = tmp_path / "count.cjs"
    counter.write_text("if ((process.env.TURNS += '.').length > 2) process.exit(9);")
    script = tmp_path / "script"
    script.write_text(f'#!/bin/sh\nexec "{launcher}" "$@" --help\n')
    script.chmod(0o755)
    variables = {**os.environ, "TURNS": "", "NODE_OPTIONS": f"--require {counter}"}
    variables["PLAYMONEY_BIN"] = str(launcher if by == "link" else script)
    assert subprocess.check_output([launcher, "--version"], env=variables).startswith(b"playmoney ")


def test_an_unsupported_platform_is_named() -> None:
    script = (
        "Object.defineProperty(process, 'arch', {value: 's390x'}); require('playmoney/dist/cli.js')"
    )
    ended = subprocess.run(["node", "-e", script], capture_output=True, text=True, check=False)
    assert ended.returncode == 2
    assert "has no binary for linux on s390x" in ended.stderr
