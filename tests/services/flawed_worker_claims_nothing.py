"""Its worker, a process of its own, pays the queued orders as if there were no other worker."""

import sys
import time
from sqlite3 import Connection

import cached_keys
import shop


def pay_queued(db: Connection) -> None:
    for order in shop.queued(db):
        time.sleep(shop.RACE_SECONDS)
        shop.charge(db, order, cached_keys.of(db, order))


if sys.argv[1:] == ["worker"]:
    shop.work(pay_queued)
else:
    shop.serve(shop.enqueue)
