"""Clients that play on through any fault, followed by a stream, the feed and a webhook."""

import itertools
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tests.support.clients.commands import output_of
from tests.support.clients.retrying import BROKEN, RetryingClient
from tests.support.clients.streams import Stream
from tests.support.crowds.crowd_tables import TableWithRealCards, table
from tests.support.crowds.history import History
from tests.support.crowds.organisers import SEASON, Organiser, OrganiserWithRealCards
from tests.support.crowds.pruner import Pruner, prune_arguments
from tests.support.crowds.reckoning import (
    append_of,
    appends_in,
    reckon,
    reckon_items,
    reckon_results,
    signed,
)
from tests.support.crowds.tournament_reckoning import (
    reckon_erasures,
    reckon_files,
    reckon_season,
    reckon_tournaments,
    season_in,
)
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.late_commits import late_commit
from tests.support.servers.receiver import Receiver

_SECONDS_ON_A_STREAM = 20
_SECONDS_BETWEEN_PRUNES = 15
_CLUB = (Organiser, OrganiserWithRealCards, TableWithRealCards)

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


def _time_of(item):
    return datetime.fromisoformat(item["at"]).timestamp()


def _first(items, kind):
    return next(item for item in items if kind in item["events"])


class Crowd:
    """Use it in a `with`. Each table has a thread. The nodes need `LOOPBACK`.

    A `plain` crowd uses only what release 1.0 has, until `use_everything`. `address` is the
    webhook's, and `timeout` is how long a client waits for one reply. Each of the `clubs` runs
    dealt tournaments, tournaments with real cards and a table with real cards, and erases guests.
    """

    def __init__(self, urls, key, tables, clubs=0, plain=False, address="127.0.0.1", timeout=60):
        self.urls = list(urls)  # change it in place, to add a node or to take one away
        self._reader, *self.clients = (
            RetryingClient(self.urls, key, timeout) for _ in range(1 + tables + clubs * len(_CLUB))
        )
        self._stopping = self._left = False
        self._threads = ThreadPoolExecutor(len(self.clients) + 3)
        self._folder = tempfile.TemporaryDirectory(
            prefix="sabacc-pruned-", ignore_cleanup_errors=True
        )
        self._pruned, self._pruner = Path(self._folder.name), None
        self._stop_pruning = threading.Event()
        self._include = {"include": "tournaments"} if clubs else {}
        self._receiver = Receiver(self._accept, address)
        self._streamed, self._fed, self._delivered = [], [], {}
        self._event_types, self._before_feed, self._before_webhook = Counter(), set(), set()
        self._following, self._other_games, self.tables = [], {}, []
        self._delivered_appends = set()
        if not plain:
            self._follow_feed()
        self.tables = [table(client, n, plain) for n, client in enumerate(self.clients[:tables])]
        kinds = zip(_CLUB * clubs, self.clients[tables:], strict=True)
        self._clubs = [kind(client, n) for n, (kind, client) in enumerate(kinds)]
        self._running = [self._threads.submit(self._play, each) for each in self._players()]
        self._following.append(self._threads.submit(self._follow))

    def use_everything(self, env, of_old_release):
        """After an upgrade. The feed lacks the appends `of_old_release`, and no others."""
        self._follow_feed()
        self._before_feed, self._before_webhook = set(of_old_release), set(appends_in(env))
        for each in self.tables:
            each.plain = False

    def keep_pruning(self, env):
        """From now on, old games and tournaments are pruned while play goes on."""
        self._pruner = Pruner(env, self._pruned)
        self._running.append(self._threads.submit(self._prune))

    @property
    def receipts(self):
        return [receipt for client in self.clients for receipt in client.receipts]

    @property
    def retries(self):
        return sum(client.retries for client in self.clients)

    def answered_by(self, url):
        return sum(client.answered[url] for client in self.clients)

    def longest_wait(self):
        """For how many seconds the oldest unanswered request has been repeated."""
        return time.monotonic() - min(client.waiting_since for client in self.clients)

    def ingredients(self):
        """How often each has come about so far. Events are counted as the feed reports them."""
        return {
            **{name: self._event_types[kind] for kind, name in _SIGNS.items()},
            "games of presets": sum(each.presets for each in self.tables),
            "levels reached": sum(each.levels for each in self.tables),
            "events streamed": len(self._streamed),
            "items delivered": len(self._delivered),
            **({"withdrawn reports": self._event_types["report_withdrawn"]} if self._clubs else {}),
        }

    def followed(self):
        """How far the stream, the feed's reader and the webhook have got."""
        return len(self._streamed), len(self._fed), len(self._delivered)

    def plays(self, more):
        """Waits until every table has had so many more commands acknowledged."""
        goals = [(each.client, len(each.client.receipts) + more) for each in self.tables]
        self.until(lambda: all(len(client.receipts) >= goal for client, goal in goals))

    def until(self, condition, seconds=60):
        def holds():
            for thread in (*self._running, *self._following):
                if thread.done():
                    thread.result()
            return condition()

        eventually(holds, seconds)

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
        self._stop_pruning.set()
        for thread in self._running:
            thread.result()
        last = self.tables[0].view["seq"]
        self._catch_up(self._streamed, last)
        assert self._streamed == list(range(1, last + 1))
        logged = [
            append for append in appends_in(env, self._pruned) if append not in self._before_feed
        ]
        self._catch_up(self._fed, len(logged))
        reckon_items(self._fed, logged)
        due = [append for append in logged if append not in self._before_webhook]
        self._reckon_deliveries(due, History(env).stored)
        repeats = len(self._receiver.messages) - len(self._delivered)
        webhook = f"/v1/webhooks/{self._receiver.webhook['id']}"
        self._reader.request("DELETE", webhook, self._reader.key)
        self._left = True
        return {
            **self._reckon_history(env),
            **(self._pruner.runs if self._pruner else {}),
            "feed items": len(logged),
            "repeated deliveries": repeats,
            "retries": self.retries,
        }

    def _reckon_history(self, env):
        reader, folder = self._reader, self._pruned
        organisers = [each for each in self._clubs if isinstance(each, Organiser)]
        tables = [each for each in self._players() if each not in organisers]
        accounts = {game: seats for each in tables for game, seats in each.games.items()}
        views = {id: view for each in organisers for id, view in each.ended.items()}
        erased = {account for each in self._clubs for account in each.guests.erased}
        season, counts = season_in(views, erased), {}
        if self._pruner:
            counts["pruned under play"] = len(History(env, folder).files)
        if self._clubs:
            uncounted = "SELECT count(*) FROM tournaments WHERE NOT counted"
            eventually(lambda: not sql(env["SABACC_DATABASE_URL"], uncounted))
            # However short the run, the first game and the first tournament to end are pruned.
            games = (item for item in self._fed if not item.get("tournament"))
            ends = (_first(games, "game_ended"), _first(self._fed, "tournament_ended"))
            output_of(*prune_arguments(max(map(_time_of, ends)) + 0.002, folder), env=env)
        history = History(env, folder)
        if self._clubs or self._pruner:
            counts |= reckon_files(reader, views, signed(self.receipts), history, folder, env)
        if self._clubs:
            others = {account for seats in accounts.values() for account in seats} | season.keys()
            counts |= reckon_tournaments(views, history)
            counts |= reckon_erasures(reader, erased, others - erased, history, env)
            reckon_season(reader, SEASON, season)
        return {
            **reckon(self.receipts, env, history),
            **reckon_results(reader, accounts | self._other_games, history, season, erased),
            **counts,
        }

    def _players(self):
        return [*self.tables, *self._clubs]

    def _prune(self):
        """It keeps to the first half of the run, so that the webhook still owes all the rest."""
        began, pause = time.time(), _SECONDS_BETWEEN_PRUNES / 3
        while not self._stop_pruning.wait(pause):
            now = time.time()
            before = min((began + now) / 2, *(each.since - 1 for each in self._players()[1:]))
            # A pruned game's items leave the feed, so its reader must have had them.
            while not (self._fed and _time_of(self._fed[-1]) > now + 1):
                if self._stop_pruning.wait(0.5):
                    return
            self._pruner.run(before)
            pause = _SECONDS_BETWEEN_PRUNES

    def _reckon_deliveries(self, due, stored):
        """Pruning takes a game out of the backlog, so of that game it may have had only a start."""
        owed = {append for append in due if append[0] in stored}
        for append in owed:
            self._await_delivery(append)
        items = self._delivered_in_time()
        reached = {stream: last for stream, _, last in map(append_of, items)}
        reckon_items(items, [each for each in due if each[2] <= reached.get(each[0], 0)])

    def _await_delivery(self, append):
        had = self._delivered_appends
        while append not in had:
            so_far = len(had)
            self.until(lambda so_far=so_far: append in had or len(had) > so_far)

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
        self._receiver.subscribe(self._reader, **self._include)
        self._following.append(self._threads.submit(self._read_feed))

    def _accept(self, received):
        """Checks the signature at once, since it is good for only five minutes."""
        item = self._receiver.verified(received)["data"]
        self._delivered.setdefault(received.headers["webhook-id"], item)
        self._delivered_appends.add(append_of(item))
        return 204

    def _read_feed(self):
        path, after = "/v1/feed?wait=1" + "&include=tournaments" * bool(self._include), ""
        while not self._left:
            page = self._reader.get(path + after, self._reader.key).ok()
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
        self._stop_pruning.set()
        self._threads.shutdown(wait=False)  # the follower goes when its server does
        for client in (self._reader, *self.clients):
            client.patience = 0
            client.close()
        self._receiver.close()
        self._folder.cleanup()
