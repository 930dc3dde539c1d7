"""Seeded games whose records must stay byte for byte what release 1.0.0 wrote.

This file shares no helper with other tests and never asks a rule set for its options, so that
nothing added later changes the games. It also runs on 1.0.0, which made the digests:

    PYTHON_OF_1.0.0 tests/frozen/seeded_play/scenario.py
"""

import json
import random
from datetime import datetime
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import msgspec

if find_spec("sabacc"):
    from sabacc.bots import choose
    from sabacc.commands.create import CreateGame
    from sabacc.engine import Decision, commands_of, decide
    from sabacc.model.canonical import canonical
    from sabacc.model.chance import Stream
    from sabacc.model.state import BLANK
    from sabacc.play.command import CommandEnvelope
    from sabacc.record.entries import Signer
    from sabacc.record.seal import seal
    from sabacc.rulesets import rules_of
    from sabacc.views import view
else:  # the same things, where 1.0.0 had them
    from domain.bots.choice import choose
    from domain.chance import Stream
    from domain.commands.base import Order as CommandEnvelope
    from domain.commands.create import CreateGame
    from domain.engine import Decision, commands_of, decide
    from domain.record.canonical import canonical
    from domain.record.entries import Signer
    from domain.record.seal import seal
    from domain.rulesets import rules_of
    from domain.state import BLANK
    from domain.view import view

GAMES = Path(__file__).with_name("games.jsonl")
GAME_ID = "00000000-0000-4000-8000-000000000001"
SIGNER = Signer(bytes(range(32)))
STEPS = 150
RARE_PLAYS = ("fold", "junk", "bet", "raise")


def frozen_games():
    """Each has its `seed`, the body that `create`s it, and the `digest` of its record."""
    return [json.loads(line) for line in GAMES.read_text().splitlines()]


def digest_of(game):
    return sha256(b"\n".join(map(canonical, Scenario(game).entries()))).hexdigest()


class Scenario:
    def __init__(self, game):
        self.rng = random.Random(game["seed"])
        self.state, self.now, self.log = BLANK, 1_777_925_700_000, []
        assert self.send("host", msgspec.convert({"host": "h", **game["create"]}, CreateGame))

    def entries(self):
        """Plays with many interruptions, and then to the end of the game."""
        for _ in range(STEPS):
            playable = self.state.turn is not None and self.state.table.status == "active"
            if playable and self.rng.random() < 0.75:
                self.play()
            else:
                self.send(*self.table_command())
        self.send("host", {"type": "resume"})
        self.send("host", {"type": "end_game"})
        while self.state.table.status != "ended":
            self.play()
        return self.log

    def send(self, by, command):
        """Returns whether the command was accepted."""
        if isinstance(command, dict):
            command = msgspec.convert(command, commands_of(rules_of(self.state))[command["type"]])
        seeds = self.rng.randbytes(32).hex(), self.rng.randbytes(32).hex()
        envelope = CommandEnvelope(command, by, self.now, *seeds, rules_version=1)
        decision = decide(self.state, envelope)
        if not isinstance(decision, Decision):
            return False
        prev = self.log[-1]["hash"] if self.log else "0" * 64
        self.log += seal(GAME_ID, self.state, prev, envelope, decision, SIGNER, self.rng.randbytes)
        self.state, self.now = decision.state, self.now + 250
        return True

    def play(self):
        seat, rng = self.state.turn, self.rng
        seen = view(GAME_ID, self.state, seat)
        level = rng.choice(["easy", "hard", None, None])
        if seen.phase == "between_hands":
            away = self.state.table.seats[seat].away
            by, play = "host" if away or rng.random() < 0.2 else seat, {"type": "deal"}
        elif level:
            by, play = seat, choose(seen, level, Stream(rng.randbytes(32), "bot"))
        else:
            by, play = seat, self.random_play(seen)
        assert self.send(by, play), play

    def random_play(self, seen):
        rng = self.rng
        kinds = list(dict.fromkeys(action["type"] for action in seen.legal_actions))
        [kind] = rng.choices(kinds, [0.25 if kind in RARE_PLAYS else 1 for kind in kinds])
        play = dict(rng.choice([action for action in seen.legal_actions if action["type"] == kind]))
        del play["seen_seq"]
        if kind in ("bet", "raise") and rng.random() < 0.4:
            play["to"] = rng.randint(play["to"], seen.betting.max_to)
        return play

    def table_command(self):
        """A sender and a command that is no play. The table may well refuse it."""
        state, table, rng = self.state, self.state.table, self.rng
        if table.status == "paused" and rng.random() < 0.5:
            return "host", {"type": "resume"}
        seat, other = rng.sample(range(len(table.seats)), 2)
        resting = rng.choice([n for n, s in enumerate(table.seats) if s.sitting_out] or [seat])
        invited = rng.choice([s.invitation for s in table.seats if s.invitation] or [1])
        hand = rng.randint(1, max(1, table.hand))
        dispute = rng.choice([d.dispute for d in table.open_disputes] or [1])
        transfers = [{"from": seat, "to": other, "chips": rng.choice([1, 7, 40, 5000])}]
        adjusted = {"outcome": "adjusted", "note": "Agreed.", "transfers": transfers}
        weighted = [
            (8, "clock", "time_out", {"turn": state.turn_seq}),
            (1, "clock", "restart_clock", {"turn": state.turn_seq}),
            (2, seat, "entropy", {"value": f"noise {rng.randrange(1000)}"}),
            (1, seat, "sit_out", {}),
            (4, resting, "sit_in", {}),
            (1, seat, "leave", {}),
            (0.5, "host", "remove_player", {"seat": seat}),
            (3, "host", "add_chips", {"seat": seat, "chips": rng.randint(1, 200)}),
            (3, "host", "open_seat", {"stack": rng.choice([None, 0, 80])}),
            (0.5, "host", "open_seat", {"bot": rng.choice(["easy", "hard"])}),
            (5, "guest", "claim_seat", {"invitation": invited, "name": rng.choice([None, "Bo"])}),
            (1, "host", "replace_token", {"seat": rng.choice([None, seat])}),
            (1, "host", "pause", {}),
            (0.5, "host", "void_hand", {}),
            (1, "host", "disclose", {"hand": hand}),
            (2, rng.choice(["host", seat]), "open_dispute", {"hand": hand, "reason": "Look."}),
            (2, "host", "rule_on_dispute", {"dispute": dispute, **adjusted}),
            (0.5, "host", "rule_on_dispute", {"dispute": dispute, "outcome": "dismissed"}),
            (0.5, "operator", "reseed", {}),
        ]
        [(_, by, kind, fields)] = rng.choices(weighted, [choice[0] for choice in weighted])
        if kind == "time_out" and state.deadline:
            due = round(datetime.fromisoformat(state.deadline).timestamp() * 1000)
            self.now = max(self.now, due)
        return by, {"type": kind, **fields}


if __name__ == "__main__":
    if find_spec("sabacc"):
        raise SystemExit("Only release 1.0.0 may make the digests.")
    games = [{**game, "digest": digest_of(game)} for game in frozen_games()]
    GAMES.write_text("".join(json.dumps(game) + "\n" for game in games))
