"""A client that takes no fault for an answer."""

import http.client
import itertools
import math
import time
import uuid
from collections import Counter
from contextlib import suppress

from tests.support.clients.client import Client

BROKEN = (OSError, http.client.HTTPException)
_PATIENCE = 90
_LOGGED = ("/v1/games", "/v1/tournaments")


def _receipt_in(reply):
    """Creating or entering a tournament is acknowledged by its view, which has no signature."""
    if "receipt" in reply:
        return reply["receipt"]
    view = reply["tournament"]
    return {"game": view["id"], "seq": view["seq"], "hash": view["head"]}


class RetryingClient(Client):
    """Takes the nodes in turn. It repeats a request, with the same key, until it is answered.

    Like a load balancer, it sends only to the URLs that the list holds at the time.
    """

    def __init__(self, urls, key, timeout=60):
        super().__init__(urls[0], key, timeout)
        self._urls, self._nodes, self._turns = urls, {}, itertools.count()
        self.receipts = []
        self.answered = Counter()  # how many of those receipts each node gave
        self.retries = 0
        self.patience = _PATIENCE
        self.waiting_since = math.inf

    def request(self, method, path, token=None, body=None, headers=None):
        if method == "POST":
            headers = {"Idempotency-Key": uuid.uuid4().hex, **(headers or {})}
        self.waiting_since = began = time.monotonic()
        while time.monotonic() < began + self.patience:
            if node := self._next_node():
                with suppress(*BROKEN):
                    reply = node.request(method, path, token, body, headers)
                    if method == "POST" and path.startswith(_LOGGED) and reply.status < 300:
                        self.receipts.append(_receipt_in(reply.json))
                        self.answered[node.url] += 1
                    if reply.status != 503:
                        self.waiting_since = math.inf
                        return reply
                self.retries += 1
            time.sleep(0.1)
        raise AssertionError(f"{method} {path} was never answered.")

    def _next_node(self):
        if not (urls := list(self._urls)):
            return None
        url = urls[next(self._turns) % len(urls)]
        return self._nodes.setdefault(url, Client(url, timeout=self._timeout))

    def close(self):
        for node in list(self._nodes.values()):
            node.close()
