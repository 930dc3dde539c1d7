"""Reading the library's arguments, which are written as the API's JSON bodies are."""

import operator
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec

from sabacc.engine import TABLE_ACTIONS
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid, unknown
from sabacc.model.types import Value, replace
from sabacc.play.command import Command
from sabacc.rulesets.base import RuleSet

V = TypeVar("V", bound=Value)


def _as_builtin(value: Any) -> Any:
    """Lets any mapping stand for a dict, and any integer, such as NumPy's, for an int."""
    return dict(value) if isinstance(value, Mapping) else operator.index(value)


_encode = msgspec.json.Encoder(enc_hook=_as_builtin).encode


def read_value(kind: type[V], fields: Mapping[str, Any]) -> V:
    """Raises Invalid. Going through JSON copies the input, and lets in only what a record holds."""
    try:
        return msgspec.json.decode(_encode(fields), type=kind)
    except msgspec.ValidationError as error:
        raise _explained(kind, str(error)) from None
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Invalid("body", f"Must hold only what JSON can: {error}.") from None


def read_with_terms(
    kind: type[V], terms: type[Terms], fields: Mapping[str, Any]
) -> tuple[V, Terms]:
    """Reads a request and its rule set's terms, whose fields stand side by side."""
    names = terms.__struct_encode_fields__
    _check_names(fields, (*kind.__struct_encode_fields__, *names))
    return (
        read_value(kind, {name: value for name, value in fields.items() if name not in names}),
        read_value(terms, {name: value for name, value in fields.items() if name in names}),
    )


def read_action(rules: RuleSet, action: Mapping[str, Any]) -> tuple[Command, int | None]:
    """An action's command, and its `seen_seq`. Raises Invalid."""
    try:
        fields = {**action}
    except TypeError:
        raise Invalid("action", 'Must be a dict, such as {"type": "deal"}.') from None
    actions, name = _actions_of(rules), fields.pop("type", None)
    if not isinstance(name, str):
        raise Invalid("type", f"Must be one of {', '.join(actions)}.")
    kind = actions.get(name) or actions.get(name.strip().lower())
    if kind is None:
        raise Invalid("type", unknown(f"{rules.id} action", name, actions))
    seen_seq = fields.pop("seen_seq", None)
    if seen_seq is not None and type(seen_seq) is not int:
        raise Invalid("seen_seq", "Must be a whole number.")
    if not fields and not kind.__struct_fields__:
        return kind(), seen_seq
    return _with_card_codes(rules, read_value(kind, fields)), seen_seq


@cache
def _actions_of(rules: RuleSet) -> dict[str, type[Command]]:
    return {kind.kind(): kind for kind in (*rules.plays, *TABLE_ACTIONS)}


def _with_card_codes(rules: RuleSet, command: Command) -> Command:
    """The command with each card spelled as the record spells it."""
    for name in _card_fields(type(command)):
        written = getattr(command, name)
        if isinstance(written, str):
            command = replace(command, **{name: rules.deck.read(written, name)})
        elif written:
            command = replace(command, **{name: tuple(rules.deck.read(c, name) for c in written)})
    return command


@cache
def _card_fields(kind: type[Command]) -> list[str]:
    return [field.name for field in msgspec.structs.fields(kind) if _holds_cards(field.type)]


def _holds_cards(annotation: Any) -> bool:
    if isinstance(annotation, msgspec.Meta):
        return "card" in (annotation.extra or {})
    return any(map(_holds_cards, get_args(annotation)))


def _check_names(fields: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for name in fields:
        if name not in known:
            raise Invalid(name, unknown("field", name, known))


def _explained(kind: type[Value], complaint: str) -> Invalid:
    """Turns msgspec's complaint into one that names its field as the API does."""
    message, _, place = complaint.partition(" - at `")
    path = re.findall(r"\w+", place.rpartition("$")[2])
    if named := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", message):
        known = () if path else kind.__struct_encode_fields__
        missing = named[1] == "missing required"
        message = "Is required." if missing else unknown("field", named[2], known)
        return Invalid(".".join([*path, named[2]]), message)
    return Invalid(".".join(path) or "body", f"{message}.")
