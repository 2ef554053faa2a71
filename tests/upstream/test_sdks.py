"""Published SDKs, unmodified, drilled through the relay. Every server here is on loopback."""

import json
import os
import ssl
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
import stand_in

HERE = Path(__file__).parent
STRIPE_CLIENTS = {
    "python": [sys.executable, "stripe_client.py"],
    "node": ["node", "dist/stripe-client.js"],
}
SQUARE = [sys.executable, "square_client.py"]
ADYEN = [sys.executable, "adyen_client.py"]
DROP = ["--case", "after_commit:drop"]


def serve(*command: str) -> Iterator[str]:
    with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        server.kill()


@pytest.fixture(scope="module")
def stateful_mock() -> Iterator[str]:
    yield from serve("node", "dist/stateful-mock.js")


@pytest.fixture
def localstripe() -> Iterator[str]:
    yield from serve(sys.executable, "localstripe_server.py")


@pytest.fixture(scope="module")
def provider() -> Iterator[str]:
    with stand_in.serving() as port:
        yield f"http://127.0.0.1:{port}"


def drill(upstream: str, options: list[str], client: list[str], status: int) -> dict[str, Any]:
    command = [os.environ["PLAYMONEY_BIN"], "drill", "--quick", "--json", "--jobs", "2"]
    command += ["--timeout", "90", "--upstream", upstream, *options, "--", *client]
    ended = subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False)
    assert ended.returncode == status, ended.stdout + ended.stderr
    return json.loads(ended.stdout)


def causes(report: dict[str, Any]) -> set[str]:
    return {it["cause"] for it in report["runs"] if it["verdict"] == "paid_twice"}


@pytest.mark.parametrize("language", STRIPE_CLIENTS)
def test_stripes_own_retries_are_safe(stateful_mock: str, language: str) -> None:
    report = drill(stateful_mock, [], [*STRIPE_CLIENTS[language], "sdk"], 0)
    assert [it["verdict"] for it in report["runs"]] == ["safe"] * 9


@pytest.mark.parametrize("language", STRIPE_CLIENTS)
def test_a_loop_around_stripes_sdk_pays_twice(stateful_mock: str, language: str) -> None:
    report = drill(stateful_mock, [], [*STRIPE_CLIENTS[language], "loop"], 1)
    assert causes(report) == {"another key on a retry", "another key after a 500"}


def test_an_upstream_that_ignores_keys_gets_the_blame(localstripe: str) -> None:
    client = [*STRIPE_CLIENTS["python"], "sdk", "customer"]
    assert causes(drill(localstripe, DROP, client, 1)) == {"the upstream ignored the key"}


def test_squares_key_is_found_in_the_body_and_its_id_in_a_gzipped_answer(provider: str) -> None:
    drill(provider, DROP, [*SQUARE, "same"], 0)
    report = drill(provider, DROP, [*SQUARE, "new"], 1)
    assert causes(report) == {"another key on a retry"}


def test_adyen_is_recognised_and_its_card_reaches_no_report(provider: str) -> None:
    assert drill(provider, DROP, [*ADYEN, "same"], 0)["upstream"] == "Adyen"
    report = drill(provider, DROP, [*ADYEN, "none"], 1)
    assert causes(report) == {"no key"}
    assert "4111111111111111" in Path(report["log"]).read_text()
    assert "4111111111111111" not in json.dumps(report)


def test_gocardless_sdk_takes_our_500_for_its_own(provider: str) -> None:
    report = drill(provider, [], [sys.executable, "gocardless_client.py"], 1)
    assert report["upstream"] == "GoCardless"
    assert causes(report) == {"another key after a 500"}


def test_an_https_upstream_needs_its_private_authority(tmp_path: Path) -> None:
    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    leaf = "-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost"
    for arguments in (
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        f"-subj /CN=localhost -keyout leaf.key -out leaf.pem -CA ca.pem -CAkey ca.key {leaf}",
    ):
        subprocess.run(["openssl", *new.split(), *arguments.split()], cwd=tmp_path, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "leaf.pem", tmp_path / "leaf.key")
    with stand_in.serving(tls) as port:
        url, options = f"https://localhost:{port}/base", DROP
        assert "--upstream-ca" in drill(url, options, [*SQUARE, "same"], 2)["error"]
        drill(url, [*options, "--upstream-ca", str(tmp_path / "ca.pem")], [*SQUARE, "same"], 0)
