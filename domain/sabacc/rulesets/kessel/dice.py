"""Picking one of two dice, for an imposter (KES-6) or for Prime Sabacc (KES-29)."""

from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.play.command import Play
from sabacc.rulesets.kessel.plays import PickDie


def die_picks(state: State) -> list[PickDie]:
    """The dice that can be picked, lowest first. A time-out picks the lowest (KES-30)."""
    return [PickDie(value) for value in sorted(set(state.live_hand.dice))]


def die_refusal(state: State, play: Play, rule: str) -> Refusal | None:
    picks = die_picks(state)
    if play in picks:
        return None
    return illegal(rule, f"Pick a die: {' or '.join(str(pick.value) for pick in picks)}")
