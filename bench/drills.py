"""How long a deep drill takes, and how long its report is."""

import subprocess
import sys
import time

from report import Table
from servers import PLAYMONEY, TOP

SECONDS, LINES = "A deep drill with --jobs 8, s", "Lines printed"
ONE, FIVE, BUGGY = "one bill", "five bills", "five bills, one bug"


def run(rounds: int, _seconds: int) -> Table:
    table = Table("The deep drill")
    for name, bills, kind in [(ONE, "1", "sound"), (FIVE, "5", "sound"), (BUGGY, "5", "buggy")]:
        command = [PLAYMONEY, "drill", "--deep", "--strict", "--jobs", "8", "--"]
        command += [sys.executable, str(TOP / "bench/pay_bills.py"), bills, kind]
        for _ in range(rounds):
            started = time.perf_counter()
            ended = subprocess.run(command, capture_output=True, text=True, check=False)
            if ended.returncode != (kind == "buggy"):
                raise SystemExit(ended.stdout + ended.stderr)
            table.add(SECONDS, name, time.perf_counter() - started)
            table.add(LINES, name, len((ended.stdout + ended.stderr).splitlines()))
    table.compare(SECONDS, FIVE, ONE, 4)
    return table
