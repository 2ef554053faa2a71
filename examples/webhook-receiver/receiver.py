"""A webhook receiver that survives forged, duplicated and reordered events."""

import argparse
import os
import sqlite3
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

MAX_BODY_BYTES = 4 * 1024 * 1024

SCHEMA = """
CREATE TABLE IF NOT EXISTS events (id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS resources (id TEXT PRIMARY KEY, version INTEGER NOT NULL, status TEXT);
"""
KEEP_IF_NEWER = """
INSERT INTO resources VALUES (?, ?, ?)
ON CONFLICT (id) DO UPDATE SET version = excluded.version, status = excluded.status
WHERE excluded.version > resources.version
"""


class Store:
    """The newest known status of each resource."""

    def __init__(self, path: str) -> None:
        self._database = sqlite3.connect(path, check_same_thread=False)
        self._database.executescript(SCHEMA)
        self._lock = threading.Lock()

    def apply(self, event: dict[str, Any]) -> str:
        """Says what became of the event: applied, duplicate or stale."""
        data = event["data"]
        # Cleo calls it `id`; Penny, `transaction_id` or `card_id`.
        resource_id = data.get("id") or data[event["type"].split(".")[0] + "_id"]
        # One transaction, so that a crash cannot mark an event as seen and then lose it.
        with self._lock, self._database as database:
            seen = database.execute("INSERT OR IGNORE INTO events VALUES (?)", [event["id"]])
            if seen.rowcount == 0:
                return "duplicate"
            row = [resource_id, data["version"], data.get("status")]
            return "applied" if database.execute(KEEP_IF_NEWER, row).rowcount else "stale"

    def status(self, resource_id: str) -> str | None:
        with self._lock:
            query = "SELECT status FROM resources WHERE id = ?"
            row = self._database.execute(query, [resource_id]).fetchone()
        return row[0] if row else None


class Receiver(ThreadingHTTPServer):
    """Takes webhooks on loopback. Set `verifier` before it serves."""

    verifier: Webhook

    def __init__(self, port: int, store: Store) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.store = store


class Handler(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        try:
            length = int(self.headers.get("Content-Length", "0"))
            # Verify the bytes as they came: parsed and written again, they would differ.
            body = self.rfile.read(min(max(length, 0), MAX_BODY_BYTES))
            event = self.server.verifier.verify(body, dict(self.headers.items()))
        except (WebhookVerificationError, ValueError):
            self.answer(HTTPStatus.UNAUTHORIZED, "rejected")
        else:
            # A duplicate or a stale event gets a 200 too, or it would be sent again.
            self.answer(HTTPStatus.OK, self.server.store.apply(event))

    def answer(self, status: HTTPStatus, verdict: str) -> None:
        self.log_message("%s %s", verdict, self.headers.get("webhook-id"))
        self.send_response_only(status)
        self.end_headers()
        self.wfile.write(verdict.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", default=":memory:", help="a SQLite file to keep state in")
    arguments = parser.parse_args()
    secret = os.environ.get("WEBHOOK_SECRET") or parser.error("set WEBHOOK_SECRET")
    with Receiver(arguments.port, Store(arguments.database)) as receiver:
        receiver.verifier = Webhook(secret)
        receiver.serve_forever()


if __name__ == "__main__":
    main()
