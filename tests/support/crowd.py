"""Clients that play on through any fault, and the reckoning of what they were told."""

import http.client
import itertools
import json
import random
import threading
import time
import uuid
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg

from sabacc.rulesets import RULESETS
from tests.support.client import Client, Game
from tests.support.commands import output_of
from tests.support.embedded import eventually
from tests.support.late_commits import late_commit
from tests.support.receiver import Receiver
from tests.support.streams import Stream

_BROKEN = (OSError, http.client.HTTPException)
_PATIENCE = 90


class RetryingClient(Client):
    """Takes the nodes in turn. It repeats a request, with the same key, until it is answered."""

    def __init__(self, urls, key):
        super().__init__(urls[0], key)
        self._nodes = [Client(url) for url in urls]
        self._turns = itertools.cycle(self._nodes)
        self.receipts = []
        self.retries = 0
        self.patience = _PATIENCE

    def request(self, method, path, token=None, body=None, headers=None):
        if method == "POST":
            headers = {"Idempotency-Key": uuid.uuid4().hex, **(headers or {})}
        began = time.monotonic()
        while time.monotonic() < began + self.patience:
            with suppress(*_BROKEN):
                reply = next(self._turns).request(method, path, token, body, headers)
                if reply.status != 503:
                    if method == "POST" and path.startswith("/v1/games"):
                        self.receipts.append(reply.ok()["receipt"])
                    return reply
            self.retries += 1
            time.sleep(0.02)
        raise AssertionError(f"{method} {path} was never answered.")

    def close(self):
        for node in self._nodes:
            node.close()


def stream_of(url, game, after=0):
    """The seq of each event that the spectators' stream sends, until it ends."""
    with Stream(game, "spectator", url=url, headers={"Last-Event-ID": after}) as stream:
        while stream.response.status != 503 and (message := next(iter(stream), None)):
            if message.kind == "message":
                yield message.id


