"""Every event has a sentence, wherever in the game the telling starts."""

import random

from sabacc.events.base import Event
from sabacc.record.access import Viewer
from sabacc.record.prose import tell
from sabacc.record.sentences import FRESH_STARTS, public_state, sentences

VIEWERS = (Viewer("spectator"), Viewer("seat", "p1"), Viewer("host"))


def test_every_event_has_one_sentence_which_is_its_line_of_prose_if_it_has_one(games):
    for table, viewer in zip(games, VIEWERS * len(games), strict=False):
        entries = table.seen_by(viewer)
        lines, _ = sentences(entries, None)
        in_prose = [line for line, _ in tell(entries)]
        left_out = {line.seq for line in lines} - {line.seq for line in in_prose}

        assert [line.seq for line in lines] == [entry["seq"] for entry in entries]
        assert [line for line in lines if line.seq not in left_out] == in_prose
        for kind in {type(table.events[seq - 1]) for seq in left_out}:
            assert kind.tell_briefly is not Event.tell_briefly, f"{kind.__name__} has no sentence"


def test_a_telling_from_the_middle_needs_only_its_own_hand(games):
    rng = random.Random(13)
    for table in games[:4]:
        entries = table.seen_by(rng.choice(VIEWERS))
        whole, _ = sentences(entries, None)
        for at in rng.sample(range(1, len(entries)), 10):
            start = max(n for n in range(at) if entries[n]["type"] in FRESH_STARTS)
            state = public_state(table.entries[start:at])

            assert sentences(entries[at : at + 20], state)[0] == whole[at : at + 20]
