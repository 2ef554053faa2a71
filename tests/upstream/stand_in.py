"""A small provider that honours keys. It only has the shape of three providers' answers."""

import gzip
import json
import ssl
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    ids_by_key: dict[str, str] = {}

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = request.get("idempotency_key") or self.headers["Idempotency-Key"] or str(uuid.uuid4())
        payment = self.ids_by_key.setdefault(key, uuid.uuid4().hex)
        square = {"payment": {"id": payment, "status": "COMPLETED"}}
        adyen = {"pspReference": payment, "resultCode": "Authorised"}
        gocardless = {"payments": {"id": payment, "status": "pending_submission"}}
        answers = {"/v2/payments": square, "/v72/payments": adyen, "/payments": gocardless}
        body = json.dumps(answers[self.path.removeprefix("/base")]).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Transfer-Encoding", "chunked")
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            self.send_header("Content-Encoding", "gzip")
            body = gzip.compress(body)
        self.end_headers()
        for chunk in (body[:9], body[9:], b""):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))


@contextmanager
def serving(tls: ssl.SSLContext | None = None) -> Iterator[int]:
    """Yields its port on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()
