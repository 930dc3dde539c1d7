"""A sample looks the same to its seat, holds a whole deck, and owes nothing to what is hidden."""

import random
from functools import reduce

import pytest

from sabacc.engine import legal_plays
from sabacc.events.base import evolve
from sabacc.model.chance import Stream
from sabacc.model.state import BLANK
from sabacc.model.types import replace
from sabacc.play.betting import Check
from sabacc.record.access import Access
from sabacc.record.codec import read_event
from sabacc.rulesets import rules_of
from sabacc.study.estimates import win_chance
from sabacc.study.knowledge import Knowledge
from sabacc.study.playout import after, checked_round, ready_to_play_out
from sabacc.study.view_state import state_of, step_is_clear
from sabacc.views import view
from tests.support.tables.random_play import random_play
from tests.support.tables.table import GAME, Table, dealt

DRAWING_FIRST = {"round": ["drawing", "betting"], "small_blind": 0, "big_blind": 0}
PASSIVE, ACTIVE = ("check", "call", "stand", "pass"), ("draw", "call_hand")


def moments(games, every):
    """Some states in which a hand is in play, each with one of its seats."""
    rng = random.Random(0)
    for table in games:
        for state in [state for state in table.rests if state.hand][::every]:
            yield table, state, rng.choice(list(state.hand.seats))


def knowledge_of(table, state, seat):
    return Knowledge(state, seat, table.events[state.deal_seq - 1 : state.seq])


def every_card(state):
    held = [card for seat in state.hand.seats.values() for card in seat.cards + seat.field]
    return sorted([*held, *(card for pile in state.hand.piles.values() for card in pile)])


def check_sample(table, state, seat):
    knowledge = knowledge_of(table, state, seat)
    sample = knowledge.sample(Stream(b"test", str(state.seq)))

    assert view(GAME, sample, seat) == view(GAME, replace(state, head=None), seat)
    assert every_card(sample) == every_card(state)
    for number, held in sample.hand.seats.items():
        rules = rules_of(state)
        for at, card in enumerate(held.cards):
            assert card in rules.inference.stock(rules.deck, at), (number, held)
    return sample


def test_a_sample_looks_the_same_to_its_seat_and_holds_each_card_once(games, sized):
    changed = 0
    for table, state, seat in moments(games, sized(2, 1)):
        changed += check_sample(table, state, seat).hand.piles != state.hand.piles
    assert changed


def test_a_sample_is_the_same_when_it_is_made_with_every_other_secret_closed(games, sized):
    for table, state, seat in moments(games, sized(10, 3)):
        access = Access.while_playing(state.table.seats[seat].player)
        entries = table.entries[state.deal_seq - 1 : state.seq]
        events = [read_event(access.redact(entry)) for entry in entries]
        closed = reduce(evolve, events, replace(BLANK, seq=state.deal_seq - 1))

        from_closed = Knowledge(closed, seat, events).sample(Stream(b"test", ""))
        from_open = knowledge_of(table, state, seat).sample(Stream(b"test", ""))

        assert replace(from_closed, last_proofs={}) == replace(from_open, last_proofs={})


def test_the_state_made_from_a_view_has_the_same_plays_of_cards(games, sized):
    def of_cards(state):
        kinds = {play.kind() for play in legal_plays(state, state.turn)}
        return kinds - {"bet", "raise", "protect", "call_hand"}

    for _, state, _ in moments(games, sized(3, 1)):
        if state.table.status == "active":
            made = state_of(view(GAME, state, state.turn))
            sample = Knowledge(made, state.turn, None).sample(Stream(b"test", ""))

            assert every_card(sample) == every_card(state)
            assert of_cards(sample) >= of_cards(state)


def check_turns_to_come(state, seat):
    """If all stand and check, a view that is clear leads to the same turns as its game."""

    def turns(state):
        state, found = ready_to_play_out(state), []
        while state.hand and len(found) < 20:
            kinds = {play.kind(): play for play in legal_plays(state, state.turn)}
            if state.phase != "betting":
                found.append((state.hand.round, state.phase, state.turn))
            state = after(state, next(kinds[kind] for kind in PASSIVE if kind in kinds))
        return found

    if clear := step_is_clear(seen := view(GAME, state, seat)):
        made = Knowledge(state_of(seen), seat, None).sample(Stream(b"test", ""))
        assert turns(made) == turns(state)
    return clear


@pytest.mark.parametrize(
    ("options", "always_clear"),
    [
        ({"opening": ["betting", "deal", "betting", "shift", "betting"]}, True),
        ({"round": ["betting", "drawing", "betting", "calling", "shift", "calling"]}, True),
        ({"after_call": ["finish_drawing", "betting"]}, True),
        ({"after_call": ["finish_drawing", "last_trade"]}, False),
    ],
)
def test_the_state_made_from_a_view_has_the_same_turns_to_come(options, always_clear):
    options, clear = {**options, "call_from_round": 1, "max_rounds": 2}, set()
    for seed in range(6):
        table, rng = Table(seed, seats=[{}] * 3, options=options), random.Random(seed)
        table.play({"type": "deal"})
        while table.state.hand:
            clear.add(check_turns_to_come(table.state, rng.randrange(3)))
            table.play(rng.choice([p for p in table.legal() if p.kind() in (*PASSIVE, *ACTIVE)]))
    assert clear == {True, always_clear}


