"""Reading an action, whose `type` says which fields it has."""

from functools import cache
from typing import Any

from marshmallow import Schema

from sabacc.engine import TABLE_ACTIONS
from sabacc.model.refusal import unknown
from sabacc.model.types import Value
from sabacc.play.command import Command
from sabacc.rulesets.base import RuleSet
from sabacc_api.problems import Problem
from sabacc_api.schemas.loading import joined, schema_for, validated
from sabacc_api.schemas.requests import Seq


class Seen(Value, frozen=True):
    seen_seq: Seq | None = None


@cache
def _actions(rules: RuleSet) -> dict[str, tuple[type[Command], Schema]]:
    return {
        kind.kind(): (kind, joined(schema_for(kind, rules.deck), schema_for(Seen)))
        for kind in (*rules.plays, *TABLE_ACTIONS)
    }


def load_action(rules: RuleSet, body: dict[str, Any]) -> tuple[Command, int | None]:
    """The command, and its `seen_seq`."""
    actions, fields = _actions(rules), dict(body)
    name = fields.pop("type", None)
    if not isinstance(name, str):
        raise Problem("invalid", f"Must be one of {', '.join(actions)}.", field="type")
    if name.strip().lower() not in actions:
        raise Problem("invalid", unknown(f"{rules.id} action", name, actions), field="type")
    kind, schema = actions[name.strip().lower()]
    loaded = validated(schema, fields)
    seen_seq = loaded.pop("seen_seq", None)
    return kind(**loaded), seen_seq
