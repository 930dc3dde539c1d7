"""A webhook's endpoint on this machine, which checks deliveries with the standard's own library."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.support.servers.embedded import eventually

LOOPBACK = {"SABACC_WEBHOOK_NETWORKS": "127.0.0.1/32"}


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    status: int | None = None


class Receiver:
    """Use it in a `with`. `answer` gives a status, a status and headers, or raw bytes."""

    def __init__(self, answer=lambda received: 204, address="127.0.0.1", tls=None):
        self.answer, self.messages, self.connections = answer, [], 0
        self._accepted = {}
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer((address, 0), _Handler, bind_and_activate=False)
        self._server.receiver, self._server.request_queue_size = self, 64
        self._server.handle_error = lambda *_: None  # a sender may hang up, or be killed
        self._server.socket.bind((address, 0))  # server_bind would look up the address's name
        self._server.server_activate()
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.socket.getsockname()[1]
        self.url = f"http://{address}:{self.port}/hook"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def subscribe(self, client, **fields):
        self.webhook = client.post("/v1/webhooks", {"url": self.url, **fields}, client.key).ok()
        return self.webhook

    def verified(self, received):
        return Webhook(self.webhook["secret"]).verify(received.body, received.headers)

    def items(self):
        """Each item that was accepted, in the order in which they first came."""
        for received in list(self.messages):
            if received.status == 204 and received.headers["webhook-id"] not in self._accepted:
                self._accepted[received.headers["webhook-id"]] = self.verified(received)["data"]
        return list(self._accepted.values())

    def await_items(self, count):
        eventually(lambda: len(self.items()) >= count)
        return self.items()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def setup(self):
        self.server.receiver.connections += 1
        super().setup()

    def do_POST(self):
        receiver, length = self.server.receiver, int(self.headers["Content-Length"])
        received = Received(self.path, dict(self.headers), self.rfile.read(length))
        if len(received.body) < length:
            return
        receiver.messages.append(received)
        answer = receiver.answer(received)
        if isinstance(answer, bytes):
            self.wfile.write(answer)
            self.close_connection = True
            return
        received.status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(received.status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
