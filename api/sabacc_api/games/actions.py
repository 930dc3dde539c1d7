"""An action, whose `type` says which fields it has."""

from functools import cache
from typing import Any, NamedTuple

from marshmallow import EXCLUDE, Schema

from sabacc.engine import TABLE_ACTIONS
from sabacc.model.proof import Proof
from sabacc.play.command import Command
from sabacc.rulesets.base import RuleSet
from sabacc_api.games.account_links import SetPlainAccount
from sabacc_api.games.service import Games
from sabacc_api.http.bodies import ByRuleSet, type_meant
from sabacc_api.http.common_schemas import include_field
from sabacc_api.http.derived_schemas import schema_for
from sabacc_api.http.fields import Nested, Switch, Text, WholeNumber
from sabacc_api.http.incoming import Incoming
from sabacc_api.http.loading import Strict, joined, validated

POSTED_TABLE_ACTIONS: tuple[type[Command], ...] = (*TABLE_ACTIONS, SetPlainAccount)


class AnyActionSchema(Strict):
    """What every action may carry beside its own fields."""

    seen_seq = WholeNumber(
        0,
        allow_none=True,
        about="The view's `seq`. A play is `stale` if another has happened since, and a host's "
        "action for a `seat` is if that seat has changed hands.",
    )
    proof = Nested(schema_for(Proof)(), Proof, allow_none=True, about="From a seat with a key.")
    label = Text(
        allow_none=True,
        about="With `include=text`, up to 80 characters for a button. Posted back, it is ignored.",
    )


class ActionQuery(Strict):
    """Other parameters are ignored, as clients of the first release could send any."""

    class Meta:
        unknown = EXCLUDE

    include = include_field()
    dry_run = Switch(
        load_default=False,
        about="Answer a report, or its withdrawal, without storing it. The reply has the view that "
        "would follow and its `history`, but no `events`, and the receipt of the log as it stands.",
    )


class Action(NamedTuple):
    command: Command
    seen_seq: int | None
    proof: Proof | None


class AnAction(ByRuleSet):
    """A play or a table action, in the rule set of the game in the path."""

    def load(self, fields: dict[str, Any], incoming: Incoming | None) -> Action:
        assert incoming is not None
        return load_action(incoming.parts[Games].rules(incoming.game), fields)


def load_action(rules: RuleSet, body: dict[str, Any]) -> Action:
    actions, fields = _actions(rules), dict(body)
    kind, schema = actions[type_meant(fields.pop("type", None), actions, f"{rules.id} action")]
    loaded = validated(schema, fields)
    loaded.pop("label", None)
    seen_seq = loaded.pop("seen_seq", None)
    proof = loaded.pop("proof", None)
    return Action(kind(**loaded), seen_seq, proof)


@cache
def _actions(rules: RuleSet) -> dict[str, tuple[type[Command], Schema]]:
    return {
        kind.kind(): (kind, joined(schema_for(kind, rules.deck), AnyActionSchema))
        for kind in (*rules.plays, *POSTED_TABLE_ACTIONS)
    }
