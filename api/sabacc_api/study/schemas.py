"""Asking for the odds at a step, a review of a hand, or a what-if."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from sabacc.play.command import Deal, Play
from sabacc.rulesets.base import RuleSet
from sabacc.study.what_if import Finish
from sabacc_api.games.actions import load_action
from sabacc_api.http.common_schemas import (
    after_field,
    include_field,
    limit_field,
    own_viewpoint_field,
)
from sabacc_api.http.fields import LARGEST_NUMBER, Field, Items, WholeNumber, Word
from sabacc_api.http.loading import Strict
from sabacc_api.problems import Problem

MOST_PLAYS = 1000


class ReviewQuery(Strict):
    seat = own_viewpoint_field()
    after = after_field(LARGEST_NUMBER)
    limit = limit_field(100, most=100)


class WhatIfQuery(Strict):
    include = include_field()


class WhatIfRequestSchema(Strict):
    """Other plays, from one step of a finished hand."""

    at = WholeNumber(
        1, required=True, about="The last event to keep. A seat must be to play after it."
    )
    plays = Items(
        Field(documented_as="Action"),
        0,
        MOST_PLAYS,
        load_default=(),
        about="Each is made by whoever is on turn.",
    )
    finish = Word(
        get_args(Finish),
        allow_none=True,
        about="Who plays the rest of the hand. With `as_played`, every seat repeats its real plays"
        " wherever they are legal, and `hard` makes the others.",
    )


def load_plays(rules: RuleSet, posted: Sequence[Any]) -> Iterator[Play]:
    for index, fields in enumerate(posted):
        path = f"plays.{index}"
        if not isinstance(fields, dict):
            raise Problem("invalid", "Must be a JSON object.", field=path)
        try:
            command = load_action(rules, fields).command
        except Problem as problem:
            field = f"{path}.{problem.details.field}"
            raise Problem("invalid", problem.args[0], field=field) from None
        if not isinstance(command, Play) or isinstance(command, Deal):
            raise Problem("invalid", "Must be a play within a hand.", field=f"{path}.type")
        yield command
