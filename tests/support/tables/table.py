"""Conveniences for tests, on the game in memory that the library plays."""

import random

import msgspec

from sabacc.commands.create import CreateGame
from sabacc.commands.disputes import OpenDispute
from sabacc.engine import commands_of, decide, legal_plays
from sabacc.library.local_game import LocalGame
from sabacc.model.canonical import canonical
from sabacc.model.refusal import Refusal
from sabacc.model.types import replace
from sabacc.play.command import Deal
from sabacc.record.entries import Signer
from sabacc.rulesets import rules_of
from tests.support.clients.signing import proof_by

GAME = "00000000-0000-4000-8000-000000000001"
SIGNER = Signer(bytes(range(32)))
START = 1_777_925_700_000


class Table(LocalGame):
    """`create` is the body of POST /v1/games. All its chance follows from `seed`.

    With `rules_version`, it is a game that an earlier release created.
    """

    def __init__(self, seed=0, rules_version=None, **create):
        self.rules_version = rules_version
        self.random = random.Random(seed)
        self.events = []
        command = msgspec.convert({"host": "host-1", **create}, CreateGame)
        super().__init__(command, id=GAME, signer=SIGNER, random_bytes=self._bytes, now=START)

    def _bytes(self, count):
        return self.random.randbytes(count)

    def envelope(self, by, command, seen_seq=None):
        if isinstance(command, dict):
            command = msgspec.convert(command, commands_of(rules_of(self.state))[command["type"]])
        return replace(super().envelope(by, command, seen_seq), rules_version=self.rules_version)

    def record(self, before, envelope, decision):
        """Keeps the typed events too, and the entries as read back from their stored bytes."""
        first = len(self.entries)
        super().record(before, envelope, decision)
        self.entries[first:] = msgspec.json.decode(canonical(self.entries[first:]))
        self.events += decision.events
        self.now += 1

    def send(self, by, command):
        """Carries out a command, given as a value or as JSON, that must be accepted.

        A seat that has its `key_of` signs it.
        """
        if isinstance(by, int) and self.state.table.seats[by].public_key:
            command = self.envelope(by, command).command
            if not isinstance(command, OpenDispute):
                self.submit(by, command, self.state.seq, proof_by(self, by, command))
                return self
        self.submit(by, command)
        return self

    def play(self, *plays):
        """Each play is made by the seat on turn."""
        for play in plays:
            self.send(self.state.turn, play)
        return self

    def refusal(self, command, by=None, seen_seq=None):
        """Why the command would be refused, or None. Nothing changes."""
        envelope = self.envelope(self.state.turn if by is None else by, command, seen_seq)
        decision = decide(self.state, envelope)
        return decision if isinstance(decision, Refusal) else None

    def legal(self):
        return legal_plays(self.state, self.state.turn)

    def seen_by(self, viewer):
        """The entries as a Viewer may read them now."""
        access = self.access(viewer)
        return [access.redact(entry) for entry in self.entries]

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    @property
    def stacks(self):
        return [seat.stack for seat in self.state.table.seats]

    @property
    def result(self):
        return self.state.table.last_result


def dealt(
    ruleset="standard", stacks=(500, 500, 500), cards=(), dice=(), picks=(), seconds=None, **options
):
    """A table just after its first deal, which seat 0 makes. `cards` is the top of the deck."""
    script = [{"cards": cards, "dice": dice, "picks": picks}] if cards or dice or picks else []
    seats = [{"stack": stack} for stack in stacks]
    table = Table(
        ruleset=ruleset, seats=seats, options=options, script=script, turn_seconds=seconds
    )
    return table.play(Deal())
