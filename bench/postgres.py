"""playmoney on Postgres: the rate of keyed payments, and the round trips that one takes."""

import os
import selectors
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

import load
import servers
from report import Table


class CountingRelay:
    """Passes bytes between playmoney and Postgres, and counts how often the client speaks anew."""

    def __init__(self, port: int) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.postgres_port = port
        self.round_trips = 0
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self) -> None:
        while True:
            client, _ = self.listener.accept()
            threading.Thread(target=self.relay, args=[client], daemon=True).start()

    def relay(self, client: socket.socket) -> None:
        postgres = socket.create_connection(("127.0.0.1", self.postgres_port))
        # The server is killed at the end, which resets its connections.
        with suppress(ConnectionError), client, postgres, selectors.DefaultSelector() as ready:
            ready.register(client, selectors.EVENT_READ, (client, postgres))
            ready.register(postgres, selectors.EVENT_READ, (postgres, client))
            last_speaker = postgres
            while True:
                for key, _ in ready.select():
                    speaker, listener = key.data
                    if not (data := speaker.recv(1 << 20)):
                        return
                    self.round_trips += speaker is client and last_speaker is postgres
                    last_speaker = speaker
                    listener.sendall(data)


def round_trips(url: str, tokens: list[str], connections: int) -> float:
    port = urlsplit(url).port or 5432
    relay = CountingRelay(port)
    relayed = url.replace(f":{port}", f":{relay.listener.getsockname()[1]}")
    with servers.playmoney(relayed) as server:
        creates = servers.payments(server, tokens)
        # Every connection prepares its statements first.
        load.send(server.port, creates, 32, 2)
        time.sleep(0.5)
        before = relay.round_trips
        answers = load.send(server.port, creates, connections, 2).answers
        return (relay.round_trips - before) / answers


def run(rounds: int, seconds: int) -> Table:
    url = os.environ["PLAYMONEY_TEST_POSTGRES"]
    table = Table("On Postgres")
    for name, count in [("one business", 1), ("100 businesses", 100)]:
        tokens = [f"business-{number}" for number in range(count)]
        for _ in range(rounds):
            with servers.playmoney(url) as server, ThreadPoolExecutor() as background:
                creates = servers.payments(server, tokens)
                result = load.send(server.port, creates, 32, seconds)
                servers.check_stored(server, tokens, result.answers, 32)
                table.add("Keyed payments a second, 32 connections", name, result.rate)
                quiet = servers.payments(server, ["quiet"])
                noise = background.submit(load.send, server.port, creates, 32, 2)
                table.add(
                    "A quiet business beside it, p99 ms",
                    name,
                    load.send(server.port, quiet, 1, 2).p99,
                )
                noise.result()
        table.add("Round trips a payment, one connection", name, round_trips(url, tokens, 1))
        table.add("Round trips a payment, 32 connections", name, round_trips(url, tokens, 32))
    return table
