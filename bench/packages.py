"""From the wheel to a first verdict, and what the pytest plugin adds to a test."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from report import Table
from servers import TOP

TESTS = 300
SUITE = """
import pytest

pytestmark = pytest.mark.playmoney(ignore=["nothing_checked"])

@pytest.mark.parametrize("number", range({tests}))
def test_nothing(number{fixture}):
    pass
"""


def timed(*command: object, status: int = 0) -> float:
    started = time.perf_counter()
    ended = subprocess.run([str(it) for it in command], capture_output=True, text=True, check=False)
    if ended.returncode != status:
        raise SystemExit(ended.stdout + ended.stderr)
    return time.perf_counter() - started


def run(rounds: int, _seconds: int) -> Table:
    table = Table("The wheel")
    with tempfile.TemporaryDirectory() as scratch:
        # The build wants a Python with pip, and the benchmark's own has none.
        timed(sys.executable, "-m", "venv", f"{scratch}/build")
        path = f"PATH={scratch}/build/bin:{os.environ['PATH']}"
        timed("env", path, TOP / "packaging/build", scratch)
        [wheel] = Path(scratch).glob("*.whl")
        for number in range(rounds):
            scripts = Path(scratch, f"venv{number}", "bin")
            client = [scripts / "python", TOP / "examples/python/wrong_client.py"]
            took = timed(sys.executable, "-m", "venv", scripts.parent)
            took += timed(scripts / "pip", "install", "--no-index", wheel)
            took += timed(scripts / "playmoney", "drill", "--quick", "--", *client, status=1)
            table.add("A new environment, the install and a drill, s", "wheel", took)

            timed(scripts / "pip", "install", "-r", TOP / "examples/python/requirements.txt")
            suite, times = Path(scratch, "test_suite.py"), []
            for fixture in ("", ", playmoney"):
                suite.write_text(SUITE.format(tests=TESTS, fixture=fixture))
                times.append(timed(scripts / "pytest", "--rootdir", scratch, suite))
            table.add("The plugin, ms a test", "wheel", (times[1] - times[0]) * 1000 / TESTS)
    return table
