"""Every rule set's options, as one schema."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from typing import Any

from sabacc.model.options import Option
from sabacc.rulesets import RULESETS
from sabacc_api.openapi.shapes import (
    ANY_OBJECT,
    FLAG,
    NUMBER,
    TEXT,
    Shape,
    array,
    choice,
    nullable,
    record,
    ref,
)


def option_schemas() -> dict[str, Shape]:
    alike: dict[str, list[Option]] = defaultdict(list)
    for rules in RULESETS.values():
        for option in rules.options:
            alike[option.name].append(option)
    named: dict[str, Shape] = {}
    options = {
        name: {
            **_with_references(reduce(_widest, (option.schema() for option in same)), named),
            "description": same[0].description,
        }
        for name, same in alike.items()
    }
    about = "A rule set has only some of these. `/v1/rulesets/{id}` gives its ranges and defaults."
    setting = {
        "type": choice(["boolean", "integer", "choice", "list", "structure", "fine"]),
        "description": TEXT,
        "default": {},
        "follows": nullable(TEXT) | {"description": "If the default follows another option, how."},
        "usual": {"description": "The list that null stands for, where it stands for one."},
        "replaces": {
            "type": "array",
            "items": TEXT,
            "description": "The options that `usual` is made from. A list overrides them.",
        },
        "min": NUMBER,
        "max": NUMBER,
        "nullable": FLAG,
        "choices": array({"anyOf": [TEXT, NUMBER, FLAG]}),
        "schema": {**ANY_OBJECT, "description": "For a list or a structure: its JSON Schema."},
    }
    closed = {"additionalProperties": False}
    return {
        "Options": record(about, options) | closed,
        **named,
        "Setting": record("What may be chosen for an option or a term.", setting, ["type"]),
    }


def _widest(one: Shape, other: Shape) -> Shape:
    """A schema that admits the values of both, since rule sets may give an option other ranges."""
    if "enum" in one and "enum" not in other:
        return other
    if "enum" in other and "enum" not in one:
        return one
    return {key: _WIDEN.get(key, _first)(one[key], other[key]) for key in one if key in other}


def _first(one: Any, other: Any) -> Any:
    return one


def _union(one: list[Any], other: list[Any]) -> list[Any]:
    return one + [item for item in other if item not in one]


def _types(*both: str | list[str]) -> str | list[str]:
    kinds = _union(*([kind] if isinstance(kind, str) else kind for kind in both))
    return kinds if len(kinds) > 1 else kinds[0]


def _properties(one: dict[str, Shape], other: dict[str, Shape]) -> dict[str, Shape]:
    return one | other | {name: _widest(one[name], other[name]) for name in one if name in other}


def _alternatives(one: list[Shape], other: list[Shape]) -> list[Shape]:
    if [shape.get("type") for shape in one] == [shape.get("type") for shape in other]:
        return list(map(_widest, one, other))
    return _union(one, other)


_WIDEN: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("minimum", "minItems", "minLength"), min),
    **dict.fromkeys(("maximum", "maxItems", "maxLength"), max),
    "type": _types,
    "enum": _union,
    "items": _widest,
    "properties": _properties,
    "anyOf": _alternatives,
}


def _with_references(part: Any, named: dict[str, Shape]) -> Any:
    """Moves each schema that has a title into `named`, and leaves a reference in its place."""
    if isinstance(part, list):
        return [_with_references(item, named) for item in part]
    if not isinstance(part, dict):
        return part
    shape = {key: _with_references(value, named) for key, value in part.items()}
    if not isinstance(shape.get("title"), str):
        return shape
    title = shape.pop("title")
    named.setdefault(title, shape)
    return ref(title)
