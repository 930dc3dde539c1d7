"""The library's functions. Each takes the fields of its route's body, and raises Refused."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, get_args

import msgspec

from sabacc.audit import (
    Report,
    audit_export,
    read_export,
    read_keys,
    read_player_key,
    read_receipts,
)
from sabacc.bots import choose
from sabacc.calculators import odds as odds_calculator
from sabacc.calculators import settlements, verdicts
from sabacc.library.arguments import Json, read_json, read_view, read_whole, read_with_terms
from sabacc.library.recorded import entries_in, hand_in, refusing_malformed
from sabacc.library.refused import Refused, refusing_invalid
from sabacc.model.chance import Stream
from sabacc.model.refusal import Invalid, Refusal, conflict, unknown
from sabacc.model.table import BotLevel
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.rulesets import find_ruleset
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.presets import preset_expanded
from sabacc.strategy.probability import Odds, WrittenCards
from sabacc.study import estimates
from sabacc.study.review import NO_PLAYS_RECORDED, Review
from sabacc.study.review import review as review_hand
from sabacc.study.view_state import step_is_clear

Hand = Sequence[str | int]

_OWN_CARDS_HIDDEN = conflict(
    "This view hides the seat's own cards."
    " Take the view from sample(seat), which draws them afresh."
)
_MID_PLAY = conflict(
    "This view is from the middle of a play. Use one from a step at which a seat is to play."
)
_NO_SUCH_VIEW = "No game gives this view at a step at which a seat is to play."
_STEP_UNCLEAR = conflict(
    "These rules have this phase more than once in a round, and the view does not show which one"
    " it is in. Play out some of the game's sample(seat), or use review()."
)


class _Hands(Value, frozen=True):
    hands: Annotated[tuple[WrittenCards, ...], msgspec.Meta(min_length=1, max_length=8)]
    ruleset: str = "standard"
    options: dict[str, Any] = msgspec.field(default_factory=dict)


def audit(
    export: Json,
    *,
    keys: Json | Iterable[Json] = (),
    receipts: Iterable[Json] = (),
    player_keys: str | Iterable[str] = (),
) -> Report:
    """Checks an export, as `sabacc verify` does. The keys inside it are never trusted.

    A key is 64 hex digits, or a reply of `GET /v1/keys`. A receipt may be a whole action reply.
    The record fails unless a seat has each of `player_keys`, which are players' public keys.
    """
    with refusing_invalid():
        trusted = [key for given in _each(keys) for key in read_json("keys", given, read_keys)]
        held = [
            one for given in _each(receipts) for one in read_json("receipts", given, read_receipts)
        ]
        players = [read_json("player_keys", given, read_player_key) for given in _each(player_keys)]
        return audit_export(
            read_json("export", export, read_export), trusted, held, player_keys=players
        )


def verdict(hands: Sequence[Hand], **fields: Any) -> verdicts.Verdict:
    """Which of some hands wins, and why, as `POST /v1/verdicts` answers."""
    with refusing_invalid():
        rules, fields = _under_rules(fields)
        asked, terms = read_with_terms(_Hands, rules.settlement.terms, {"hands": hands, **fields})
        return verdicts.verdict(rules, asked.options, asked.hands, terms)


def odds(hand: Hand | View | Json, **fields: Any) -> Odds:
    """The exact chances of a hand, as `POST /v1/odds` answers, or of the viewer's in a view."""
    with refusing_invalid():
        if not _is_a_view(hand):
            rules, fields = _under_rules(fields)
            request, terms = odds_calculator.OddsRequest, rules.odds.terms
            return odds_calculator.odds(*read_with_terms(request, terms, {"hand": hand, **fields}))
        for name in fields:
            raise Invalid(name, "A view says all that the odds need. Leave this out.")
        if chances := odds_calculator.odds_in(_with_own_cards(read_view(hand))):  # type: ignore[arg-type]
            return chances
    raise Refused(Refusal("conflict", "The viewer holds no hand that can still change."))


