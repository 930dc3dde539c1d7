"""Reading the library's arguments, which are written as the API's JSON bodies are."""

import operator
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import inspect

from sabacc.audit import Unreadable
from sabacc.engine import TABLE_ACTIONS
from sabacc.model.cards import LARGEST_BARE_VALUE
from sabacc.model.misfit import Misfit, misfit
from sabacc.model.proof import Proof
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid, unknown
from sabacc.model.spelling import name_meant
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.play.bare_values import card_fields
from sabacc.play.command import Command
from sabacc.rulesets.base import RuleSet

T = TypeVar("T")
V = TypeVar("V", bound=Value)

Json = str | bytes | Mapping[str, Any]


class _Proven(Value, frozen=True):
    proof: Proof


def _as_builtin(value: Any) -> Any:
    """Lets any mapping stand for a dict, and any integer, such as NumPy's, for an int."""
    return dict(value) if isinstance(value, Mapping) else operator.index(value)


_encode = msgspec.json.Encoder(enc_hook=_as_builtin).encode


def read_value(kind: type[V], fields: Mapping[str, Any]) -> V:
    """Raises Invalid. Going through JSON copies the input, and lets in only what a record holds."""
    try:
        return msgspec.json.decode(_encode(fields), type=kind)
    except msgspec.ValidationError as error:
        raise _explained(kind, msgspec.json.decode(_encode(fields)), str(error)) from None
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Invalid("body", f"Must hold only what JSON can: {error}.") from None


def read_json(field: str, given: Json, read: Callable[[bytes], T]) -> T:
    try:
        text = given.encode() if isinstance(given, str) else given
        return read(text if isinstance(text, bytes) else msgspec.json.encode(text))
    except Unreadable as error:
        raise Invalid(field, str(error)) from None
    except (TypeError, UnicodeError):
        raise Invalid(field, "Must be JSON, as bytes, a string or a dict.") from None


def read_view(view: View | Json) -> View:
    """Takes a view as it is, or the server's JSON of one or of a reply that has it as `game`."""
    if isinstance(view, View):
        return view
    try:
        fields = read_json("view", view, msgspec.json.decode)
        if isinstance(fields, dict) and isinstance(fields.get("game"), dict):
            fields = fields["game"]
        return msgspec.convert(_known_fields(fields, _view_type()), View)
    except msgspec.DecodeError as error:
        raise Invalid("view", f"Must be a game's view, or its JSON: {error}.") from None


@cache
def _view_type() -> inspect.Type:
    return inspect.type_info(View)


def _known_fields(value: Any, kind: inspect.Type) -> Any:
    """Leaves out the fields that a server of a later release has added."""
    match kind, value:
        case inspect.Metadata(type=inner), _:
            return _known_fields(value, inner)
        case inspect.UnionType(types=types), _:
            return reduce(_known_fields, types, value)
        case inspect.StructType(fields=fields), dict():
            types_of = {field.encode_name: field.type for field in fields}
            return {k: _known_fields(v, types_of[k]) for k, v in value.items() if k in types_of}
        case inspect.CollectionType(item_type=item), list():
            return [_known_fields(each, item) for each in value]
    return value


def read_whole(field: str, given: Any) -> int:
    if isinstance(given, bool) or not hasattr(given, "__index__"):
        raise Invalid(field, f"Must be a whole number, not {given!r}.")
    return operator.index(given)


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


def read_action(
    rules: RuleSet, action: Mapping[str, Any]
) -> tuple[Command, int | None, Proof | None]:
    """An action's command, `seen_seq` and `proof`. Raises Invalid."""
    try:
        fields = {**action}
    except TypeError:
        raise Invalid("action", 'Must be a dict, such as {"type": "deal"}.') from None
    actions, name = _actions_of(rules), fields.pop("type", None)
    if not isinstance(name, str):
        raise Invalid("type", f"Must be one of {', '.join(actions)}.")
    kind = actions.get(name) or actions.get(name_meant(name, actions) or "")
    if kind is None:
        raise Invalid("type", unknown(f"{rules.id} action", name, actions))
    seen_seq = fields.pop("seen_seq", None)
    if seen_seq is not None and type(seen_seq) is not int:
        raise Invalid("seen_seq", "Must be a whole number.")
    label = fields.pop("label", None)
    if label is not None and not isinstance(label, str):
        raise Invalid("label", "Must be a string.")
    proof = fields.pop("proof", None)
    if proof is not None:
        proof = read_value(_Proven, {"proof": proof}).proof
    if not fields and not kind.__struct_fields__:
        return kind(), seen_seq, proof
    return read_value(kind, _respelled(kind, fields)), seen_seq, proof


@cache
def _actions_of(rules: RuleSet) -> dict[str, type[Command]]:
    return {kind.kind(): kind for kind in (*rules.plays, *TABLE_ACTIONS)}


def _respelled(kind: type[Command], fields: dict[str, Any]) -> dict[str, Any]:
    """Makes each bare value a string, as a card is, and spells each token or pile as its id."""
    for name in card_fields(kind):
        if isinstance(written := fields.get(name), list | tuple):
            fields[name] = [_as_card(card) for card in written]
        elif written is not None:
            fields[name] = _as_card(written)
    for name, choices in _choice_fields(kind).items():
        if isinstance(written := fields.get(name), str) and written not in choices:
            fields[name] = name_meant(written, choices)
            if fields[name] is None:
                raise Invalid(name, unknown(name, written, choices))
    return fields


def _as_card(card: Any) -> Any:
    whole_number = hasattr(card, "__index__") and not isinstance(card, bool)
    return str(card) if whole_number and abs(card) <= LARGEST_BARE_VALUE else card


@cache
def _choice_fields(kind: type[Command]) -> dict[str, tuple[str, ...]]:
    return {
        field.name: get_args(field.type)
        for field in msgspec.structs.fields(kind)
        if get_origin(field.type) is Literal
    }


def _check_names(fields: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for name in fields:
        if name not in known:
            raise Invalid(name, unknown("field", name, known))


def _explained(kind: type[Value], fields: Any, complaint: str) -> Invalid:
    """Names the field at fault as the API does."""
    path, cause, _, message = misfit(kind, fields) or Misfit((), "other", message=complaint)
    if cause == "unknown field":
        known = kind.__struct_encode_fields__ if len(path) == 1 else ()
        return Invalid(".".join(path), unknown("field", path[-1], known))
    message = "Is required" if cause == "missing field" else message
    return Invalid(".".join(path) or "body", f"{message}.")
