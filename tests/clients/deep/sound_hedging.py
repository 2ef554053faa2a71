"""Sends a second request if the first is slow, under the same key, and takes either's answer."""

import queue
import threading

import api


def hedged(body: api.Json, key: str) -> api.Answer:
    answers: queue.Queue[api.Answer] = queue.Queue()
    for patience in (0.2, None):
        threading.Thread(target=lambda: answers.put(api.send(body, key)), daemon=True).start()
        try:
            return answers.get(timeout=patience)
        except queue.Empty:
            continue
    raise AssertionError


api.pay(api.bill(), send=hedged)
