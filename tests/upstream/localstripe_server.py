"""Serves localstripe on a free loopback port, and prints the port."""

import importlib
import socket

from aiohttp import web

listener = socket.create_server(("127.0.0.1", 0))
app = importlib.import_module("localstripe.server").app
print(listener.getsockname()[1], flush=True)
web.run_app(app, sock=listener, print=None)
