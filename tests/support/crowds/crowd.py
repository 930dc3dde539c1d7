"""Clients that play on through any fault, followed by a stream, the feed and a webhook."""

import itertools
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.support.clients.retrying import BROKEN, RetryingClient
from tests.support.clients.streams import Stream
from tests.support.crowds.crowd_tables import table
from tests.support.crowds.reckoning import (
    append_of,
    appends_in,
    reckon,
    reckon_items,
    reckon_results,
)
from tests.support.servers.embedded import eventually
from tests.support.servers.late_commits import late_commit
from tests.support.servers.receiver import Receiver

_SECONDS_ON_A_STREAM = 20

# Each kind of event that shows an ingredient to have been in play.
_SIGNS = {
    "action_signed": "signed plays",
    "options_changed": "changes of options",
    "player_placed": "places in knock-outs",
    "turn_timed_out": "time-outs",
}


def stream_of(url, game, after=0):
    """The seq of each event that the spectators' stream sends, until it ends."""
    with Stream(game, "spectator", url=url, headers={"Last-Event-ID": after}) as stream:
        while stream.response.status != 503 and (message := next(iter(stream), None)):
            if message.kind == "message":
                yield message.id


class Crowd:
    """Use it in a `with`. Each table has a thread. The nodes need `LOOPBACK`.

    A `plain` crowd uses only what release 1.0 has, until `use_everything`. `address` is the
    webhook's, and `timeout` is how long a client waits for one reply.
    """

    def __init__(self, urls, key, tables, plain=False, address="127.0.0.1", timeout=60):
        self.urls = list(urls)  # change it in place, to add a node or to take one away
        self._reader, *self.clients = (
            RetryingClient(self.urls, key, timeout) for _ in range(1 + tables)
        )
        self._stopping = self._left = False
        self._threads = ThreadPoolExecutor(tables + 2)
        self._receiver = Receiver(self._accept, address)
        self._streamed, self._fed, self._delivered = [], [], {}
        self._event_types, self._before_feed, self._before_webhook = Counter(), set(), set()
        self._following, self._other_games, self.tables = [], {}, []
        if not plain:
            self._follow_feed()
        self.tables = [table(client, n, plain) for n, client in enumerate(self.clients)]
        self._running = [self._threads.submit(self._play, each) for each in self.tables]
        self._following.append(self._threads.submit(self._follow))

    def use_everything(self, env, of_old_release):
        """After an upgrade. The feed lacks the appends `of_old_release`, and no others."""
        self._follow_feed()
        self._before_feed, self._before_webhook = set(of_old_release), set(appends_in(env))
        for each in self.tables:
            each.plain = False

    @property
    def receipts(self):
        return [receipt for client in self.clients for receipt in client.receipts]

    @property
    def retries(self):
        return sum(client.retries for client in self.clients)

    def answered_by(self, url):
        return sum(client.answered[url] for client in self.clients)

    def ingredients(self):
        """How often each has come about so far. Events are counted as the feed reports them."""
        return {
            **{name: self._event_types[kind] for kind, name in _SIGNS.items()},
            "games of presets": sum(each.presets for each in self.tables),
            "levels reached": sum(each.levels for each in self.tables),
            "events streamed": len(self._streamed),
            "items delivered": len(self._delivered),
        }

    def followed(self):
        """How far the stream, the feed's reader and the webhook have got."""
        return len(self._streamed), len(self._fed), len(self._delivered)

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

    def side_game(self):
        """A game for the test itself to play, which is reckoned with the rest."""
        game = self.clients[0].create(3)
        self._other_games[game.id] = []
        return game

    def commits_late(self, url):
        """One append commits only once the feed's reader has passed many that began after it."""
        game = self.side_game()
        with late_commit(url, game.id, lambda: game.act("host", "deal").ok()):
            goal = len(self._fed) + 20
            self.until(lambda: len(self._fed) > goal)

    def settle(self, env):
        """Ends play. The log must hold what was acknowledged, once each, and nothing else.

        The stream and the feed must have had it exactly once, and the webhook at least once.
        """
        self._stopping = True
        for thread in self._running:
            thread.result()
        last = self.tables[0].view["seq"]
        self._catch_up(self._streamed, last)
        assert self._streamed == list(range(1, last + 1))
        logged = [append for append in appends_in(env) if append not in self._before_feed]
        self._catch_up(self._fed, len(logged))
        reckon_items(self._fed, logged)
        due = [append for append in logged if append not in self._before_webhook]
        self._catch_up(self._delivered, len(due))
        self.until(lambda: len(self._delivered_in_time()) >= len(due))
        reckon_items(self._delivered_in_time(), due)
        repeats = len(self._receiver.messages) - len(self._delivered)
        webhook = f"/v1/webhooks/{self._receiver.webhook['id']}"
        self._reader.request("DELETE", webhook, self._reader.key)
        self._left = True
        accounts = {game: seats for each in self.tables for game, seats in each.games.items()}
        return {
            **reckon(self.receipts, env),
            **reckon_results(self._reader, accounts | self._other_games, env),
            "feed items": len(logged),
            "repeated deliveries": repeats,
            "retries": self.retries,
        }

    def _delivered_in_time(self):
        items = list(self._delivered.values())
        return [item for item in items if append_of(item) not in self._before_webhook]

    def _catch_up(self, growing, size):
        """However long the backlog is, it may never stand still for long."""
        while (so_far := len(growing)) < size:
            self.until(lambda: len(growing) > so_far)

    def _play(self, table):
        while not self._stopping:
            table.step()
        if not self._left:
            table.stop()

    def _follow_feed(self):
        self._receiver.subscribe(self._reader)
        self._following.append(self._threads.submit(self._read_feed))

    def _accept(self, received):
        """Checks the signature at once, since it is good for only five minutes."""
        item = self._receiver.verified(received)["data"]
        self._delivered.setdefault(received.headers["webhook-id"], item)
        return 204

    def _read_feed(self):
        after = ""
        while not self._left:
            page = self._reader.get(f"/v1/feed?wait=1{after}", self._reader.key).ok()
            self._fed += page["items"]
            self._event_types.update(kind for item in page["items"] for kind in item["events"])
            after = f"&after={page['cursor']}"

    def _follow(self):
        for turn in itertools.count():
            move_on = time.monotonic() + _SECONDS_ON_A_STREAM
            with suppress(*BROKEN):
                if urls := list(self.urls):
                    url = urls[turn % len(urls)]
                    for seq in stream_of(url, self.tables[0].game, len(self._streamed)):
                        self._streamed.append(seq)
                        if time.monotonic() > move_on:
                            break
            if self._left:
                return
            time.sleep(0.05)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stopping = self._left = True
        self._threads.shutdown(wait=False)  # the follower goes when its server does
        for client in (self._reader, *self.clients):
            client.patience = 0
            client.close()
        self._receiver.close()
