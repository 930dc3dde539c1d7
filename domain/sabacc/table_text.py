"""A table in a few lines for a chat. It is made from a view alone, so it shows no more."""

from collections.abc import Iterator, Sequence

from sabacc.events.narrator import counted, listed
from sabacc.events.options import settings_in_words
from sabacc.model.cards import Deck
from sabacc.model.one_line import one_line
from sabacc.model.seat_labels import visible_part
from sabacc.model.state import BETWEEN_HANDS
from sabacc.model.view import SeatView, View
from sabacc.rulesets import RULESETS
from sabacc.rulesets.base import RuleSet

MOST_PLAYS_LISTED = 16
MOST_CHANGES_LISTED = 6

_STATES = {"all_in": "all in", "folded": "folded", "out": "out"}


def table_text(view: View) -> str:
    """The view must have labels. No line starts with users' text, so none can pose as another."""
    rules = RULESETS[view.ruleset]
    lines = [
        _heading(rules, view),
        " ".join([*_pots(view), *_in_the_open(rules, view), *rules.wording.table_notes(view)]),
        *(_seat(rules, view, seat) for seat in view.seats if seat.state != "empty"),
        *_outcome(view),
        *_what_comes_next(view),
        *_own_plays(view),
    ]
    return "".join(f"{one_line(line)}\n" for line in lines if line)


def _heading(rules: RuleSet, view: View) -> str:
    if view.status == "ended":
        when = f"ended after {counted(view.hand, 'hand')}"
    elif view.round is None:
        when = f"after hand {view.hand}" if view.hand else "before the first hand"
    else:
        in_round = f"round {view.round}, " if view.round else "opening "
        when = f"hand {view.hand}, {in_round}{view.phase.replace('_', ' ')}"
    return f"{rules.title}, {when}{' (scripted)' if view.scripted else ''}"


def _pots(view: View) -> Iterator[str]:
    if view.hand_pot:
        side_pots = listed(f"{pot.chips:,}" for pot in view.pots[1:])
        on_the_side = f", of which {side_pots} on the side" if view.pots[1:] else ""
        yield f"Hand pot: {view.hand_pot:,}{on_the_side}."
    if view.sabacc_pot:
        yield f"Sabacc pot: {view.sabacc_pot:,}."


def _in_the_open(rules: RuleSet, view: View) -> Iterator[str]:
    if tops := [pile.cards[0] for pile in view.piles.values() if pile.cards]:
        yield f"On top of the discards: {_cards(rules.deck, tops)}."
    if view.dice:
        yield f"Last roll: {listed(map(str, view.dice))}."


def _seat(rules: RuleSet, view: View, seat: SeatView) -> str:
    if seat.state == "open":
        kept_for = f", for {seat.name}" if visible_part(seat.name) else ""
        return f"Seat {seat.seat} is open{kept_for}."
    marks = {
        "you": seat.seat == view.you,
        "dealer": seat.seat == view.dealer and view.round is not None,
        "bot": seat.bot is not None,
    }
    name = "" if seat.display_name == f"Seat {seat.seat}" else f", {seat.name}"
    roles = ", ".join(mark for mark, applies in marks.items() if applies)
    facts = ", ".join([*_standing(seat), *rules.wording.seat_notes(view, seat)])
    held = " ".join(_holding(rules, view, seat))
    return f"Seat {seat.seat}{name}{f' ({roles})' if roles else ''}: {facts}. {held}".rstrip()


def _standing(seat: SeatView) -> Iterator[str]:
    yield counted(seat.stack, "chip")
    if seat.incoming:
        yield f"{seat.incoming:,} more after this hand"
    if seat.owes_blind:
        yield "owes a big blind"
    if seat.bet:
        yield f"bet {seat.bet:,}"
    if seat.state in _STATES:
        yield _STATES[seat.state]
    if seat.leaving:
        yield "leaving"
    elif seat.sitting_out:
        yield "sitting out" if seat.state == "sitting_out" else "will sit out"


def _holding(rules: RuleSet, view: View, seat: SeatView) -> Iterator[str]:
    deck = rules.deck_for(view.options)
    if seat.cards:
        yield f"Holds {_cards(deck, seat.cards)}."
    if seat.field:
        yield f"{rules.wording.field_name.capitalize()}: {_cards(deck, seat.field)}."
    if (seat.cards or seat.field) and seat.hand_name and seat.total is not None:
        yield f"That is {rules.wording.describe_under(view.options, seat.hand_name, seat.total)}."


def _cards(deck: Deck, cards: Sequence[str | None]) -> str:
    """The visible cards, each with its value if its name lacks it, then the hidden ones' count."""
    names = []
    for card in (deck[code] for code in cards if code):
        says_value = card.value is None or str(card.value) in card.name
        names.append(card.name if says_value else f"{card.name} ({card.value})")
    hidden = len(cards) - len(names)
    return listed([*names, counted(hidden, "card")] if hidden else names)


def _outcome(view: View) -> Iterator[str]:
    if view.last_hand and view.round is None:
        yield f"Hand {view.last_hand.hand}: {view.last_hand.explanation}"
    if view.winners:
        yield f"Won by {listed(view.seats[seat].display_name for seat in view.winners)}."


def _what_comes_next(view: View) -> Iterator[str]:
    if view.status == "ended":
        return
    if view.ending:
        yield "The game ends after this hand."
    elif len(pending := view.pending_options) > MOST_CHANGES_LISTED:
        yield f"The next deal changes {len(pending)} options."
    elif pending:
        yield f"The next deal sets {settings_in_words(pending, pending)}."
    if view.status == "paused":
        yield "The game is paused."
    elif real := view.real_cards:
        due = "The game's end is due." if real.end_due else None
        yield due or f"Played with real cards. Hand {real.next_hand} is the next to be reported."
    elif view.turn is not None:
        verb = "deal" if view.phase == BETWEEN_HANDS else "play"
        due = f", by {view.deadline[:10]} {view.deadline[11:19]} UTC" if view.deadline else ""
        yield f"To {verb}: {view.seats[view.turn].display_name}{due}."
    elif view.round is None:
        yield "No hand can be dealt for now."


def _own_plays(view: View) -> Iterator[str]:
    labels = [action["label"] for action in view.legal_actions]
    if len(labels) > MOST_PLAYS_LISTED:
        labels[MOST_PLAYS_LISTED - 1 :] = [f"{len(labels) - MOST_PLAYS_LISTED + 1} more"]
    if labels:
        yield f"You may: {' | '.join(labels)}"
    stakes = view.betting
    if stakes and stakes.max_to and stakes.max_to != stakes.min_to:
        steps = f", in steps of {stakes.step:,}" if stakes.step > 1 else ""
        yield f"A bet or raise may go up to {stakes.max_to:,}{steps}."
