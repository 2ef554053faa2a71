"""Checks answers against the Node SDK's types, by compiling each as a literal of its type.

The Python SDK's types cannot tell a field that may be null from one that may be absent.
"""

import json
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

NODE_MODULES = Path(__file__).parent / "node_modules"
OPEN_ENUMS = "export type OtherString = string & Record<never, never>;"
OPTIONS = "--ignoreConfig --noEmit --strict --skipLibCheck --module preserve --pretty false"
UNUSUAL_NAMES = {"item": "LineItem", "checkout.session": "Checkout.Session"}


def type_of(answer: dict[str, Any]) -> str:
    if "error" in answer:
        return "{error: Stripe.PaymentIntent.LastPaymentError}"
    kind = answer["object"]
    if kind in ("list", "search_result"):
        items = " | ".join(sorted({type_of(it) for it in answer["data"]})) or "never"
        return f"Stripe.{'ApiList' if kind == 'list' else 'ApiSearchResult'}<{items}>"
    if kind == "event":
        return f"Stripe.{_capitalized(answer['type'])}Event"
    name = UNUSUAL_NAMES.get(kind, _capitalized(kind))
    return f"Stripe.{'Deleted' if answer.get('deleted') else ''}{name}"


def _capitalized(words: str) -> str:
    return "".join(it.capitalize() for it in re.split("[._]", words))


def _literal(answer: dict[str, Any]) -> str:
    if answer.get("object") == "event" and (before := answer["data"].get("previous_attributes")):
        # It names every field that changed, so here null also stands for one that was absent.
        values = {name: it for name, it in before.items() if it is not None}
        answer = answer | {"data": answer["data"] | {"previous_attributes": values}}
    # The SDK turns these texts into objects.
    return re.sub(r'(_decimal": )("[\d.]+")', r"\1Stripe.Decimal.from(\2)", json.dumps(answer))


def _copy_sdk(folder: Path) -> None:
    """The SDK lets an enum have any other text too. In the copy it may not."""
    shutil.copytree(
        NODE_MODULES / "stripe/esm", folder, ignore=shutil.ignore_patterns("*.js", "*.map")
    )
    shared = folder / "shared.d.ts"
    text = shared.read_text()
    assert OPEN_ENUMS in text
    shared.write_text(text.replace(OPEN_ENUMS, "export type OtherString = never;"))


def mismatches(answers: Iterable[tuple[str, dict[str, Any]]], scratch: Path) -> dict[str, str]:
    """The compiler's complaints, each with the label of the first answer that drew it."""
    _copy_sdk(scratch / "sdk")
    labels, lines = [""], ['import Stripe from "./sdk/stripe.esm.node.js";']
    for label, answer in answers:
        labels.append(label)
        lines.append(f"const answer{len(lines)}: {type_of(answer)} = {_literal(answer)};")
    (scratch / "answers.ts").write_text("\n".join(lines))
    command = [str(NODE_MODULES / ".bin/tsc"), *OPTIONS.split(), "answers.ts"]
    ended = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)

    found: dict[str, str] = {}
    for line, column, words in re.findall(
        r"^answers\.ts\((\d+),(\d+)\): error (.*(?:\n .*)*)", ended.stdout, re.MULTILINE
    ):
        field = lines[int(line) - 1][int(column) - 1 :].split(":")[0].rstrip("0123456789")
        # The last line is the most exact, and the literal that it quotes is mostly ids.
        complaint = re.sub(r"'\{.*\}'", "'{…}'", words.splitlines()[-1].strip())
        found.setdefault(f"{field}: {complaint}", labels[int(line) - 1])
    assert bool(found) == bool(ended.returncode), ended.stdout + ended.stderr
    return found
