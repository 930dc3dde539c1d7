"""Estimating what each of a seat's plays would bring, by playing out many deals that fit."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import Final

from sabacc.model.chance import Stream
from sabacc.model.state import State
from sabacc.model.view import View
from sabacc.play.command import Play
from sabacc.study.knowledge import Knowledge
from sabacc.study.playout import Stayer, after, ready_to_play_out, same_turn
from sabacc.study.rivals import likely_deals
from sabacc.study.view_state import state_of

WORK_FOR_A_VIEW: Final = 6_000
FEWEST_DEALS: Final = 12
FINALISTS: Final = 3  # how many of the best plays are compared to the end
SHARE_FOR_COMPARING: Final = 0.7  # of the work

# What each part of the work counts as, in plays made. Counting keeps an answer repeatable.
_COST_OF_A_DEAL: Final = 5
_COST_OF_THOUGHT: Final = {"easy": 2, "hard": 12}


class Trials:
    """What one play brought in each deal. Every play meets the same deals, in the same order."""

    def __init__(self) -> None:
        self.wins: list[bool] = []
        self.gains: list[int] = []

    def add(self, won: bool, gain: int) -> None:
        self.wins.append(won)
        self.gains.append(gain)

    @property
    def win_chance(self) -> float:
        return fmean(self.wins)

    @property
    def gain(self) -> float:
        return fmean(self.gains)

    def lead_over(self, other: "Trials") -> tuple[float, float]:
        """This play's mean extra chips in the deals that both met, and its standard error."""
        return mean_and_error([a - b for a, b in zip(self.gains, other.gains, strict=False)])


def mean_and_error(values: Sequence[int]) -> tuple[float, float]:
    mean = fmean(values)
    squares = sum((value - mean) ** 2 for value in values)
    return mean, sqrt(squares / (len(values) - 1) / len(values))


def try_plays(
    knowledge: Knowledge, plays: Sequence[Play | None], needed: Sequence[Play | None], work: int
) -> list[Trials]:
    """Tries each play for the seat, which finishes its turn as `hard` would and then stays in.

    None stands for no play of the caller's choosing. `work` is about how many plays to make in
    all. As it is used up, the worst plays drop out, but never those that are `needed`. The last of
    the work goes to the first of those alone, whose chance of winning stands for the decision.
    """
    seat, stream = knowledge.seat, Stream(b"estimates", "")
    hard, done = Stayer("hard", stream), 0
    trials = {play: Trials() for play in plays}
    running = list(trials)
    for count, deal in enumerate(likely_deals(knowledge, stream), 1):
        start = ready_to_play_out(knowledge.state_with(deal, stream))
        easy = Stayer("easy", stream)
        for play in running:
            state = start if play is None else after(start, play)
            if count > FEWEST_DEALS and _is_out(state, seat) and len(set(trials[play].gains)) == 1:
                trials[play].add(False, trials[play].gains[0])  # the rest cannot matter to the seat
                continue
            while state.hand is not None:
                own_turn = state.turn == seat and same_turn(start, state)
                state, done = after(state, (hard if own_turn else easy).play(state)), done + 1
            trials[play].add(_won(state, seat), state.stack(seat) - start.stack(seat))
        done += _COST_OF_A_DEAL + easy.decisions * _COST_OF_THOUGHT["easy"]
        if count >= FEWEST_DEALS:
            spent = done + hard.decisions * _COST_OF_THOUGHT["hard"]
            if spent >= work:
                break
            if spent >= work * SHARE_FOR_COMPARING:
                running = list(needed[:1])
            elif count % FEWEST_DEALS == 0:
                ranked = sorted(running, key=lambda play: -trials[play].gain)
                best = ranked[: max(FINALISTS, len(ranked) // 2)]
                running = [play for play in running if play in best or play in needed]
    return list(trials.values())


def win_chance(view: View, work: int = WORK_FOR_A_VIEW) -> float:
    """The viewer's chance, in a hand that it is still in. Raises Contradiction."""
    assert view.you is not None
    [trials] = try_plays(Knowledge(state_of(view), view.you, None), [None], [None], work)
    return round(trials.win_chance, 3)


def _is_out(state: State, seat: int) -> bool:
    return state.hand is not None and state.hand.seats[seat].folded


def _won(state: State, seat: int) -> bool:
    result = state.table.last_result
    return result is not None and seat in result.winners
