"""Estimating what each of a seat's plays would bring, by playing out many deals that fit."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import fmean
from typing import Final

from sabacc.model.chance import Stream
from sabacc.model.state import State
from sabacc.model.view import View
from sabacc.play.betting import Bet, Raise
from sabacc.play.command import Play
from sabacc.rulesets import rules_of
from sabacc.study.knowledge import Knowledge
from sabacc.study.playout import Stayer, after, checked_round, ready_to_play_out, same_turn
from sabacc.study.rivals import likely_deals
from sabacc.study.view_state import state_of

WORK_FOR_A_VIEW: Final = 6_000
FEWEST_DEALS: Final = 3  # for every play, however little work is allowed
DEALS_IN_A_HEAT: Final = 10  # after each, the worse half of the plays drop out
FINALISTS: Final = 2  # how many of the best plays never do
SHARE_FOR_COMPARING: Final = 0.6  # of the work

# What each part of the work counts as, in plays made. Counting keeps an answer repeatable.
_COST_OF_A_DEAL: Final = 3
_COST_OF_A_SHOWDOWN: Final = 3
_COST_OF_THOUGHT: Final = {"easy": 2, "hard": 15}


class Trials:
    """What one play brought in each deal. Every play meets the same deals, in the same order."""

    def __init__(self, fair_share: float, plays_for_one_deal: int) -> None:
        self.fair_share = fair_share  # the chance of a seat about which nothing is known
        self._plays_for_one_deal = plays_for_one_deal
        self.wins: list[bool] = []
        self.gains: list[int] = []
        self.lengths: list[int] = []  # how many plays it took to reach the showdown

    def add(self, won: bool, gain: int, length: int) -> None:
        self.wins.append(won)
        self.gains.append(gain)
        self.lengths.append(length)

    @property
    def win_chance(self) -> float:
        """A few deals would exaggerate, so it leans towards a fair share.

        It leans more when the showdown is far off, since the cards then decide less.
        """
        return (sum(self.wins) + self._lean * self.fair_share) / (len(self.wins) + self._lean)

    @property
    def _lean(self) -> float:
        return (fmean(self.lengths) / self._plays_for_one_deal) ** 2

    def chance_beside(self, other: "Trials") -> float:
        """The chance of a play that met at least these deals, moved by how the two differed."""
        more = sum(self.wins) - sum(other.wins[: len(self.wins)])
        return min(max(other.win_chance + more / (len(self.wins) + self._lean), 0), 1)

    @property
    def gain(self) -> float:
        return fmean(self.gains)

    def lead_over(self, other: "Trials", pot: int) -> tuple[float, float]:
        """This play's mean extra chips in the deals that both met, and its standard error."""
        return mean_and_error([a - b for a, b in zip(self.gains, other.gains, strict=False)], pot)


def mean_and_error(chips: Sequence[int], pot: int) -> tuple[float, float]:
    """Deals that all went one way prove little, so the error allows for one that turns the pot."""
    mean, count = fmean(chips), len(chips)
    variance = sum((each - mean) ** 2 for each in chips) / (count - 1)
    return mean, hypot(sqrt(variance / count), (pot + abs(mean)) / count if pot else 0)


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
    fair_share = 1 / len(knowledge.state.live_hand.live)
    plays_for_one_deal = rules_of(knowledge.state).inference.plays_for_one_deal
    trials = {play: Trials(fair_share, plays_for_one_deal) for play in plays}
    running = list(trials)
    for count, deal in enumerate(likely_deals(knowledge, stream), 1):
        start = ready_to_play_out(knowledge.state_with(deal, stream))
        easy = Stayer("easy", stream)
        for play in running:
            state, tried, length = start if play is None else after(start, play), trials[play], 0
            if _is_out(state, seat):
                tried.fair_share = 0
                if count > FEWEST_DEALS and len(set(tried.gains)) == 1:
                    tried.add(False, tried.gains[0], 0)  # the rest cannot matter to the seat
                    continue
            while state.hand is not None:
                bot = hard if state.turn == seat and same_turn(start, state) else easy
                state, length = checked_round(state) or after(state, bot.play(state)), length + 1
            tried.add(_won(state, seat), state.stack(seat) - start.stack(seat), length)
            done += length + _COST_OF_A_SHOWDOWN
        done += _COST_OF_A_DEAL + easy.decisions * _COST_OF_THOUGHT["easy"]
        if count >= FEWEST_DEALS:
            spent = done + hard.decisions * _COST_OF_THOUGHT["hard"]
            if spent >= work:
                break
            if spent >= work * SHARE_FOR_COMPARING:
                running = list(needed[:1])
            elif count % DEALS_IN_A_HEAT == 0:
                # A bet is never advised, so it is not worth more deals.
                ranked = [play for play in running if not isinstance(play, Bet | Raise)]
                ranked.sort(key=lambda play: -trials[play].gain)
                best = ranked[: max(FINALISTS, len(ranked) // 2)]
                running = [play for play in running if play in best or play in needed]
    return list(trials.values())


def win_chance(view: View, work: int = WORK_FOR_A_VIEW) -> float:
    """The viewer's chance, in a hand that it is still in. Raises Contradiction."""
    assert view.you is not None
    [trials] = try_plays(Knowledge(state_of(view), view.you, None), [None], [None], work)
    return round(trials.win_chance, 3)


def _is_out(state: State, seat: int) -> bool:
    if state.hand is not None:
        return state.hand.seats[seat].folded
    result = state.table.last_result
    return result is not None and result.outcome != "showdown" and not _won(state, seat)


def _won(state: State, seat: int) -> bool:
    result = state.table.last_result
    return result is not None and seat in result.winners
