"""Replies and events, described from the values that they are encoded from."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec

from sabacc.engine import commands_of
from sabacc.events.base import Event
from sabacc.record.entries import FORMAT, Signature
from sabacc.record.export import Manifest
from sabacc.record.names import ExportedNames
from sabacc.rulesets import EVENTS, RULESETS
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
    described,
    nullable,
    prose,
    record,
    ref,
    tagged,
)
from sabacc_api.rules.details import DETAILS

_COMMANDS = {kind: tag for rules in RULESETS.values() for tag, kind in commands_of(rules).items()}
_DIGEST = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


def reply_schemas(kinds: Iterable[type]) -> dict[str, Shape]:
    """These values, every event, and all that they are made of. Some may go unused."""
    secret_plays = [kind for kind in _COMMANDS if kind.SECRET]
    wanted = [*kinds, *DETAILS, Manifest, ExportedNames, Signature, *EVENTS.values(), *secret_plays]
    _, found = msgspec.json.schema_components(wanted, ref_template=SCHEMAS + "{name}")
    schemas = {name: _record(shape) for name, shape in found.items()}
    kept = [kind for event in EVENTS.values() for kind in _secret_values(event)]
    secret: dict[str, Shape] = {}
    for kind in (*kept, *secret_plays):
        secret = schemas[kind.__name__].get("properties", {}) | secret
    secret.pop("type", None)
    for tag, event in EVENTS.items():
        schemas |= _event(tag, event, schemas.pop(event.__name__))
    about = "One entry of a game's log. Its `type` says what its `data` holds."
    return schemas | {
        "Event": tagged(about, {tag: f"{camel(tag)}Event" for tag in EVENTS}),
        "SecretValue": record("What is hidden. Each event says which fields it uses.", secret),
        **_written_out(schemas["HandDetails"]["properties"]),
    }


def type_schema(kind: Any) -> Shape:
    """The schema of a simple type, such as a path parameter's."""
    return _value(msgspec.json.schema(kind))


def _record(shape: Shape) -> Shape:
    properties = {name: _value(part) for name, part in shape["properties"].items()}
    return record(prose(shape.get("description")), properties, shape["required"])


def _value(shape: Shape) -> Shape:
    """msgspec's JSON Schema, in the form that client generators read best."""
    said = {"description": shape["description"]} if "description" in shape else {}
    # A field with a default is left out when it has that value, so a default of null never shows.
    may_be_null = shape.get("default", ...) is not None
    shape = {key: part for key, part in shape.items() if key not in ("default", "description")}
    match shape:
        case {"title": title}:
            shape = ref(title)
        case {"anyOf": members}:
            real = [_value(member) for member in members if member != {"type": "null"}]
            either = real[0] if len(real) == 1 else {"anyOf": real}
            shape = nullable(either) if may_be_null and len(real) < len(members) else either
        case {"enum": values}:
            shape = choice(values)
        case {"prefixItems": _}:
            del shape["items"]  # apispec would take `false` for a name, and `maxItems` says as much
        case {"items": dict(item)}:
            shape["items"] = _value(item)
        case {"additionalProperties": dict(inner)}:
            shape["additionalProperties"] = _value(inner)
        case {"type": "object"} if len(shape) == 1:
            shape = ANY_OBJECT
    return shape | said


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


def _written_out(hand_details: Shape) -> dict[str, Shape]:
    """What the code holds as plain JSON. The tests check real replies against these too."""
    senders = (
        "A seat, `host`, `referee:NAME`, `clock`, `guest`, `operator`, or a player who has left."
    )
    envelope = {
        "game": TEXT,
        "seq": described(NUMBER, "From 1, with no gaps."),
        "hand": NUMBER,
        "at": TEXT,
        "by": described({"anyOf": [NUMBER, TEXT]}, senders),
        "secrets": array(ref("Secret")),
        "prev": described(_DIGEST, "The hash of the event before."),
        "hash": _DIGEST,
    }
    optional = {
        "command": described(ref("RecordedCommand"), "On the first of a command's events."),
        "signature": described(ref("Signature"), "On the last of a command's events."),
    }
    sealed = {
        "for": described(nullable(TEXT), "The player who may see it at once, if any."),
        "hand": described(
            nullable(NUMBER), "It is revealed with this hand; if null, with the game."
        ),
        "commit": described(_DIGEST, "SHA-256 of the salt, then the canonical value."),
    }
    judged = {"total": NUMBER, "name": TEXT, "bombed": FLAG}
    export = {
        "format": choice([FORMAT]),
        "events": array(ref("Event")),
        "keys": array(ref("PublicKey")),
        "manifest": ref("Manifest"),
    }
    command = {"type": choice(_COMMANDS.values()), "secret": FLAG}
    return {
        "Envelope": record("What every event has.", envelope | optional, envelope),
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
            "A hand's rank, with its `HandDetails`.", judged | hand_details, judged
        ),
        "Export": record(
            "A record that can be checked with no server.",
            export | {"names": ref("ExportedNames")},
            export,
        ),
    }
