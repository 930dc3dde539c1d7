"""Every rule set's options, as one schema."""

from collections import defaultdict
from typing import Any

from sabacc.model.options import Fine, Option
from sabacc.model.types import MAX_CHIPS
from sabacc.rulesets import RULESETS
from sabacc_api.openapi.shapes import (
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
    options = {
        name: {**_widest([option.range() for option in same]), "description": same[0].description}
        for name, same in alike.items()
    }
    about = "A rule set has only some of these. `/v1/rulesets/{id}` gives its ranges and defaults."
    share = {"percent": {**NUMBER, "minimum": 0, "maximum": 100}, "of": choice(Fine.POTS)}
    setting = {
        "type": choice(["boolean", "integer", "choice", "list", "fine"]),
        "description": TEXT,
        "default": {},
        "follows": nullable(TEXT) | {"description": "If the default follows another option, how."},
        "min": NUMBER,
        "max": NUMBER,
        "nullable": FLAG,
        "choices": array({"anyOf": [TEXT, NUMBER, FLAG]}),
    }
    closed = {"additionalProperties": False}
    return {
        "Options": record(about, options) | closed,
        "ShareOfPot": record("A fine that is a percentage, rounded up.", share, share) | closed,
        "Setting": record("What may be chosen for an option or a term.", setting, ["type"]),
    }


def _widest(ranges: list[dict[str, Any]]) -> Shape:
    """A rule set may narrow an option, even to a choice of one value."""
    open_ranges = [limits for limits in ranges if limits["type"] != "choice"]
    if not open_ranges:
        return choice(value for limits in ranges for value in limits["choices"])
    if open_ranges[0]["type"] == "boolean":
        return FLAG
    if open_ranges[0]["type"] == "fine":
        return {"anyOf": [{**NUMBER, "minimum": 0, "maximum": MAX_CHIPS}, ref("ShareOfPot")]}
    number = {
        **NUMBER,
        "minimum": min(limits["min"] for limits in open_ranges),
        "maximum": max(limits["max"] for limits in open_ranges),
    }
    return nullable(number) if any(limits["nullable"] for limits in open_ranges) else number
