import random

import msgspec
import pytest

from sabacc.bots import choose
from sabacc.engine import decide
from sabacc.model.chance import Stream
from sabacc.model.refusal import Refusal
from sabacc.model.view import View
from sabacc.play.command import Deal
from sabacc.rulesets import RULESETS
from tests.support.tables.random_play import random_play, random_table
from tests.support.tables.table import Table, dealt


@pytest.mark.parametrize("ruleset", RULESETS)
def test_bots_play_legally_and_by_their_view_and_stream_alone(ruleset, sized):
    """Random plays are mixed in, to lead the bots where they would not go by themselves."""
    rng, kinds = random.Random(ruleset), set()
    for _ in range(sized(4, 40)):
        table = random_table(ruleset, rng)
        while table.state.turn is not None and table.state.finished_hands < 2:
            seat, key = table.state.turn, rng.randbytes(8)
            seen = table.view(seat)
            as_sent = msgspec.json.decode(msgspec.json.encode(seen), type=View)
            plays = [random_play(table, rng)]
            for level in ("easy", "hard"):
                play = choose(seen, level, Stream(key, "bot"))
                assert table.refusal(play) is None, (level, play, seen)
                assert choose(as_sent, level, Stream(key, "bot")) == play
                plays.append(play)
                kinds.add(play.kind())
            decision = decide(table.state, table.envelope(seat, rng.choice(plays)))
            assert not isinstance(decision, Refusal)
            table.state = decision.state

    assert len(kinds) >= 4


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bot_deals_in_its_turn(level):
    table = Table(seats=[{}, {}])

    assert choose(table.view(0), level, Stream(b"", "bot")) == Deal()


@pytest.mark.parametrize("viewer", [None, "host", 1])
def test_a_bot_needs_the_view_of_the_seat_on_turn(viewer):
    with pytest.raises(ValueError, match="a seat that can play"):
        choose(dealt().view(viewer), "hard", Stream(b"", "bot"))
