"""What a view offers and what the engine accepts are the same thing."""

import random
import re
from collections import defaultdict

import msgspec

from sabacc.engine import decide, legal_plays
from sabacc.model.refusal import Refusal
from sabacc.model.types import replace
from sabacc.play.command import HOST, CommandEnvelope, Deal
from sabacc.rulesets import rules_of
from sabacc.views import view
from tests.support.tables.eventful_play import random_table_command
from tests.support.tables.table import GAME, START, Table

SEED = "00" * 32


def refusal(state, by, command):
    decision = decide(state, CommandEnvelope(command, by, START, SEED))
    return decision if isinstance(decision, Refusal) else None


def plays_ever_legal(games):
    by_kind = defaultdict(dict)
    for state in (state for table in games for state in table.rests):
        for play in legal_plays(state, state.turn):
            by_kind[play.kind()][play] = None
    return [list(plays) for plays in by_kind.values()]


def unordered(play):
    fields = msgspec.structs.astuple(play)
    return play.kind(), [sorted(f) if isinstance(f, tuple) else f for f in fields]


def offered(state, by, play):
    legal = legal_plays(state, by)
    if not hasattr(play, "to"):
        return unordered(play) in map(unordered, legal)
    if play.kind() not in (listed.kind() for listed in legal):
        return False
    stakes = view(GAME, state, by).betting
    in_step = play.to % stakes.step == 0 or play.to == stakes.max_to
    return in_step and stakes.min_to <= play.to <= stakes.max_to


def tries(state, kinds, rng):
    """Some legal plays, one of each kind from another moment, and bets round their limits."""
    by = HOST if state.turn is None or state.table.seats[state.turn].away else state.turn
    legal = legal_plays(state, by)
    plays = rng.sample(legal, min(2, len(legal))) + [rng.choice(kind) for kind in kinds]
    for bet in (play for play in legal if hasattr(play, "to")):
        most = view(GAME, state, by).betting.max_to
        plays += [replace(bet, to=to) for to in (bet.to - 1, bet.to + 1, most, most + 1)]
    yield from ((by, play) for play in plays)
    yield rng.choice([HOST, *range(len(state.table.seats))]), rng.choice([*legal, Deal()])


def assert_cites_real_rules(state, refused):
    known = set(rules_of(state).numbered_rules())
    assert set(re.findall(r"\b[A-Z]{3}-\d+", refused.message)) <= known
    assert refused.rule is None or refused.rule in known
    if refused.code == "illegal_action":
        assert refused.message.endswith(f"({refused.rule}).")


def test_a_play_is_accepted_exactly_when_it_is_offered(games):
    rng, kinds = random.Random(1), plays_ever_legal(games)
    for state in (state for table in games for state in table.rests):
        for by, play in tries(state, kinds, rng):
            refused = refusal(state, by, play)

            assert (refused is None) == offered(state, by, play), (by, play, refused)
            if refused:
                assert_cites_real_rules(state, refused)


def test_the_seat_on_turn_always_has_a_play(games):
    for state in (state for table in games for state in table.rests):
        if state.turn is not None and state.table.status == "active":
            assert legal_plays(state, state.turn)


def test_a_refused_table_command_cites_only_real_rules(games):
    rng, table, refusals = random.Random(2), Table(seats=[{}, {}]), 0
    for table.state in (state for game in games for state in game.rests):
        if refused := refusal(table.state, *random_table_command(table, rng)):
            refusals += 1
            assert_cites_real_rules(table.state, refused)
    assert refusals


def test_every_event_cites_only_real_rules(games):
    for table in games:
        known = set(rules_of(table.state).numbered_rules())
        data = msgspec.json.encode([entry["data"] for entry in table.entries]).decode()

        assert set(re.findall(r'"rule":"(.*?)"', data)) <= known
