"""A proxy on loopback that cuts connections at the worst moments."""

import select
import socket
import threading
from collections import Counter
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict

MOMENTS = ("after the commit", "during the commit", "before the commit")

_READY_FOR_QUERY = b"Z\0\0\0\5I"


class CuttingProxy:
    """Cuts every so many requests that contain `write`, at each of MOMENTS in turn."""

    def __init__(self, target, write, answered, every):
        self.target, self.write, self.answered, self.every = target, write, answered, every
        self.cuts = Counter()
        self._writes = 0
        self._lock = threading.Lock()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._open = True
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    @classmethod
    def before_server(cls, server, every):
        proxy = cls(("127.0.0.1", server.port), b'{"', lambda reply: True, every)
        proxy.url = f"http://127.0.0.1:{proxy.port}"
        return proxy

    @classmethod
    def before_database(cls, url, every):
        parts = conninfo_to_dict(url)
        host, port = parts.pop("host", "localhost"), int(parts.pop("port", 5432))
        target = f"{host}/.s.PGSQL.{port}" if host.startswith("/") else (host, port)
        proxy = cls(target, b'"signature"', lambda reply: reply.endswith(_READY_FOR_QUERY), every)
        parts.update(port=proxy.port, host="127.0.0.1", sslmode="disable", gssencmode="disable")
        proxy.url = "postgresql://?" + "&".join(f"{name}={value}" for name, value in parts.items())
        return proxy

    def _accept(self):
        while self._open:
            if select.select([self._listener], [], [], 0.1)[0]:
                near, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=[near], daemon=True).start()

    def _relay(self, near):
        with suppress(OSError), near, self._connect() as far:
            near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([near, far], [], [])[0][0]
                if not (sent := source.recv(1 << 20)):
                    return
                if source is near and self.write in sent and (moment := self._next_cut()):
                    self._cut(moment, sent, near, far)
                    return
                (far if source is near else near).sendall(sent)

    def _connect(self):
        if isinstance(self.target, tuple):
            far = socket.create_connection(self.target)
            far.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return far
        far = socket.socket(socket.AF_UNIX)
        far.connect(self.target)
        return far

    def _next_cut(self):
        with self._lock:
            self._writes += 1
            turn, rest = divmod(self._writes, self.every)
        return None if rest else MOMENTS[turn % len(MOMENTS)]

    def _cut(self, moment, request, near, far):
        if moment != "before the commit":
            far.sendall(request)
        reply = b""
        while moment == "after the commit":
            source = select.select([far, near], [], [])[0][0]
            if not (more := source.recv(1 << 20)):
                break
            if source is near:  # a long request comes in parts
                far.sendall(more)
            elif self.answered(reply := reply + more):
                break
        with self._lock:
            self.cuts[moment] += 1

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open = False
        self._acceptor.join()
        self._listener.close()
