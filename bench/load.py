"""Load from wrk."""

import json
import random
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True)
class Traffic:
    paths: list[str]
    method: str = "POST"
    body: str = ""
    content_type: str = JSON
    key: str = "new"
    tokens: list[str] = field(default_factory=lambda: ["sk_test_bench"])


@dataclass(frozen=True)
class Result:
    answers: int
    seconds: float
    failures: int
    p50: float
    p99: float

    @property
    def rate(self) -> float:
        return self.answers / self.seconds


def send(port: int, traffic: Traffic, connections: int, seconds: int) -> Result:
    """Fails unless every answer was a success. Latencies are in milliseconds."""
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-H", f"Content-Type: {traffic.content_type}"]
    command += ["-s", str(Path(__file__).with_name("load.lua")), f"http://127.0.0.1:{port}", "--"]
    command += [traffic.method, traffic.body, traffic.key]
    command += [" ".join(traffic.tokens), " ".join(traffic.paths), str(random.getrandbits(48))]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    result = Result(**json.loads(output.splitlines()[-1]))
    if result.failures or not result.answers:
        raise SystemExit(f"{traffic.paths[0]} did not always succeed:\n{output}")
    return result
