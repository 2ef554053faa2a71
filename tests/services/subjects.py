"""How each program in this folder, and the example shop, is started."""

import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
PYTHON = f"{shlex.quote(sys.executable)} -S"

BUYERS = {
    "flawed_key_from_the_form": "fills_in_the_form",
    "flawed_two_schedulers": "polls",
    "flawed_worker_claims_nothing": "polls",
    "sound_checkout": "checks_out",
    "sound_holds_the_page_open": "waits_for_the_receipt",
    "sound_queue_in_the_process": "polls",
}
WITH_A_WORKER = ("flawed_worker_claims_nothing", "sound_outbox")


@dataclass(frozen=True)
class Subject:
    """Shell commands, to run in `folder`. A command client is a buyer with no service."""

    buyer: str
    services: tuple[str, ...] = ()
    books: str = ""
    # The books once the order's one payment has completed.
    right_books: str = r"order \d+: completed, payment_\w+, receipts 1, credited 12500"
    folder: Path = HERE


def named(name: str) -> Subject:
    """`name` is a file without its ending, or `shop/` and one of the example shop's."""
    place, _, file = name.rpartition("/")
    if file.startswith("command_"):
        return Subject(f"{PYTHON} {file}.py")
    buyer = f"sh buyers/{BUYERS.get(file, 'clicks')}.sh"
    if place == "node":
        return Subject(buyer, (f"node {name}.js",), "node node/books.js")
    if place == "shop":
        return Subject(
            buyer="""sh -c 'curl -fsS -X POST "$PLAYMONEY_SERVICE_URL/orders/7/pay"'""",
            services=(f"python3 {file}.py",),
            books="python3 print_orders.py",
            right_books="order 7: completed\nseller contact_example: 12500 cents credited",
            folder=HERE.parent.parent / "examples/shop",
        )
    web = f"{PYTHON} {file}.py"
    services = (web, f"{web} worker") if file in WITH_A_WORKER else (web,)
    return Subject(buyer, services, f"{PYTHON} store.py")