def settle(seats: Sequence[Mapping[str, Any]], **fields: Any) -> settlements.Settlement:
    """Who is paid what for a hand played with real cards, as `POST /v1/settlements` answers."""
    with refusing_invalid():
        rules, fields = _under_rules(fields)
        terms = rules.settlement.terms
        played = read_with_terms(settlements.PlayedHand, terms, {"seats": seats, **fields})
        return settlements.settlement(*played)


def bot_play(view: View | Json, level: BotLevel = "hard") -> dict[str, Any]:
    """The action that a bot would take. One view always gives one action."""
    if level not in get_args(BotLevel):
        message = unknown("level", str(level), get_args(BotLevel))
        raise Refused(Refusal("invalid", message, field="level"))
    with refusing_invalid():
        view = _with_own_cards(read_view(view))
    if view.you is None or not view.legal_actions:
        raise Refused(Refusal("not_your_turn", "A bot needs the view of the seat on turn."))
    chance = Stream(sha256(view.id.encode()).digest(), f"bot/{view.seq}")
    return {**msgspec.to_builtins(choose(view, level, chance)), "seen_seq": view.seq}


def win_chance(view: View | Json) -> float:
    """An estimate of how often the viewer takes the main pot, if all stay to the showdown.

    Rivals are taken to play their cards as the `easy` bot does. One view always gives one answer.
    """
    with refusing_invalid():
        view = read_view(view)
        with refusing_malformed("view", _NO_SUCH_VIEW):
            if view.you is None or view.round is None:
                raise Refused(conflict("A chance needs a seat's own view of a hand in play."))
            to_play = view.turn == view.you and view.status == "active"
            if view.turn is None or (to_play and not view.legal_actions):
                raise Refused(_MID_PLAY)
            if view.seats[view.you].state not in ("in_hand", "all_in"):
                return 0.0
            if not step_is_clear(view):
                raise Refused(_STEP_UNCLEAR)
            return estimates.win_chance(view)


def review(export: Json, hand: int, seat: int) -> Review:
    """A seat's decisions in one hand, as `GET …/hands/{n}/review` answers, in one page."""
    with refusing_invalid(), entries_in(export) as entries:
        record, seat = hand_in(entries, read_whole("hand", hand)), read_whole("seat", seat)
        table = record.state_at(record.seqs[0]).table
        if table.settings.real_cards:
            raise Refused(NO_PLAYS_RECORDED)
        seats = table.seats
        if not 0 <= seat < len(seats):
            raise Invalid("seat", f"Must be a seat from 0 to {len(seats) - 1}.")
        secrets = (secret for entry in record.entries for secret in entry["secrets"])
        own = (
            s for s in secrets if s["hand"] == hand and s["for"] and s["for"] == seats[seat].player
        )
        if not all("value" in secret for secret in own):
            message = f"The export does not show the cards of seat {seat} in hand {hand}."
            raise Refused(Refusal("forbidden", message))
        return review_hand(record, seat, 0, len(record.entries))


def _with_own_cards(view: View) -> View:
    if any(None in seat.cards + seat.field for seat in view.seats if seat.seat == view.you):
        raise Refused(_OWN_CARDS_HIDDEN)
    return view


def _is_a_view(given: object) -> bool:
    if isinstance(given, str):
        return given.lstrip().startswith("{")
    return isinstance(given, View | Mapping | bytes)


def _under_rules(given: Mapping[str, Any]) -> tuple[RuleSet, dict[str, Any]]:
    """The rule set that the fields name, and the fields with any preset as its options."""
    fields = preset_expanded(given)
    return find_ruleset(str(fields.get("ruleset", "standard"))), fields


def _each(given: Json | Iterable[Json]) -> Iterable[Json]:
    return [given] if isinstance(given, str | bytes | Mapping) else given
