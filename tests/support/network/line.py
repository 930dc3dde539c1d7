"""A line to a server, on loopback, that a test can cut and mend."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Line(socketserver.ThreadingTCPServer):
    """Use it in a `with`. While it is not `up`, every connection is dropped."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.up, self.connections = ("127.0.0.1", server.port), True, set()
        self.stalled = set()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def cut(self):
        self.up = False
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def stall(self):
        """The connections that are open stay so, but carry nothing more. New ones work."""
        self.stalled |= self.connections

    def mend(self):
        self.up = True

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        near, line = self.request, self.server
        line.connections.add(near)
        with suppress(OSError), socket.create_connection(line.target) as far:
            near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while line.up:
                source = select.select([near, far], [], [])[0][0]
                if not (sent := source.recv(1 << 16)):
                    break
                if near not in line.stalled:
                    (far if source is near else near).sendall(sent)
        line.connections.discard(near)
