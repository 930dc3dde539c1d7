"""A database with some of everything in it, made through the service and without a server."""

import random
from contextlib import contextmanager
from uuid import uuid4

import psycopg
from sqlalchemy import func

from sabacc import PlayerKey
from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.commands.host import Disclose, EndGame, Pause
from sabacc.commands.keys import SetKey
from sabacc.commands.seats import AddEntropy, RemovePlayer, ReplaceToken
from sabacc.engine import legal_plays
from sabacc.model.proof import Proof
from sabacc.model.table import Transfer
from sabacc.play.command import HOST, Deal
from sabacc.tournament.commands import StartRound
from sabacc.views import view
from sabacc_api.access.tokens import Tokens
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.db.database import Database
from sabacc_api.db.tables import deleted_games, erased_links, kept_games, kept_scores
from sabacc_api.games.account_links import AccountLinks, SeatRequest
from sabacc_api.games.service import Games, Intent
from sabacc_api.http.incoming import idempotency_key_of
from sabacc_api.log.keyring import Keyring, Secret
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.settings import Settings
from sabacc_api.staff.service import Staff
from sabacc_api.startup import create_app_key, prepared
from sabacc_api.tournaments.entries import EntrantRequest, Entries
from sabacc_api.tournaments.runner import Runner
from sabacc_api.tournaments.service import Tournaments
from sabacc_api.webhooks.queue import WebhookQueue
from sabacc_api.webhooks.service import Webhooks
from tests.support.servers.server import SECRET

AWKWARD = 'Ōna \\N \\. "O\'Dell" 🂡'  # for anything that quotes or escapes
TWO_PEOPLE = (SeatRequest(AWKWARD, account="chat:81"), SeatRequest())


class Club:
    def __init__(self, parts, name):
        self.parts = parts
        self.key = create_app_key(parts, name)
        self.host = parts[Tokens].read(self.key)
        self._rng = random.Random(6)

    def create(self, key=None, seats=TWO_PEOPLE, **settings):
        command = self.parts[AccountLinks].encrypt_in(
            CreateGame(self.host.scope, seats, **settings)
        )
        attempt = key and idempotency_key_of(self.host, key, b"create")
        return self.parts[Games].create(command, attempt).game

    def start_tournament(self, accounts=("chat:81", None), **terms):
        """Gives its state, with the first round's tables open."""
        entrants = [EntrantRequest(AWKWARD, account=account) for account in accounts]
        made = self.parts[Entries].create(self.host, {"entrants": entrants, **terms}, None)
        self.parts[Tournaments].submit(made.tournament.id, StartRound(), HOST)
        return self.advance(made.tournament.id)

    def advance(self, tournament):
        """Takes the steps that a worker would, and gives the state."""
        self.parts[Runner].advance(tournament)
        return self.parts[Tournaments].state(tournament)

    def send(self, game, command, by=HOST):
        return self.parts[Games].submit(game, lambda _: Intent(command, by)).state

    def play_hand(self, game):
        state = self.send(game, Deal())
        while state.hand:
            state = self.send(game, self._rng.choice(legal_plays(state, state.turn)), state.turn)

    def fill(self):
        """Games by how they stand. Every table gets a row."""
        games = {
            "new": self.create("a key", metadata={AWKWARD: AWKWARD}),
            "live": self.create(turn_seconds=3600),
            "paused": self.start_tournament(turn_seconds=3600).tables[0].game,
            "bot's turn": self.create(seats=(NewSeat(bot="easy"),) * 2),
            "kessel": self.create(ruleset="kessel", options={"token_choice": "random"}),
            "ended": self.create(),
        }
        for name in ("live", "paused", "bot's turn", "kessel"):
            self.send(games[name], Deal())
        self.send(games["paused"], Pause())
        self.parts[SigningKeys].rotate()
        ended = games["ended"]
        self.play_hand(ended)
        self.send(ended, OpenDispute(1, AWKWARD), 0)
        self.send(ended, RuleOnDispute(1, "dismissed"))
        self.send(ended, OpenDispute(1, "Again!"), 1)
        self.send(ended, Disclose(1))
        self._sign_with_a_new_key(ended, 0)
        self.send(ended, RemovePlayer(1))
        self.send(ended, ReplaceToken())
        self.parts[AccountTotals].catch_up()
        self._add_stopped_webhook()
        self.parts[Staff].appoint(self.host, AWKWARD, "referee", None)
        self._add_kept_rows()
        self._add_retired_secret()
        self.send(ended, EndGame())
        self.send(ended, OpenDispute(1, "Too late."))
        self.send(ended, RuleOnDispute(3, "adjusted", transfers=(Transfer(1, 0, 7),)))
        self.parts[AccountTotals].recount()  # which leaves the last appends in the outbox
        return games

    def _sign_with_a_new_key(self, game, seat):
        key = PlayerKey()
        state = self.send(game, SetKey(key.public_key), seat)
        signed = key.sign(view(game, state, seat), {"type": "entropy", "value": AWKWARD})
        intent = Intent(AddEntropy(AWKWARD), seat, state.seq, proof=Proof(**signed["proof"]))
        self.parts[Games].submit(game, lambda _: intent)

    def _add_kept_rows(self):
        """They stand for some other host's pruned game, and an account that it erased."""
        ids = {"game": str(uuid4()), "host": str(uuid4())}
        game = {"created_at": func.now(), "ruleset": "standard", "metadata": {AWKWARD: AWKWARD}}
        scores = {"player": "p1", "part": 0, "digest": b"nobody", "scores": []}
        self.parts[Database].run(kept_games.insert().values(**ids, **game), {})
        self.parts[Database].run(kept_scores.insert().values(**ids, **scores), {})
        end = {
            "created_at": func.now(),
            "seq": 9,
            "hash": b"\\",
            "signing_key": "k",
            "signature": b"s",
        }
        self.parts[Database].run(deleted_games.insert().values(**ids, **end), {})
        self.parts[Database].run(erased_links.insert().values(game=ids["game"], link=b"l"), {})

    def _add_retired_secret(self):
        with self.parts[Database].transaction() as connection:
            current = Secret(self.parts[Settings].secret)
            Keyring("an earlier secret").retire(connection, current, leaked=False)

    def _add_stopped_webhook(self):
        """It has items queued, but no server will ever call it."""
        stored, queue = self.parts[Webhooks].stored, WebhookQueue(self.parts[Database])
        stored.add(
            "http://127.0.0.1/", None, host=self.host.scope, key_version=0, slot=0, position=0
        )
        [lease] = queue.claim(1)
        queue.enqueue(lease)
        queue.settle(lease, [], pause=0, error="The endpoint answered 410.", stopped="gone")


@contextmanager
def club(url, secret=SECRET, name=AWKWARD):
    with prepared(Settings(url, secret)) as parts:
        yield Club(parts, name)


def tables_of(url):
    """Every row of every table that outlasts a crash."""
    with psycopg.connect(url) as connection:
        names = connection.execute(
            "SELECT relname FROM pg_class WHERE relkind = 'r' AND relpersistence = 'p' "
            "AND relnamespace = 'public'::regnamespace"
        ).fetchall()
        return {
            name: connection.execute(f"SELECT * FROM {name} AS t ORDER BY t::text").fetchall()
            for (name,) in names
        }
