"""Times each route that reads or writes one game, at two games that take turns."""

import random
import socket
import time
from http.client import HTTPResponse
from statistics import median

import msgspec

from tests.benchmarks import load
from tests.benchmarks.rig import report

PLAYS_TO_A_STUDY = 4  # the routes that go through a whole hand are asked so much less often


class Probe:
    """Asks about a game's latest hands, one request at a time. Seat 0 has the `account`."""

    def __init__(self, server, game, account):
        self.game, self.account, self.table = game, account, load.Table(game)
        self.random, self.times = random.Random(0), {}
        self._socket = socket.create_connection(("127.0.0.1", server.port))
        self._cursor = game.client.get("/v1/feed?after=now", game.client.key).ok()["cursor"]

    def play(self, name="an action"):
        self.table.answered(self._timed(name, self.table.request()), 0)

    def play_and_read(self):
        self.play()
        view, game = self.table.view, self.game.path
        self._get("a view", game)
        self._get("a view with its text", f"{game}?include=text")
        self._get("the table as text", game, accept="text/plain")
        self._get("a replay to a step", f"{game}?at={view.seq - self.random.randrange(100)}")
        self._get("a hand's history", f"{game}/hands/{self._recent_hand()}")
        self._get("the results", f"{game}/results", "host")
        self._get("the tokens", f"{game}/tokens", "host")
        self._get("an account's hands", f"/v1/accounts/{self.account}/hands?limit=4", "host")
        feed = f"/v1/feed?after={self._cursor}&include=text"
        self._cursor = self._get("the feed's new items, with text", feed, "host")["cursor"]

    def study(self):
        game, number = self.game.path, self._recent_hand()
        hand = f"{game}/hands/{number}"
        self._get("the rule sheet", f"{game}/rules")
        seq = self._get("a review", f"{hand}/review?limit=1")["decisions"][0]["seq"]
        self._post("a what-if", f"{hand}/what-if", {"at": seq - 1}, "host")
        share = self._post("sharing a hand", f"{hand}/shares", {})["token"]
        self._get("a share's read", hand, share)
        about = {"hand": number, "seq": seq, "reason": "Not my play."}
        opened = self._post("disputing a play", f"{game}/disputes", about)
        dispute = f"{game}/disputes/{opened['id']}"
        assert self._get("a dispute's evidence", dispute)["evidence"]
        self._post("a ruling", f"{dispute}/ruling", {"outcome": "dismissed"}, "host")
        link = {"type": "set_account", "player": "p4", "account": f"guest:{self.table.view.seq}"}
        self._post("linking an account", f"{game}/actions", link, "host")

    def start_signing(self):
        self.game.client.close()  # it has been idle, so the server may have hung up
        self.table = load.SignedTable(self.game)

    def close(self):
        self._socket.close()

    def _recent_hand(self):
        return self.table.view.hand - self.random.randint(1, 3)

    def _get(self, name, path, who=0, accept="application/json"):
        head = f"GET {path} HTTP/1.1\r\nHost: bench\r\nAccept: {accept}\r\n{self._token(who)}\r\n"
        body = self._timed(name, head.encode())
        return msgspec.json.decode(body) if accept == "application/json" else body

    def _post(self, name, path, body, who=0):
        return msgspec.json.decode(self._timed(name, load.post(path, body, self._token(who))))

    def _token(self, who):
        return f"Authorization: Bearer {self.game.tokens.get(who, who)}\r\n"

    def _timed(self, name, request):
        """Until the reply's first byte, by when the server has made all of it."""
        began = time.perf_counter()
        self._socket.sendall(request)
        self._socket.recv(1, socket.MSG_PEEK)
        self.times.setdefault(name, []).append(time.perf_counter() - began)
        with HTTPResponse(self._socket) as reply:
            reply.begin()
            body = reply.read()
        assert reply.status in (200, 201), (name, body)
        return body


def compare(title, small, large, target, samples):
    probes = small, large
    for sample in range(samples):
        for probe in probes:
            probe.play_and_read()
            if sample % PLAYS_TO_A_STUDY == 0:
                probe.study()
    for probe in probes:
        probe.start_signing()
    for _ in range(samples):
        for probe in probes:
            probe.play("a signed action")
    for probe in probes:
        probe.close()

    print(title)
    for name in small.times:
        less, more = (median(probe.times[name]) * 1000 for probe in probes)
        figure = f"{more:.2f} ms against {less:.2f} ms, {more / less:.2f} times"
        report(f"  {name}", figure, target, more <= target * less)
