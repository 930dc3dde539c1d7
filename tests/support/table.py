"""A game in memory, played through the engine and sealed as the service would seal it."""

import random

import msgspec

from sabacc.commands.create import CreateGame
from sabacc.engine import commands_of, decide, legal_plays
from sabacc.model.canonical import canonical
from sabacc.model.refusal import Refusal
from sabacc.model.state import BLANK
from sabacc.play.command import HOST, CommandEnvelope, Deal
from sabacc.record.access import Access
from sabacc.record.entries import NO_HASH, Signer
from sabacc.record.seal import seal
from sabacc.rulesets import rules_of
from sabacc.views import view

GAME = "00000000-0000-4000-8000-000000000001"
SIGNER = Signer(bytes(range(32)))
START = 1_777_925_700_000


class Table:
    """`create` is the body of POST /v1/games. All its chance follows from `seed`."""

    def __init__(self, seed=0, **create):
        self.random = random.Random(seed)
        self.now = START
        self.state = BLANK
        self.events = []
        self.entries = []  # as read back from their stored bytes
        self.send(HOST, msgspec.convert({"host": "host-1", **create}, CreateGame))

    def envelope(self, by, command, seen_seq=None):
        if isinstance(command, dict):
            command = msgspec.convert(command, commands_of(rules_of(self.state))[command["type"]])
        seeds = self.random.randbytes(32).hex(), self.random.randbytes(32).hex()
        return CommandEnvelope(command, by, self.now, *seeds, seen_seq)

    def send(self, by, command):
        """Carries out a command, given as a value or as JSON, that must be accepted."""
        envelope = self.envelope(by, command)
        decision = decide(self.state, envelope)
        assert not isinstance(decision, Refusal), decision
        prev = self.entries[-1]["hash"] if self.entries else NO_HASH
        sealed = seal(GAME, self.state, prev, envelope, decision, SIGNER, self.random.randbytes)
        self.entries += [msgspec.json.decode(canonical(entry)) for entry in sealed]
        self.events += decision.events
        self.state = decision.state
        self.now += 1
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

    def view(self, viewer=None):
        return view(GAME, self.state, viewer)

    def seen_by(self, viewer):
        """The entries as a Viewer may read them now."""
        disclosed = [e["data"]["hand"] for e in self.entries if e["type"] == "hand_disclosed"]
        access = Access.of(viewer, self.state, frozenset(disclosed))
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
