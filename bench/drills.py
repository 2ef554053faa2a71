"""How long a drill takes, and how long its report is."""

import subprocess
import sys
import time
from pathlib import Path

from report import Table
from servers import PLAYMONEY, TOP

SECONDS, LINES = "A drill, s", "Lines printed"
ONE, FIVE, BUGGY = "one bill", "five bills", "five bills, one bug"
EXAMPLE, MENDED, FLAWED = "the example client", "the mended shop", "the shop's first finding"


def bills(count: str, kind: str) -> list[str]:
    return ["--strict", "--", sys.executable, str(TOP / "bench/pay_bills.py"), count, kind]


def shop(app: str) -> list[str]:
    options = ["--service", f"python3 {app}", "--webhook", "/hooks/payments"]
    options += ["--books", "python3 print_orders.py"]
    return [*options, "--", "sh", "-c", 'curl -fsS -X POST "$PLAYMONEY_SERVICE_URL/orders/7/pay"']


# Each with its folder, its arguments and its exit status.
DRILLS: dict[str, tuple[Path, list[str], int]] = {
    ONE: (TOP, bills("1", "sound"), 0),
    FIVE: (TOP, bills("5", "sound"), 0),
    BUGGY: (TOP, bills("5", "buggy"), 1),
    EXAMPLE: (TOP / "examples/python", ["--", "python3", "correct_client.py"], 0),
    MENDED: (TOP / "examples/shop", shop("mended_app.py"), 0),
    FLAWED: (TOP / "examples/shop", ["--fail-fast", *shop("app.py")], 1),
}


def run(rounds: int, _seconds: int) -> Table:
    table = Table("The drill")
    for name, (folder, arguments, status) in DRILLS.items():
        command = [PLAYMONEY, "drill", *arguments]
        for _ in range(rounds):
            started = time.perf_counter()
            ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            if ended.returncode != status:
                raise SystemExit(ended.stdout + ended.stderr)
            table.add(SECONDS, name, time.perf_counter() - started)
            table.add(LINES, name, len(ended.stdout.splitlines()))
    table.compare(SECONDS, FIVE, ONE, 4)
    for name, at_most in [(EXAMPLE, 20), (MENDED, 60), (FLAWED, 10)]:
        table.require(SECONDS, name, at_most)
    return table
