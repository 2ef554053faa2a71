"""Each instance has a scheduler, which pays the queued orders without claiming them."""

import threading
import time
from sqlite3 import Connection

import cached_keys
import shop


def pay_queued(db: Connection) -> None:
    for order in shop.queued(db):
        time.sleep(shop.RACE_SECONDS)
        shop.charge(db, order, cached_keys.of(db, order))


threading.Thread(target=shop.work, args=[pay_queued], daemon=True).start()
shop.serve(shop.enqueue)
