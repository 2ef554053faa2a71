"""Sends the receiver each kind of bad webhook, from a playmoney server of its own."""

import json
import os
import subprocess
import threading
import unittest
import uuid
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from receiver import Receiver, Store
from standardwebhooks import Webhook


class ReceiverTest(unittest.TestCase):
    def setUp(self) -> None:
        binary = os.environ.get("PLAYMONEY_BIN", "playmoney")
        command = [binary, "serve", "--database", "memory", "--listen", "127.0.0.1:0", "--quiet"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.url = server.stdout.readline().split()[-1]

        self.store = Store(":memory:")
        receiver = Receiver(0, self.store)
        self.addCleanup(receiver.server_close)
        url = f"http://127.0.0.1:{receiver.server_port}/"
        endpoint = {"url": url, "events": ["payment.*", "transaction.*"]}
        receiver.verifier = Webhook(self.call("/v1/webhook-endpoints", endpoint)["secret"])
        threading.Thread(target=receiver.serve_forever).start()
        self.addCleanup(receiver.shutdown)

    def call(self, path: str, body: object = None, *, keyed: bool = False) -> dict[str, Any]:
        headers = {"Authorization": "Bearer receiver-test", "Content-Type": "application/json"}
        if keyed:
            headers["Idempotency-Key"] = str(uuid.uuid4())
        data = None if body is None else json.dumps(body).encode()
        with build_opener(ProxyHandler({})).open(Request(self.url + path, data, headers)) as answer:
            return json.load(answer)

    def verdicts(self) -> list[str]:
        """Lets everything settle, and gives the answer to each delivery, in event order."""
        self.call("/_sandbox/clock/advance", {"untilSettled": True})
        deliveries = reversed(self.call("/v1/webhook-deliveries")["data"])
        return [attempt["response"] for it in deliveries for attempt in it["attempts"]]

    def assert_survives(self, event: str, action: str, verdicts: list[str]) -> None:
        self.call("/_sandbox/faults", {"event": event, "action": action})
        account = {"routingNumber": "110000000", "accountNumber": "000123456789"}
        contact = self.call("/v1/contacts", {"name": "Acme", "bankAccount": account})
        payment = self.call("/v1/payments", {"contactId": contact["id"], "amount": 500}, keyed=True)
        self.assertEqual(self.verdicts(), verdicts)
        self.assertEqual(self.store.status(payment["id"]), "completed")

    def test_a_forged_event_is_rejected_and_does_not_shadow_the_real_one(self) -> None:
        self.assert_survives("payment.created", "forge", ["rejected"] + ["applied"] * 3)

    def test_a_duplicate_is_applied_once(self) -> None:
        self.assert_survives("payment.completed", "duplicate", ["applied"] * 3 + ["duplicate"])

    def test_a_stale_event_does_not_undo_a_newer_one(self) -> None:
        self.assert_survives("payment.processing", "reorder", ["applied", "stale", "applied"])

    def test_pennys_events_are_filed_under_their_own_ids(self) -> None:
        account = self.call("/accounts")["data"][0]["account_id"]
        credit = {"account_id": account, "amount": "5.00", "direction": "credit"}
        transaction = self.call("/transaction/payment", credit)
        self.assertEqual(self.verdicts(), ["applied"])
        self.assertEqual(self.store.status(transaction["transaction_id"]), "pending")
