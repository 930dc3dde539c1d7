"""What a finished hand adds to each of its players' statistics. All of it happened in public."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from sabacc.events.base import Event
from sabacc.events.bets import BetRaised, SeatFolded
from sabacc.events.game import HandStarted
from sabacc.events.payouts import SabaccPotWon
from sabacc.events.turns import TurnTimedOut
from sabacc.model.state import State
from sabacc.model.table import Result, Table
from sabacc.model.types import Value, about
from sabacc.rulesets import rules_of

# `hand_counts` may be given only the events of these types.
COUNTED = (HandStarted, SeatFolded, BetRaised, TurnTimedOut, SabaccPotWon)

# Counts are stored and summed by these names, so a change needs the stored ones rebuilt.
SHOWDOWNS, _CHANCES, _NAMED = "showdowns", "of ", "hand "
_BOMB_OUT = "bomb_out"
_UNNAMED = (_BOMB_OUT, "total")

Counts = dict[str, int]  # with no zeros


class Chances(Value, frozen=True):
    """The hands in which each count of the same name could have risen."""

    showdowns: Annotated[int, about("All hands but those reported only as stacks.")]
    showdowns_won: Annotated[int, about("Its showdowns.")]
    folds: Annotated[int, about("Hands with betting, or in which a player may junk.")]
    raises: Annotated[int, about("Hands with betting that the server dealt.")]
    bomb_outs: Annotated[int, about("Its showdowns under rules in which a hand can bomb out.")]
    sabacc_pots: Annotated[int, about("Hands with a sabacc pot that it could win.")]
    time_outs: Annotated[int, about("Hands with a turn clock.")]
    named_hands: Annotated[int, about("Its showdowns.")]


class Stats(Value, frozen=True):
    """Each is a number of hands. Divide it by its entry in `chances` for a rate."""

    hands: int
    showdowns: int
    showdowns_won: int
    folds: Annotated[int, about("A junk is a fold.")]
    raises: Annotated[int, about("Hands in which it raised a bet at least once.")]
    bomb_outs: int
    sabacc_pots: Annotated[int, about("Hands in which it won all or part of that pot.")]
    time_outs: Annotated[int, about("Hands in which its time ran out at least once.")]
    named_hands: Annotated[dict[str, int], about("What it held at showdowns, commonest first.")]
    chances: Chances


def hand_counts(before: State, events: Iterable[Event], result: Result) -> dict[int, Counts]:
    """Each seat's counts, from the state before the command that ended the hand, and its events."""
    so_far = before.hand.seats if before.hand else {}
    table = before.table
    did = {
        "folds": {seat for seat, part in so_far.items() if part.folded},
        "raises": {seat for seat, part in so_far.items() if part.raises},
        "time_outs": {seat for seat, part in so_far.items() if part.timed_out},
        "sabacc_pots": set(),
    }
    for event in events:
        match event:
            case HandStarted():
                table = event.table
            case SeatFolded():
                did["folds"].add(event.seat)
            case BetRaised():
                did["raises"].add(event.seat)
            case TurnTimedOut(cause="clock"):
                did["time_outs"].add(event.seat)
            case SabaccPotWon():
                did["sabacc_pots"].add(event.seat)
    shown = {hand.seat: hand.name for hand in result.shown}
    did[SHOWDOWNS] = set(shown)
    did["showdowns_won"] = set(shown) & set(result.winners)
    did["bomb_outs"] = {seat for seat, name in shown.items() if name == _BOMB_OUT}

    could = _chances(table, result, won_sabacc_pot=bool(did["sabacc_pots"]))
    could["sabacc_pots"] -= {seat for seat, part in so_far.items() if part.skipped_ante}
    groups = did | {_CHANCES + name: seats | did[name] for name, seats in could.items()}
    for seat, name in shown.items():
        if name not in _UNNAMED:
            groups.setdefault(_NAMED + name, set()).add(seat)
    return {
        seat: {name: 1 for name, seats in groups.items() if seat in seats}
        for seat in result.dealt_in
    }


def _chances(table: Table, result: Result, *, won_sabacc_pot: bool) -> dict[str, set[int]]:
    settings, rules = table.settings, rules_of(State(table))
    options, dealt = settings.options, not settings.real_cards
    betting = rules.has_betting(options)
    applies = {
        SHOWDOWNS: True,
        "folds": betting or "junk" in (options.get("plays") or ()),
        "raises": betting and dealt,
        "sabacc_pots": won_sabacc_pot or result.sabacc_pot > 0,
        "time_outs": dealt and settings.turn_seconds is not None,
    }
    seats = () if result.outcome == "counted" else result.dealt_in
    chances = {name: set(seats if applies[name] else ()) for name in applies}
    can_bomb = "bomb_fine" in options
    return chances | {"bomb_outs": {hand.seat for hand in result.shown if can_bomb}}


def stats_from(hands: int, counts: Mapping[str, int]) -> Stats:
    """The statistics of so many hands, given the sums of their counts."""
    showdowns = counts.get(SHOWDOWNS, 0)
    chances = {name: counts.get(_CHANCES + name, 0) for name in Chances.__struct_fields__}
    named = {key.removeprefix(_NAMED): n for key, n in counts.items() if key.startswith(_NAMED)}
    return Stats(
        hands=hands,
        **{name: counts.get(name, 0) for name in chances if name != "named_hands"},
        named_hands=dict(sorted(named.items(), key=lambda item: (-item[1], item[0]))),
        chances=Chances(**chances | {"showdowns_won": showdowns, "named_hands": showdowns}),
    )
