"""The pytest fixtures. Nothing starts until a test asks for one.

pytest loads this file into every suite of an environment, so it uses nothing that pytest 6 lacks.
"""

from __future__ import annotations

from collections.abc import Iterator

import pytest

from .business import Business
from .server import Server

# Of the tests that are running.
BUSINESSES: dict[pytest.Item, Business] = {}


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "playmoney(ignore=[CODES], unfired_faults=False, wait=30, verify=True): "
        "what the playmoney fixture lets pass at the end of a test",
    )


@pytest.fixture(scope="session")
def playmoney_server() -> Iterator[Server]:
    """One server for each worker, or the shared one that PLAYMONEY_URL names."""
    server = Server()
    yield server
    server.close()


@pytest.fixture(scope="session")
def playmoney_template() -> Business | None:
    """Override this to prepare a business once. Each test then gets a fork of it."""
    return None


@pytest.fixture
def playmoney(
    request: pytest.FixtureRequest, playmoney_server: Server, playmoney_template: Business | None
) -> Iterator[Business]:
    """The test's own business. The test fails if its audit does, or a fault did not happen."""
    business = playmoney_template.fork() if playmoney_template else Business(playmoney_server)
    BUSINESSES[request.node] = business
    failures_before = request.session.testsfailed
    yield business
    del BUSINESSES[request.node]
    # One whose test failed stays, for a look at a shared server's dashboard.
    if request.session.testsfailed == failures_before:
        business.delete()


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Runs once the test has passed. At teardown, a problem would be an error beside a pass."""
    farthest_first = reversed(list(item.iter_markers("playmoney")))
    options = {name: it for marker in farthest_first for name, it in marker.kwargs.items()}
    business = BUSINESSES.get(item)
    if business and options.pop("verify", True) and (problems := business.problems(**options)):
        pytest.fail(problems, pytrace=False)
