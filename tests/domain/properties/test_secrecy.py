"""Nobody learns a card that is not theirs to see."""

import random

import msgspec
import pytest

from sabacc.events.base import evolve
from sabacc.events.cards import CardsDealt, PileShuffled
from sabacc.model.state import BLANK, POOL
from sabacc.model.types import replace
from sabacc.play.command import HOST, Deal
from sabacc.record.access import Access, Viewer
from sabacc.record.codec import replay
from sabacc.record.prose import prose
from sabacc.record.sentences import sentences
from sabacc.rulesets import RULESETS, rules_of
from sabacc.table_text import table_text
from sabacc.views import view
from tests.support.tables.plays import all_of
from tests.support.tables.random_play import random_options, random_play
from tests.support.tables.table import GAME, Table

SPECTATOR = Viewer("spectator")


def players_of(table):
    return [f"p{number + 1}" for number in range(table.state.table.players)]


def own_secrets_only(viewer):
    return Access(viewer, "referee", 0, False, frozenset())


def test_a_view_needs_only_the_entries_that_its_viewer_gets(games):
    rng = random.Random(3)
    for table in games:
        for player in (None, *rng.sample(players_of(table), 2)):
            access, state = own_secrets_only(Viewer("seat", player)), BLANK
            for live in table.rests:
                state = replay(map(access.redact, table.entries[state.seq : live.seq]), state)
                seat = live.table.seat_of(player)

                # A table as text is made from such a view alone.
                assert view(GAME, state, seat, labels=True) == view(GAME, live, seat, labels=True)


def test_every_viewer_can_read_a_game_as_prose(games):
    for table in games:
        for viewer in (SPECTATOR, Viewer("seat", "p1")):
            told = list(prose(map(own_secrets_only(viewer).redact, table.entries)))

            assert any(line.startswith("The game ends") for line in told)
            assert not [line for line in told if "?" in line or "None" in line]


def test_a_secret_is_for_whoever_sat_in_the_seat_at_the_time(games):
    """So a seat's new player reads none of the former's, nor the former any of the new one's."""
    for table in games:
        state = BLANK
        for event, entry in zip(table.events, table.entries, strict=True):
            state = evolve(state, event)
            seated = {seat.player for seat in state.table.seats}
            for player in players_of(table) if entry["secrets"] else ():
                redacted = own_secrets_only(Viewer("seat", player)).redact(entry)
                opened = [secret for secret in redacted["secrets"] if "value" in secret]

                assert all(secret["for"] == player for secret in opened)
                # A proof ends its append, so a leaver's comes after they have left.
                assert player in seated or not opened or entry["type"] == "action_signed"
                if isinstance(event, CardsDealt):
                    assert bool(opened) == (player == state.table.seats[event.seat].player)


def test_no_secret_of_a_live_or_later_hand_is_open_to_host_or_spectator(games):
    for table in games:
        for state in table.rests[::10]:
            disclosed = frozenset(range(1, state.finished_hands + 1))
            secrets = [s for entry in table.entries[: state.seq] for s in entry["secrets"]]
            for viewer in (SPECTATOR, Viewer("host")) if state.phase != "ended" else ():
                access = Access.of(viewer, state, disclosed)

                assert {s["hand"] for s in secrets if access.sees(s)} <= disclosed


def test_a_viewer_with_a_last_hand_sees_no_later_secret_and_is_promised_none(games):
    for table in games:
        state, everything = table.state, frozenset(range(1, table.state.finished_hands + 1))
        secrets = [secret for entry in table.entries for secret in entry["secrets"]]
        whole = Access.of(Viewer("seat", "a player who left"), state, everything)
        for last in range(state.table.hand):
            access = replace(whole, last_hand=last)
            promised = access.without_last_hand()

            assert {s["hand"] for s in secrets if access.sees(s)} - {None} == {*range(1, last + 1)}
            assert all(access.sees(secret) for secret in secrets if promised.sees(secret))


