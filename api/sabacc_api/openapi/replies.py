"""Replies and events, described from the values that they are encoded from."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec

from sabacc.engine import commands_of
from sabacc.events import SHARED_EVENTS
from sabacc.events.base import Event
from sabacc.record.entries import FORMAT, Signature
from sabacc.record.export import Manifest
from sabacc.rulesets import RULESETS
from sabacc_api.openapi.shapes import (
    ANY_OBJECT,
    FLAG,
    NUMBER,
    SCHEMAS,
    TEXT,
    Shape,
    array,
    camel,
    choice,
    nullable,
    prose,
    record,
    ref,
    tagged,
)

# Where a value holds plain JSON, the field's name tells what that is.
_PLAIN_JSON = {
    "events": ref("Event"),
    "hands": ref("JudgedHand"),
    "legal_actions": ref("Action"),
    "options": ref("Options"),
    "play": ref("Action"),
}
_PLAIN_JSON_BY_NAME = {"options": ref("Setting"), "terms": ref("Setting")}

_EVENTS: dict[str, type[Event]] = SHARED_EVENTS | {
    tag: kind for rules in RULESETS.values() for tag, kind in rules.events.items()
}
_COMMANDS = {kind: tag for rules in RULESETS.values() for tag, kind in commands_of(rules).items()}
_DIGEST = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


def reply_schemas(kinds: Iterable[type]) -> dict[str, Shape]:
    """These values, every event, and all that they are made of. Some may go unused."""
    secret_plays = [kind for kind in _COMMANDS if kind.SECRET]
    wanted = [*kinds, Manifest, Signature, *_EVENTS.values(), *secret_plays]
    _, found = msgspec.json.schema_components(wanted, ref_template=SCHEMAS + "{name}")
    schemas = {name: _record(shape) for name, shape in found.items()}
    kept = [kind for event in _EVENTS.values() for kind in _secret_values(event)]
    secret: dict[str, Shape] = {}
    for kind in (*kept, *secret_plays):
        secret = schemas[kind.__name__].get("properties", {}) | secret
    secret.pop("type", None)
    for tag, event in _EVENTS.items():
        schemas |= _event(tag, event, schemas.pop(event.__name__))
    about = "One entry of a game's log. Its `type` says what its `data` holds."
    return schemas | {
        "Event": tagged(about, {tag: f"{camel(tag)}Event" for tag in _EVENTS}),
        "SecretValue": record("What is hidden. Each event says which fields it uses.", secret),
        **_written_out(),
    }


def _record(shape: Shape) -> Shape:
    """A field with a default is left out when it has that value, so it is never null there."""
    properties = {}
    for name, part in shape["properties"].items():
        if part.get("default", ...) is None:
            part = {"anyOf": [member for member in part["anyOf"] if member != {"type": "null"}]}
        properties[name] = _value(name, part)
    return record(prose(shape.get("description")), properties, shape["required"])


def _value(name: str, shape: Shape) -> Shape:
    shape = {key: part for key, part in shape.items() if key != "default"}
    match shape:
        case {"title": title}:
            return ref(title) | {k: v for k, v in shape.items() if k == "description"}
        case {"description": about}:
            rest = {k: v for k, v in shape.items() if k != "description"}
            return {**_value(name, rest), "description": about}
        case {"anyOf": members}:
            real = [_value(name, member) for member in members if member != {"type": "null"}]
            either = real[0] if len(real) == 1 else {"anyOf": real}
            return nullable(either) if len(real) < len(members) else either
        case {"enum": values}:
            return choice(values)
        case {"items": dict(item)}:
            return {**shape, "items": _value(name, item)}
        case {"additionalProperties": {"type": "object"} as inner} if len(inner) == 1:
            return {**shape, "additionalProperties": _PLAIN_JSON_BY_NAME.get(name, ANY_OBJECT)}
        case {"type": "object"} if len(shape) == 1:
            return dict(_PLAIN_JSON.get(name, ANY_OBJECT))
    return shape


def _secret_values(event: type[Event]) -> list[Any]:
    """T, of a field `secrets: tuple[Secret[T], ...]`."""
    fields = [field for field in msgspec.structs.fields(event) if field.name == "secrets"]
    return [get_args(get_args(field.type)[0])[0] for field in fields]


def _event(tag: str, event: type[Event], shape: Shape) -> dict[str, Shape]:
    public = {n: part for n, part in shape["properties"].items() if n not in ("type", "secrets")}
    data = record("", public, [name for name in shape["required"] if name in public])
    about = shape.get("description", "")
    for kind in _secret_values(event):
        about += f" A secret's `value` has {' or '.join(f'`{f}`' for f in kind.__struct_fields__)}."
    own = record("", {"type": choice([tag]), "data": ref(f"{camel(tag)}Data")}, ["type", "data"])
    return {
        f"{camel(tag)}Event": {"description": about, "allOf": [ref("Envelope"), own]},
        f"{camel(tag)}Data": data,
    }


def _written_out() -> dict[str, Shape]:
    """What the code holds as plain JSON. The tests check real replies against these too."""
    envelope = {
        "game": TEXT,
        "seq": NUMBER,
        "hand": NUMBER,
        "at": TEXT,
        "by": {"anyOf": [NUMBER, TEXT]},
        "secrets": array(ref("Secret")),
        "prev": _DIGEST,
        "hash": _DIGEST,
    }
    sealed = {"for": nullable(TEXT), "hand": nullable(NUMBER), "commit": _DIGEST}
    judged = {"total": NUMBER, "name": TEXT, "bombed": FLAG}
    export = {
        "format": choice([FORMAT]),
        "events": array(ref("Event")),
        "keys": array(ref("PublicKey")),
        "manifest": ref("Manifest"),
    }
    command = {"type": choice(_COMMANDS.values()), "secret": FLAG}
    return {
        "Envelope": record(
            "What every event has.",
            {**envelope, "command": ref("RecordedCommand"), "signature": ref("Signature")},
            envelope,
        ),
        "Secret": record(
            "Something hidden. Whoever may not see it gets it without `salt` and `value`.",
            {**sealed, "salt": TEXT, "value": ref("SecretValue")},
            sealed,
        ),
        "RecordedCommand": record(
            "The command, with its fields. If it is `secret`, they are the event's last secret.",
            command,
            ["type"],
        )
        | ANY_OBJECT,
        "JudgedHand": record(
            "A rule set may add its own facts, such as Kessel's `difference`.", judged, judged
        )
        | ANY_OBJECT,
        "Export": record("A record that can be checked with no server.", export, export),
    }