class Crowd:
    """Use it in a `with`. Each table has a thread, and the rule sets take turns.

    One game's stream, the feed and a webhook follow the play. The nodes need `LOOPBACK`.
    """

    def __init__(self, urls, key, tables):
        self.urls = urls
        self.clients = [RetryingClient(urls, key) for _ in range(tables)]
        self._stopping = threading.Event()
        self._threads = ThreadPoolExecutor(tables + 2)
        self._receiver = Receiver()
        self._reader = RetryingClient(urls, key)
        self._receiver.subscribe(self._reader)
        self._fed = []
        self._followed = self._new_game(self.clients[0], 0)
        self._streamed = []
        self._left = False
        self._running = [self._threads.submit(self._play, n) for n in range(tables)]
        self._following = [self._threads.submit(f) for f in (self._follow, self._read_feed)]

    @property
    def receipts(self):
        return [receipt for client in self.clients for receipt in client.receipts]

    @property
    def retries(self):
        return sum(client.retries for client in self.clients)

    def plays(self, more):
        """Waits until every table has had so many more commands acknowledged."""
        goals = [(client, len(client.receipts) + more) for client in self.clients]
        self.until(lambda: all(len(client.receipts) >= goal for client, goal in goals))

    def until(self, condition):
        def holds():
            for thread in (*self._running, *self._following):
                if thread.done():
                    thread.result()
            return condition()

        eventually(holds)

    def commits_late(self, url):
        """One append commits only once the feed's reader has passed many that began after it."""
        game = self._new_game(self.clients[0], 0)
        with late_commit(url, game.id, lambda: game.act("host", "deal").ok()):
            goal = len(self._fed) + 20
            self.until(lambda: len(self._fed) > goal)

    def settle(self, env):
        """Ends play. The log must hold what was acknowledged, once each, and nothing else."""
        self._stopping.set()
        for thread in self._running:
            thread.result()
        last = self._followed.act("host", "pause").ok()["receipt"]["seq"]
        self.until(lambda: self._streamed[-1:] == [last])
        assert self._streamed == list(range(1, last + 1))
        return reckon(self.receipts, env) | self._reckon_feed(env) | {"retries": self.retries}

    def _reckon_feed(self, env):
        """Each game's appends reach the reader exactly once, and the webhook at least once."""
        logged = appends_in(env)
        ends = {game: spans[-1][1] for game, spans in logged.items()}

        def so_far(items):  # bots may still be playing
            return spans_of(i for i in items if i["last_seq"] <= ends[i["game"]])

        count = sum(map(len, logged.values()))
        for items in (lambda: list(self._fed), self._receiver.items):
            self.until(lambda items=items: sum(map(len, so_far(items()).values())) >= count)
            assert so_far(items()) == logged
        self._reader.request(
            "DELETE", f"/v1/webhooks/{self._receiver.webhook['id']}", self._reader.key
        )
        repeats = len(self._receiver.messages) - len(self._receiver.items())
        return {"feed items": count, "repeated deliveries": repeats}

    def _read_feed(self):
        after = ""
        while not self._left:
            page = self._reader.get(f"/v1/feed?wait=1{after}", self._reader.key).ok()
            self._fed += page["items"]
            after = f"&after={page['cursor']}"

    def _new_game(self, client, number):
        # The followed table never ends. Every fourth has a bot, which a fault must not strand.
        ruleset = list(RULESETS)[number % len(RULESETS)] if number else "standard"
        seats = [{}, {}, {"bot": "easy"} if number % 4 == 3 else {}]
        body = {"seats": seats, "ruleset": ruleset}
        return Game(client, client.post("/v1/games", body, client.key).ok())

    def _play(self, number):
        client, rng = self.clients[number], random.Random(number)
        game = self._new_game(client, number) if number else self._followed
        view = game.view()
        while not self._stopping.is_set():
            seat = view["turn"]
            if number == 0 and (seat is None or rng.random() < 0.3):
                # Nothing but its key stops this from counting twice.
                gift = {"type": "add_chips", "seat": rng.randrange(3), "chips": 100}
                view = game.act("host", gift).ok()["game"]
            elif seat is None:
                game = self._new_game(client, number)
                view = game.view()
            elif game.tokens[seat] is not None:
                action = rng.choice(game.view(seat)["legal_actions"])
                if rng.random() < 0.5:
                    del action["seen_seq"]
                view = game.act(seat, action).ok()["game"]
            elif view["phase"] == "between_hands":  # a bot is slow to deal
                game = self._new_game(client, number)
                view = game.view()
            else:
                time.sleep(0.02)
                view = game.view()

    def _follow(self):
        for url in itertools.cycle(self.urls):
            with suppress(*_BROKEN):
                for seq in stream_of(url, self._followed, max(self._streamed, default=0)):
                    self._streamed.append(seq)
            if self._left:
                return
            time.sleep(0.05)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._left = True
        self._threads.shutdown(wait=False)  # the follower goes when its server does
        self._reader.patience = 0
        for client in self.clients:
            client.close()
        self._receiver.close()


def appends_in(env):
    """The first and last seq of each append in the log, by game."""
    ends = "SELECT game::text, seq FROM events WHERE body::json->'signature' IS NOT NULL"
    appends = defaultdict(list)
    with psycopg.connect(env["SABACC_DATABASE_URL"]) as connection:
        for game, last in connection.execute(f"{ends} ORDER BY seq"):
            appends[game].append((appends[game][-1][1] + 1 if appends[game] else 1, last))
    return appends


def spans_of(items):
    spans = defaultdict(list)
    for item in items:
        spans[item["game"]].append((item["first_seq"], item["last_seq"]))
    return spans


def reckon(receipts, env):
    """The commands that people sent are exactly those with receipts, and every game verifies."""
    bots, logged = set(), []
    with psycopg.connect(env["SABACC_DATABASE_URL"]) as connection:
        bodies = connection.execute("SELECT body FROM events ORDER BY game, seq").fetchall()
    for entry in (json.loads(body) for (body,) in bodies):
        if entry["type"] == "game_created":
            seats = enumerate(entry["data"]["table"]["seats"])
            bots |= {(entry["game"], number) for number, seat in seats if seat.get("bot")}
        by_server = entry["by"] == "clock" or (entry["game"], entry["by"]) in bots
        if "signature" in entry and not by_server:
            logged.append(entry)
    told = Counter(map(_identity, receipts))
    stored = Counter(map(_identity, logged))
    assert not told - stored, "These were acknowledged, and are not in the log."
    assert not stored - told, "These are in the log twice, or were never acknowledged."
    games = len({receipt["game"] for receipt in receipts})
    assert f": {games:,} verified, 0 failed." in output_of("audit", "--all", env=env)
    return {"games": games, "receipts": len(receipts), "events": len(bodies)}


def _identity(signed):
    return signed["game"], signed["seq"], signed["hash"], signed["signature"]["value"]
