"""Follows guides as a reader would: each in an empty folder, in one shell.

- A block that follows "Save this as `NAME`:" or "Replace `NAME` with this:" is saved.
- In a `console` block, a command follows `$ `, and the other lines show its output.
- In an `sh` block, the lines that start with `# ` show the output.
- A block that follows `<!-- not run: WHY -->` is left out.

A command must print what is shown, in that order, where `…` stands for anything. It must exit 0,
unless the page shows a drill's `Failed:` or an error of curl's.
"""

import contextlib
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
PAGES = [
    "README.md",
    "docs/services.md",
    "docs/testing-your-client.md",
    "docs/other-providers.md",
    "docs/demo.md",
]
DEFAULT_ADDRESS = "127.0.0.1:7529"
SECONDS_FOR_A_PAGE = 600

BLOCK = re.compile(r"^([^\n]*)\n+```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:Save this as `([\w.]+)`|Replace `([\w.]+)` with this):$")
# An ellipsis, and what differs in each run: a shortened key, and the time taken.
ANYTHING = re.compile(r"key [0-9a-f]{8}…\S+|in \d+\.\d+ ?s|…")


class Mismatch(Exception):
    """The page and the product disagree."""


@dataclass
class Command:
    text: str
    shown: str = ""

    def expected_status(self) -> int:
        if error := re.search(r"curl: \((\d+)\)", self.text + self.shown):
            return int(error[1])
        return 1 if re.search("^Failed: ", self.shown, re.MULTILINE) else 0

    def check(self, status: int, printed: str) -> None:
        def mismatch(what: str) -> Mismatch:
            return Mismatch(f"$ {self.text}{printed}\nThat command {what}.")

        if status != self.expected_status():
            raise mismatch(f"exited {status}, and not {self.expected_status()}")
        rest = " ".join(printed.split())
        for piece in ANYTHING.split(self.shown):
            if wanted := " ".join(piece.split()):
                _, found, rest = rest.partition(wanted)
                if not found:
                    raise mismatch(f"did not print `{wanted}`")


def is_whole(command: str) -> bool:
    parsed = subprocess.run(["bash", "-n", "-c", command], capture_output=True)
    return parsed.returncode == 0 and not command.endswith("\\\n")


def commands_of_block(language: str, block: str) -> list[Command]:
    commands: list[Command] = []
    is_continued = False
    for line in block.splitlines(keepends=True):
        if is_continued:
            commands[-1].text += line
        elif line.startswith("$ ") if language == "console" else not line.startswith("# "):
            commands.append(Command(line.removeprefix("$ ")))
        else:
            commands[-1].shown += line.removeprefix("# ")
            continue
        is_continued = not is_whole(commands[-1].text)
    return commands


def commands_of_page(text: str, languages: list[str]) -> Iterator[Command]:
    for lead, language, block in BLOCK.findall(text):
        if name := FILE_NAME.search(lead):
            yield Command(f"cat >{name[1] or name[2]} <<'END_OF_FILE'\n{block}END_OF_FILE\n")
        elif language in languages and not lead.startswith("<!-- not run: "):
            yield from commands_of_block(language, block)


def script(commands: list[Command], records: Path, address: str) -> str:
    """Records each command's output and status, and stops at the first wrong status."""
    lines = []
    for number, command in enumerate(commands):
        record = shlex.quote(str(records / str(number)))
        run = f"{{ {command.text}}} >{record}.output 2>&1"
        if command.text.startswith("playmoney serve"):
            # A reader gives the server a terminal of its own, and waits until it listens.
            is_up = f"grep -qs 'listening on' {record}.output"
            lines.append(f"PLAYMONEY_LISTEN={address} eval {shlex.quote(run)} &")
            lines.append(f"until {is_up} || ! kill -0 $!; do sleep 0.05; done")
            lines.append(f"export PLAYMONEY_URL=http://{address}")
            run = is_up
        lines.append(f"{run}; status=$?; echo $status >{record}.status")
        lines.append(f"[ $status = {command.expected_status()} ] || exit")
    return "\n".join(lines)


def run_in_shell(text: str, folder: Path) -> None:
    variables = {
        name: value
        for name, value in os.environ.items()
        if name == "PLAYMONEY_BIN" or not name.startswith("PLAYMONEY_")
    }
    shell = subprocess.Popen(
        ["bash", "-c", text],
        cwd=folder,
        env={**variables, "no_proxy": "*"},
        stdin=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            shell.wait(SECONDS_FOR_A_PAGE)
    finally:
        # The group has the page's server too. A drill that is killed ends what it started.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
        shell.wait()


def free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def follow(page: Path, records: Path) -> None:
    folder = records / "folder"
    folder.mkdir()
    languages = ["console", "sh"]
    if page.name == "README.md":
        # Its reader has a checkout. Its `sh` blocks are cargo's, and the tour that the suite runs.
        shutil.copytree(TOP / "examples/shop", folder / "examples/shop")
        languages = ["console"]

    address = free_address()
    commands = list(commands_of_page(page.read_text().replace(DEFAULT_ADDRESS, address), languages))
    if not commands:
        raise Mismatch("It has no command.")
    run_in_shell(script(commands, records, address), folder)
    for number, command in enumerate(commands):
        output, status = records / f"{number}.output", records / f"{number}.status"
        printed = output.read_text() if output.exists() else ""
        if not status.exists():
            raise Mismatch(f"$ {command.text}{printed}\nThat command did not end.")
        command.check(int(status.read_text()), printed)


def main() -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    status = 0
    for page in sys.argv[1:] or PAGES:
        started = time.monotonic()
        try:
            with tempfile.TemporaryDirectory() as records:
                follow(TOP / page, Path(records))
            print(f"{page} passed in {time.monotonic() - started:.0f} s", flush=True)
        except Mismatch as mismatch:
            print(f"{page} failed:\n{mismatch}", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
