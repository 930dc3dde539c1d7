"""Nothing is made or lost, and the record alone gives the game back."""

import random
from collections import Counter

import pytest

from sabacc.events.base import ChipsMoved, evolve
from sabacc.events.game import HandStarted, HandVoided
from sabacc.model.state import BLANK
from sabacc.record.codec import read_event, replay
from sabacc.rulesets import RULESETS, rules_of
from tests.support.tables.random_play import random_play, random_table


def chips_in(state):
    seats = sum(seat.stack + seat.incoming for seat in state.table.seats)
    return seats + state.table.sabacc_pot + (state.hand.pot if state.hand else 0)


def chips_brought(state, command):
    rules = rules_of(state)
    coming = rules.next_options(state.table)
    if command.get("type") == "open_seat":
        return rules.starting_stack(coming, command.get("stack"))
    if command.get("type") == "change_options" and "starting_chips" in command["options"]:
        more = max(0, command["options"]["starting_chips"] - coming["starting_chips"])
        return more * sum(seat.kind != "empty" for seat in state.table.seats)
    return command["chips"] if command.get("type") == "add_chips" else 0


def test_stacks_and_pots_hold_what_was_brought_less_what_was_taken(games):
    for table in games:
        rests = {state.seq for state in table.rests}
        state = evolve(BLANK, table.events[0])
        expected, taken_in_this_hand = chips_in(state), 0
        for event, entry in zip(table.events[1:], table.entries[1:], strict=True):
            expected += chips_brought(state, entry.get("command", {}))
            if isinstance(event, HandStarted):
                taken_in_this_hand = 0
            elif isinstance(event, HandVoided):
                expected += taken_in_this_hand
            elif isinstance(event, ChipsMoved) and event.TARGET == "outside":
                expected -= event.chips
                taken_in_this_hand += event.chips
            state = evolve(state, event)

            assert all(seat.stack >= 0 for seat in state.table.seats)
            assert state.seq not in rests or chips_in(state) == expected, entry
        assert state.table.sabacc_pot == 0 or not any(seat.player for seat in state.table.seats)


def test_every_card_is_in_exactly_one_place(games):
    for state in (state for table in games for state in table.rests if state.hand):
        piles = [card for pile in state.hand.piles.values() for card in pile]
        held = [card for place in state.hand.seats.values() for card in place.cards + place.field]
        deck = rules_of(state).deck.codes if state.hand.chance.shuffles else ()

        assert Counter(piles + held) == Counter(deck)


def test_a_live_hand_always_waits_for_a_seat_that_can_play(games):
    for state in (state for table in games for state in table.rests if state.hand):
        assert state.turn in state.hand.live
        assert state.table.status == "paused" or not state.table.seats[state.turn].away


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_hand_ends(ruleset):
    rng = random.Random(ruleset)
    for _ in range(15):
        table = random_table(ruleset, rng)
        while table.state.turn is not None and not table.state.finished_hands:
            table.play(random_play(table, rng))

            assert table.state.seq < 5000
        assert table.state.hand is None


def test_the_stored_bytes_hold_the_events(games):
    for table in games:
        assert [read_event(entry) for entry in table.entries] == table.events


def test_replay_gives_the_live_state_after_every_command(games):
    for table in games:
        state = BLANK
        for live in table.rests:
            state = replay(table.entries[state.seq : live.seq], state)

            assert state == live


def test_replay_can_start_at_any_hand(games):
    for table in games:
        state = BLANK
        for live in table.rests:
            append = table.entries[state.seq : live.seq]
            starts = [n for n, entry in enumerate(append) if entry["type"] == "hand_started"]
            state = replay(append, None if starts else state)

            assert starts in ([], [0])
            assert state == live
