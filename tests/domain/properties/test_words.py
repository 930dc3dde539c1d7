"""Labels and a table as text, in every rule set and under random house rules."""

import re

from sabacc.engine import decide
from sabacc.events.bets import Staked
from sabacc.library.arguments import read_action
from sabacc.play.command import HOST
from sabacc.rulesets import rules_of
from sabacc.table_text import table_text
from sabacc.views import legal_actions, view
from tests.support.tables.table import GAME

LONGEST_BUTTON = 80
LONGEST_MESSAGE = 2000
PRICES = ("card_cost_paid", "chip_invested", "fold_fee_paid", "sabacc_fold_fee_paid")


def turns(games, every):
    for table in games:
        for state in table.rests[::every]:
            if state.turn is not None:
                yield table, state, legal_actions(state, state.turn, labels=True)


def test_labels_are_short_and_distinct_and_change_nothing_else(games):
    for _, state, actions in turns(games, 2):
        labels = [action.pop("label") for action in actions]

        assert actions == legal_actions(state, state.turn)
        assert len(set(labels)) == len(labels)
        for label in labels:
            assert len(label) <= LONGEST_BUTTON
            assert re.fullmatch(r"[A-Z][^:_?]+", label)


def test_a_label_states_what_the_play_costs(games):
    for table, state, actions in turns(games, 9):
        for action in actions if state.hand else ():
            play, *_ = read_action(rules_of(state), action)
            events = decide(state, table.envelope(state.turn, play)).events
            price = sum(
                event.chips
                for event in events
                if event.__struct_config__.tag in PRICES and event.seat == state.turn
            )
            label = action["label"]

            assert re.findall(r"\(pay (.+)\)", label) == ([f"{price:,}"] if price else [])
            if action["type"] in ("call", "bet", "raise"):
                staked = next(event for event in events if isinstance(event, Staked))
                all_in = " (all in)" if staked.chips == state.stack(state.turn) else ""
                assert label.endswith(f" {action.get('to', staked.chips):,}{all_in}")


def test_a_table_as_text_is_short_and_names_exactly_the_cards_of_its_view(games):
    for table in games:
        for state in (*table.rests[::7], table.state):
            deck = rules_of(state).deck
            for viewer in (HOST, state.turn):
                seen = view(GAME, state, viewer, labels=True)
                text = table_text(seen)
                lines = text.splitlines()

                assert len(text) < LONGEST_MESSAGE
                assert len(lines) <= len(seen.seats) + 7
                assert not re.search(r"\?|None|  ", text)
                for seat in (seat for seat in seen.seats if seat.player):
                    [line] = [line for line in lines if re.match(f"Seat {seat.seat}\\b", line)]
                    named = {
                        code
                        for code, card in deck.cards.items()
                        if card.name in line.partition("That is")[0]
                    }
                    assert f"{seat.stack:,} chip" in line
                    assert named == set(seat.cards + seat.field) - {None}
