"""The order of a hand's steps, as its options list them (HOU-1)."""

from collections.abc import Iterator
from typing import Final

from sabacc.model.options import Options
from sabacc.model.view import View

SHOWDOWN: Final = "showdown"


def steps_of(options: Options, name: str) -> list[str]:
    """The steps of the option `opening` or `round`, less the betting that Spike can turn off."""
    steps: list[str] = options[name]
    return steps if options.get("betting", True) else [s for s in steps if s != "betting"]


def has_step(options: Options, step: str) -> bool:
    """Whether any hand can come to a step of this name."""
    listed = *steps_of(options, "opening"), *steps_of(options, "round")
    return step in listed or step in options.get("after_call", ())


def split_opening(options: Options) -> tuple[list[str], list[str]]:
    """The opening's steps before its first betting, and the rest.

    The former run as the hand starts, and have no index: the record counts steps from there on.
    """
    steps = steps_of(options, "opening")
    cut = steps.index("betting") if "betting" in steps else len(steps)
    return steps[:cut], steps[cut:]


def step_at(options: Options, index: int) -> tuple[int, str]:
    """The round and name of a step in a hand that nobody calls. The opening is round 0."""
    _, opening = split_opening(options)
    if index < len(opening):
        return 0, opening[index]
    each_round = steps_of(options, "round")
    played, position = divmod(index - len(opening), len(each_round))
    if played == options["max_rounds"]:
        return played, SHOWDOWN
    return played + 1, each_round[position]


def position_of(options: Options, index: int) -> int:
    """Where the step with this index in the hand comes in the option `opening` or `round`."""
    at_the_start, opening = split_opening(options)
    if index < len(opening):
        return len(at_the_start) + index
    return (index - len(opening)) % len(steps_of(options, "round"))


def steps_around(view: View) -> tuple[list[str], list[str]]:
    """The steps of this round, or of the opening, before and after the one being played.

    A view from an earlier release has no `step_index`, so a repeated phase is taken as the first.
    """
    steps = steps_of(view.options, "round" if view.round else "opening")
    now = view.details.get("step_index"), view.phase
    position = next((step[0] for step in enumerate(steps) if step == now), steps.index(view.phase))
    return steps[:position], steps[position + 1 :]


def steps_ahead(view: View, last_round: int) -> Iterator[str]:
    """The steps that follow the one being played, up to the end of `last_round`."""
    yield from steps_around(view)[1]
    yield from steps_of(view.options, "round") * (last_round - (view.round or 0))
