"""The clients of a crowd that run tournaments, one after another, and play for their entrants."""

import random
import time

from tests.support.clients.client import Game
from tests.support.crowds.crowd_tables import ACCOUNTS, Guests
from tests.support.tables.reports import STAKES

SEASON = "crowd"
STACK = 1000
_LONGEST_STALL = 240  # seconds. A step that a fault had lost would stall it for good.


class Organiser:
    """Its tournaments are dealt. Each has a bot, a late entrant and a guest who is then erased."""

    def __init__(self, client, number):
        self.client, self.rng = client, random.Random(number)
        self.guests = Guests(client, f"organiser-{number}")
        self.ended = {}  # the last view of each tournament, by its id
        self._create()

    def step(self):
        if self._advance():
            self._create()

    def stop(self):
        """Leaves no bot, clock or step to add to the log."""
        if self.tournament.view()["status"] == "registering":
            self._send("host", "start_round")
        self._send("host", "end")
        while not self._advance():
            pass

    def _terms(self):
        rounds = [{"ends": {"hands": 1}, "advance": {"overall": 4}}, {"ends": {"hands": 1}}]
        return [{"bot": "easy"}], {"rounds": rounds, "break_seconds": 1, "turn_seconds": 5}

    def _create(self):
        self.since = time.time()
        others, terms = self._terms()
        *members, self._late = ({"account": each} for each in self.rng.sample(ACCOUNTS, 4))
        self._guest = self.guests.new()
        self.tournament = self.client.tournament(
            [self._guest, *members, *others],
            stack=STACK,
            table_size=3,
            points=[10, 6, 3, 1],
            metadata={"season": SEASON},
            **terms,
        )
        self._seat_tokens, self._moved = {}, (0, time.monotonic())

    def _advance(self):
        """Does whatever is its to do just now. Returns whether the tournament has ended."""
        view = self.tournament.view()
        if view["seq"] != self._moved[0]:
            self._moved = view["seq"], time.monotonic()
        assert time.monotonic() < self._moved[1] + _LONGEST_STALL, view
        if view["status"] == "ended":
            self.ended[view["id"]] = view
            self.guests.erase(self._guest)
        elif view["status"] == "registering":
            self.tournament.enter(**self._late)
            self._send(1, {"type": "entropy", "value": str(self.rng.random())})
            self._send("host", "start_round")
        elif not self._run_round(view):
            time.sleep(0.1)
        return view["status"] == "ended"

    def _run_round(self, view):
        """Returns whether it had anything to send."""
        still_in = [row["entrant"] for row in view["standings"] if not row["out"]]
        chance = self.rng.random()
        if view["paused"] or chance < 0.02:
            return self._send("host", "resume" if view["paused"] else "pause")
        if chance < 0.03 and len(still_in) > 3:
            return self._send("host", {"type": "withdraw", "entrant": self.rng.choice(still_in)})
        played = [self._play(*each, still_in) for each in self._open_tables(view)]
        return any(played)

    def _open_tables(self, view):
        """The game, its view and its entrants. A table that was drawn may not be open yet."""
        for table in view["tables"]:
            made = {"game": {"id": table["game"]}, "seat_tokens": [], "spectator_token": None}
            game = Game(self.client, made)
            if table["status"] == "playing" and (reply := game.get()).status != 404:
                yield game, reply.ok(), table["entrants"]

    def _play(self, game, view, entrants, still_in):
        if view["turn"] is None or (entrant := entrants[view["turn"]]) not in still_in:
            return False
        token = self._seat_token(game, entrant)
        if legal := token and game.view(token)["legal_actions"]:
            reply = game.act(token, self.rng.choice(legal))
            return reply.status == 409 or reply.ok()
        return False

    def _seat_token(self, game, entrant):
        if (game.id, entrant) not in self._seat_tokens and self.tournament.tokens[entrant]:
            you = self.tournament.view(entrant)["you"]
            self._seat_tokens[you["game"], entrant] = you["seat_token"]
        return self._seat_tokens.get((game.id, entrant))

    def _send(self, who, action):
        """The server's own steps may have made it too late."""
        reply = self.tournament.act(who, action)
        return reply.status == 409 or reply.ok()


class OrganiserWithRealCards(Organiser):
    """A seat at each table counts the chips. Some counts are withdrawn, and made again."""

    def _terms(self):
        rounds = [{"ends": {"hands": 1}, "advance": {"per_table": 1}}, {"ends": {"hands": 1}}]
        rules = {"ruleset": "corellian-spike", "options": STAKES}
        return [], {"rounds": rounds, "cards": "real", **rules}

    def stop(self):
        self._stopping = True
        super().stop()

    def _create(self):
        super()._create()
        self._closed_round, self._stopping = 0, False

    def _run_round(self, view):
        if self._stopping:
            return False
        if view["status"] == "break":
            return self._send("host", "start_round")
        tables = list(self._open_tables(view)) if self._closed_round < view["round"] else []
        if len(tables) < len(view["tables"]):
            return False
        for game, seen, entrants in tables:
            token, hand = self._seat_token(game, entrants[0]), 1
            self._count(game, seen, token, hand)
            while self.rng.random() < 0.3:
                game.act("host", {"type": "withdraw_report", "hand": hand}).ok()
                self._count(game, seen, token, hand := hand + 1)
        self._closed_round = view["round"]
        return self._send("host", "end_round")

    def _count(self, game, view, token, hand):
        stacks = [seat["stack"] for seat in view["seats"]]
        loser, winner = self.rng.sample(range(len(stacks)), 2)
        stacks[loser] -= (lost := self.rng.randint(1, stacks[loser] // 2))
        stacks[winner] += lost
        game.act(token, {"type": "report_stacks", "hand": hand, "stacks": stacks}).ok()
