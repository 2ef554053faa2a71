"""A small web server, which starts faster than a framework's."""

import os
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import store


@dataclass
class Request:
    db: sqlite3.Connection
    order: int  # The number in the path
    headers: Message
    body: bytes


@dataclass
class Reply:
    status: int = 200
    text: str = ""
    headers: dict[str, str] = field(default_factory=dict)


Route = Callable[[Request], Reply]


class Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64
    routes: dict[str, Route]


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_POST(self) -> None:
        reply = self.reply()
        self.send_response_only(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply.text)))
        self.end_headers()
        self.wfile.write(reply.text.encode())

    do_GET = do_POST

    def reply(self) -> Reply:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        route = self.server.routes.get(f"{self.command} {re.sub('[0-9]+', 'N', self.path)}")
        if route is None:
            return Reply(404)
        order = int(re.sub("[^0-9]", "", self.path) or 0)
        try:
            with closing(store.connect()) as db:
                return route(Request(db, order, self.headers, body))
        except SystemExit as failure:  # How `api` gives up
            return Reply(502, str(failure))


def serve(routes: dict[str, Route]) -> None:
    """Routes are named like `POST /orders/N/pay`."""
    with Server(("127.0.0.1", int(os.environ["PORT"])), Handler) as server:
        server.routes = routes
        server.serve_forever()