def test_any_seat_in_a_hand_has_a_chance_under_any_house_rules(games, sized):
    for table, state, seat in moments(games[: sized(1, 20)], sized(10, 20)):
        if not state.hand.seats[seat].folded:
            assert 0 <= win_chance(view(table.id, state, seat), work=0) <= 1


def test_a_checked_round_ends_as_it_does_when_each_seat_checks(games):
    def cards_and_chips(state):
        held = state.hand and [(s.cards, s.field, s.stake) for s in state.hand.seats.values()]
        return state.table, state.phase, state.turn, held

    compared = 0
    for _, state, _ in moments(games, 1):
        start = state = ready_to_play_out(state)
        if at_once := checked_round(start):
            while state.hand and state.hand.step == start.hand.step:
                state = after(state, Check())
            assert cards_and_chips(at_once) == cards_and_chips(state)
            compared += 1
    assert compared or not any(s.phase == "betting" for table in games for s in table.rests)


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ("standard", {"shift_source": "pool", "opening": ["deal", "announce", "shift", "betting"]}),
        ("standard", {"field_face_up": False, "shift_cards": "all"}),
        ("corellian-spike", {}),
    ],
)
def test_a_long_hand_at_a_full_table_is_sampled_through_its_reshuffles(ruleset, options, sized):
    for seed in range(sized(1, 10)):
        rng, never_called = random.Random(seed), {}
        if ruleset == "standard":
            never_called = {"call_from_round": None}
        options = {**options, **never_called, "max_rounds": 25}
        table = Table(seed, ruleset=ruleset, seats=[{"stack": 10**6}] * 8, options=options)
        while not table.state.finished_hands:
            if (play := random_play(table, rng)).kind() not in ("fold", "junk", "bet", "raise"):
                table.play(play)
                if table.state.hand and rng.random() < 0.05:
                    check_sample(table, table.state, rng.randrange(8))
        assert any(entry["data"].get("source") for entry in table.entries)


def samples(table, seat, count=40):
    knowledge = knowledge_of(table, table.state, seat)
    return [knowledge.sample(Stream(b"test", str(n))).hand for n in range(count)]


def test_an_announced_total_holds_through_a_draw_and_a_card_protected_face_up():
    cards = ["coins:15", "coins:1", "coins:2", "sabres:14", "sabres:1", "sabres:2", "staves:4"]
    table = dealt(cards=cards, opening=["deal", "announce"], field_face_up=True, **DRAWING_FIRST)
    table.play({"type": "protect", "card": "coins:15"}, {"type": "draw"})
    deck = rules_of(table.state).deck

    hands = samples(table, 0)

    for hand in hands:
        held = [deck.total([card]) for card in hand.seats[1].cards]
        assert 14 in held or sum(held) == 29
        assert deck.total(hand.seats[2].cards) == 2
    assert len({hand.seats[1].cards for hand in hands}) > 10


def test_a_seats_own_discard_stays_in_the_face_down_pile():
    table = dealt(cards=["coins:15"], opening=["deal"], **DRAWING_FIRST)
    table.play({"type": "trade", "card": "coins:15"})

    assert {hand.piles["discard"] for hand in samples(table, 1)} == {("coins:15",)}
    assert len({hand.piles["discard"] for hand in samples(table, 2)}) > 10


def test_a_card_lost_to_a_pooled_shift_is_in_some_hand():
    options = {
        "shift_source": "pool",
        "shift_cards": "all",
        "opening": ["deal", "shift", "betting"],
    }
    table = dealt(cards=["coins:15", "coins:1", "coins:2", "sabres:14"], dice=[6, 6], **options)
    assert any(entry["data"].get("shift") for entry in table.entries)

    for hand in samples(table, 1):
        held = {card for seat in hand.seats.values() for card in seat.cards}
        assert held >= {"coins:15", "sabres:14"}


def test_a_discard_that_a_rival_took_stays_in_its_hand():
    table = dealt("corellian-spike")
    top, given = table.state.hand.piles["discard"][0], table.state.hand.seats[1].cards[0]
    table.play({"type": "swap", "card": given})

    hands = samples(table, 0)

    assert all(top in hand.seats[1].cards for hand in hands)
    assert len({hand.seats[1].cards for hand in hands}) > 10


def test_a_kessel_seat_knows_the_hand_that_it_gave_away_and_a_third_seat_does_not():
    table = Table(ruleset="kessel", seats=[{}] * 3, options={"tokens_per_player": 1})
    table.play(*[{"type": "pick_token", "token": "direct-transaction"}] * 3, {"type": "deal"})
    given = table.state.hand.seats[1].cards
    table.play({"type": "play_token", "token": "direct-transaction", "target": 0})

    assert {hand.seats[0].cards for hand in samples(table, 1)} == {given}
    assert len({hand.seats[0].cards for hand in samples(table, 2)}) > 10
    assert len({hand.opening_kept["p3"] for hand in samples(table, 1)}) > 5