def twins(ruleset, rng):
    """Two games just dealt, alike but for one card of one seat's; and that seat."""
    rules = RULESETS[ruleset]
    create = {
        "ruleset": ruleset,
        "reveal": "referee",
        "seats": [{}] * rng.randint(2, rules.max_seats),
        "options": random_options(rules, rng),
    }
    seed, choices = rng.random(), rng.random()

    def first_deal(**script):
        table, chooser = Table(seed, **create, **script), random.Random(choices)
        while not (table.state.finished_hands or all_of(table, PileShuffled)):
            table.play(random_play(table, chooser))
        return table

    model = first_deal()
    if model.state.hand is None:
        return twins(ruleset, rng)
    seat = rng.choice(model.state.live_hand.live)
    piles = [e for e in all_of(model, PileShuffled) if e.pile != POOL and not e.source]
    cards = [card for pile in piles for card in pile.secrets[0].value.cards]
    mine = model.state.live_hand.live.index(seat)
    # An announced total is public, so there only the suit may differ.
    announced = "announce" in model.state.options.get("opening", ())
    value = rules.deck[cards[mine]].value
    spare = [
        at
        for at in range(piles[0].count // 2, piles[0].count)
        if cards[at] != cards[mine] and (rules.deck[cards[at]].value == value) == announced
    ]
    if not spare:
        return twins(ruleset, rng)
    swapped = list(cards)
    swapped[mine], swapped[spare[-1]] = cards[spare[-1]], cards[mine]
    ours, theirs = first_deal(script=[{"cards": cards}]), first_deal(script=[{"cards": swapped}])
    a, b = ours.state, theirs.state
    # The opening may already have shifted one of the two cards, or dealt it to someone.
    if a.hand.seats[seat] == b.hand.seats[seat] or in_the_open(a, seat) != in_the_open(b, seat):
        return twins(ruleset, rng)
    return ours, theirs, seat


def in_the_open(state, seat):
    """The cards that the rules have given to somebody other than this seat."""
    if state.hand is None:
        return None
    place = state.hand.seats[seat]
    return (
        [other for number, other in state.hand.seats.items() if number != seat],
        [state.hand.pile(name) for name in rules_of(state).open_piles],
        place.cards if place.shown else (),
        place.field if place.shown or place.field_up else (),
    )


def translated(play, ours, theirs):
    """The same play, naming the cards that lie in the same places of the other game's hand."""
    seat = ours.state.turn
    held = (table.state.live_hand.seats[seat].cards for table in (ours, theirs))
    same = dict(zip(*held, strict=True))
    changes = {
        name: tuple(same.get(c, c) for c in value) if isinstance(value, tuple) else same.get(value)
        for name, value in msgspec.structs.asdict(play).items()
        if isinstance(value, tuple) or value in same
    }
    return replace(play, **changes)


def unhashed(entry):
    secrets = [{k: v for k, v in secret.items() if k != "commit"} for secret in entry["secrets"]]
    return {**entry, "secrets": secrets, "hash": None, "prev": None, "signature": None}


def play_alike(ours, theirs, seat, rng):
    """Plays both games until the card comes out. Returns how many events keep it hidden."""
    others = [number for number in range(len(ours.stacks)) if number != seat]
    assert ours.state.live_hand.seats[seat].cards != theirs.state.live_hand.seats[seat].cards
    while ours.state.hand:
        for viewer in (None, HOST, *others):
            seen = [table.view(viewer, labels=True) for table in (ours, theirs)]
            assert seen[0] == replace(seen[1], head=seen[0].head)  # it hashes salted commitments
            assert table_text(seen[0]) == table_text(seen[1])
        probe = rng.choice([Deal(), *ours.legal()])
        for by in others:
            assert ours.refusal(probe, by) == theirs.refusal(probe, by)
        play, a, b = random_play(ours, rng), ours.state, theirs.state
        twin = translated(play, ours, theirs)
        if [ours.refusal(play), theirs.refusal(twin)] != [None, None]:
            return a.seq  # two like cards in one hand were two different ones in the other
        ours.play(play)
        theirs.play(twin)
        for event, other in zip(ours.events[a.seq :], theirs.events[b.seq :], strict=False):
            a, b = evolve(a, event), evolve(b, other)
            if in_the_open(a, seat) != in_the_open(b, seat):
                return a.seq - 1
    return ours.state.seq


@pytest.mark.parametrize("ruleset", RULESETS)
def test_games_that_differ_in_one_hidden_card_look_alike_to_everyone_else(ruleset, sized):
    rng = random.Random(ruleset)
    for _ in range(sized(4, 40)):
        ours, theirs, seat = twins(ruleset, rng)
        hidden = play_alike(ours, theirs, seat, rng)

        for player in {None, *players_of(ours)} - {f"p{seat + 1}"}:
            a, b = (table.seen_by(Viewer("seat", player))[:hidden] for table in (ours, theirs))
            assert list(map(unhashed, a)) == list(map(unhashed, b))
            assert sentences(a, None) == sentences(b, None)
        a, b = (table.seen_by(SPECTATOR)[:hidden] for table in (ours, theirs))
        assert list(prose(a)) == list(prose(b))
