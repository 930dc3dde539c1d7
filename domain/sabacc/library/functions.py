"""The library's functions. Each takes the fields of its route's body, and raises Refused."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, TypeVar, get_args

import msgspec

from sabacc.audit import (
    Report,
    Unreadable,
    audit_export,
    read_export,
    read_keys,
    read_player_key,
    read_receipts,
)
from sabacc.bots import choose
from sabacc.calculators import odds as odds_calculator
from sabacc.calculators import settlements, verdicts
from sabacc.library.arguments import read_with_terms
from sabacc.library.refused import Refused, refusing_invalid
from sabacc.model.chance import Stream
from sabacc.model.refusal import Invalid, Refusal, unknown
from sabacc.model.table import BotLevel
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.rulesets import find_ruleset
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.presets import preset_expanded
from sabacc.strategy.probability import Odds, WrittenCards

T = TypeVar("T")

Hand = Sequence[str | int]
Json = str | bytes | Mapping[str, Any]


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
        trusted = [key for given in _each(keys) for key in _read("keys", given, read_keys)]
        held = [one for given in _each(receipts) for one in _read("receipts", given, read_receipts)]
        players = [_read("player_keys", given, read_player_key) for given in _each(player_keys)]
        return audit_export(
            _read("export", export, read_export), trusted, held, player_keys=players
        )


def verdict(hands: Sequence[Hand], **fields: Any) -> verdicts.Verdict:
    """Which of some hands wins, and why, as `POST /v1/verdicts` answers."""
    with refusing_invalid():
        rules, fields = _under_rules(fields)
        asked, terms = read_with_terms(_Hands, rules.settlement.terms, {"hands": hands, **fields})
        return verdicts.verdict(rules, asked.options, asked.hands, terms)


def odds(hand: Hand | View, **fields: Any) -> Odds:
    """The exact chances of a hand, as `POST /v1/odds` answers, or of the viewer's in a view."""
    with refusing_invalid():
        if not isinstance(hand, View):
            rules, fields = _under_rules(fields)
            request, terms = odds_calculator.OddsRequest, rules.odds.terms
            return odds_calculator.odds(*read_with_terms(request, terms, {"hand": hand, **fields}))
        for name in fields:
            raise Invalid(name, "A view says all that the odds need. Leave this out.")
        if chances := odds_calculator.odds_in(hand):
            return chances
    raise Refused(Refusal("conflict", "The viewer holds no hand that can still change."))


def settle(seats: Sequence[Mapping[str, Any]], **fields: Any) -> settlements.Settlement:
    """Who is paid what for a hand played with real cards, as `POST /v1/settlements` answers."""
    with refusing_invalid():
        rules, fields = _under_rules(fields)
        terms = rules.settlement.terms
        played = read_with_terms(settlements.PlayedHand, terms, {"seats": seats, **fields})
        return settlements.settlement(*played)


def bot_play(view: View, level: BotLevel = "hard") -> dict[str, Any]:
    """The action that a bot would take. One view always gives one action."""
    if level not in get_args(BotLevel):
        message = unknown("level", str(level), get_args(BotLevel))
        raise Refused(Refusal("invalid", message, field="level"))
    if view.you is None or not view.legal_actions:
        raise Refused(Refusal("not_your_turn", "A bot needs the view of the seat on turn."))
    chance = Stream(sha256(view.id.encode()).digest(), f"bot/{view.seq}")
    return {**msgspec.to_builtins(choose(view, level, chance)), "seen_seq": view.seq}


def _under_rules(given: Mapping[str, Any]) -> tuple[RuleSet, dict[str, Any]]:
    """The rule set that the fields name, and the fields with any preset as its options."""
    fields = preset_expanded(given)
    return find_ruleset(str(fields.get("ruleset", "standard"))), fields


def _each(given: Json | Iterable[Json]) -> Iterable[Json]:
    return [given] if isinstance(given, str | bytes | Mapping) else given


def _read(field: str, given: Json, read: Callable[[bytes], T]) -> T:
    try:
        text = given.encode() if isinstance(given, str) else given
        return read(text if isinstance(text, bytes) else msgspec.json.encode(text))
    except Unreadable as error:
        raise Invalid(field, str(error)) from None
    except (TypeError, UnicodeError):
        raise Invalid(field, "Must be JSON, as bytes, a string or a dict.") from None
