"""The classic bots: `easy` goes by its total, and `hard` by the odds."""

from math import comb
from statistics import fmean
from typing import Final

from sabacc.play.command import Play, Stand
from sabacc.rulesets.classic.calling import CallHand, Pass, steps_after_call
from sabacc.rulesets.classic.phases import Draw, Protect, Trade, prices_of
from sabacc.rulesets.classic.ranking import BY_TOTAL, TARGET, ClassicRanking, Points
from sabacc.rulesets.classic.shifts import SHIFT_CHANCE
from sabacc.rulesets.classic.strategy.hand_worth import Stake, Worth, worth
from sabacc.rulesets.classic.strategy.sums import (
    Future,
    Unseen,
    less,
)
from sabacc.rulesets.classic.style import TurnStyle
from sabacc.rulesets.house.rounds.bots import bet_before_the_deal, cost_now
from sabacc.rulesets.house.rounds.plays import Discard, Junk
from sabacc.rulesets.house.rounds.schedule import steps_ahead, steps_around
from sabacc.strategy.bot_betting import wager
from sabacc.strategy.bot_turn import BotTurn, faces

MOST_TAKES: Final = 3  # how many later draws the hard bot plans for
CALLING_HAND: Final = 0.55  # the chance of winning from which the hard bot calls the hand
RIVAL_SABACC: Final = 0.2  # about the chance that a rival who plays on makes a Sabacc
WORTHWHILE: Final = 1e-6  # a smaller gain is only rounding


def classic_play(turn: BotTurn, style: TurnStyle, ranking: ClassicRanking) -> Play:
    if not turn.cards and not turn.field:
        return bet_before_the_deal(turn)
    return _easy(turn, ranking) if turn.level == "easy" else _Hard(turn, style, ranking).play()


def _easy(turn: BotTurn, ranking: ClassicRanking) -> Play:
    rank = ranking.rank(turn.cards + turn.field)
    # How good the hand is, as the size of a total. Only a bomb-out's is beyond the target.
    total, size = rank.total, abs(rank.total)
    if not rank.bombed:
        size = TARGET if rank.key[0] > BY_TOTAL else max(rank.key[1], 0)
    if turn.view.betting:
        return wager(turn, 0.1 if size > TARGET else (size / TARGET) ** 2)
    if turn.plays(Pass):
        return CallHand() if 20 <= size <= TARGET and turn.sometimes(50) else Pass()
    ways_to_shed: list[Trade | Discard] = [*turn.plays(Trade), *turn.plays(Discard)]
    if size > TARGET and ways_to_shed:
        return max(ways_to_shed, key=lambda play: ranking.points[play.card] * total)
    if size < 15 and "draw" not in prices_of(turn.view.options) and turn.plays(Trade):
        return min(turn.plays(Trade), key=lambda play: ranking.points[play.card] * total)
    if size < 15 and turn.plays(Draw):
        return Draw()
    if 20 <= size <= TARGET and turn.sometimes(50):
        return turn.any_of(turn.plays(CallHand) or turn.plays(Protect) or [Stand()])
    return Stand()


def _head_to_head(ours: float, theirs: float) -> float:
    """The chance that one hand beats another, from the chance that each beats a typical one."""
    wins, losses = ours * (1 - theirs), theirs * (1 - ours)
    return wins / (wins + losses) if wins + losses else 0.5


class _Hard:
    """Weighs each play exactly as far as the next shift, and by `Worth` from there on."""

    def __init__(self, turn: BotTurn, style: TurnStyle, ranking: ClassicRanking) -> None:
        self.turn, self.style, self.ranking = turn, style, ranking
        self.options = turn.view.options
        self.cards, self.field = ranking.points_of(turn.cards), ranking.points_of(turn.field)
        face_up = [card for rival in turn.rivals for card in faces(rival.field)]
        self.unseen = Unseen(ranking, [*turn.cards, *turn.field, *face_up])
        ahead = self._steps_ahead()
        self.prices = prices_of(self.options)
        each_turn = ("trade" in self.prices, *[False] * style.long_turns) * ("draw" in self.prices)
        self.takes = (each_turn * ahead.count("drawing"))[:MOST_TAKES]
        rolls = ahead.index("drawing") if self.takes else len(ahead)
        self.one_roll = float(SHIFT_CHANCE[self.options["shift_trigger"]])
        if self.options["shift_source"] == "pool" and self.options["shift_cards"] == "one":
            self.one_roll *= 1 - 1 / (len(turn.rivals) + 1)  # it may get its own card back
        self.risk = 1 - (1 - self.one_roll) ** rolls  # a shift before the next draw
        self.last_shift_is_past = "shift" not in ahead
        size = self.options["field_size"]
        self.room = len(self.cards) + 1 if size is None else size - len(self.field)
        # A sabacc pot that nobody wins stays on the table, so a share of it is the bot's already.
        players = sum([seat.player is not None for seat in turn.view.seats])
        self.prize = turn.view.sabacc_pot * (1 - 1 / players)
        self.stake = Stake(self._in_pots(self.prize), self._in_pots(self._bomb_fine()))

    def play(self) -> Play:
        if self.turn.view.betting:
            return self._protection() or self._wager()
        values = self._choices()
        best = max(values, key=values.__getitem__)
        if self.turn.plays(Pass):
            return CallHand() if self._should_call(values[Stand()]) else Pass()
        if self.turn.plays(Junk) and not self.takes and values[best] < 0:
            return Junk()  # the likely fine outweighs its chance of the pot
        if self.turn.plays(CallHand) and self._should_call(values[best]):
            return CallHand()
        if self.style.protecting_ends_turn or (self.style.long_turns and best != Stand()):
            return best
        return self._protection(best.card if isinstance(best, Trade | Discard) else None) or best

    def _wager(self) -> Play:
        view, winning = self.turn.view, self._worth(Stake())
        chance, bonus = self._value(winning, self.field, self.cards, 0, 0), 0.0
        if view.betting and view.betting.to_call:
            with_sabacc = self._value(self._worth(Stake(1)), self.field, self.cards, 0, 0)
            bonus = (with_sabacc - chance) * self.prize
        if self._knows_totals():
            theirs = [winning[rival.details["announced"]] for rival in self.turn.rivals]
            chance = fmean([_head_to_head(chance, other) for other in theirs])
        return wager(self.turn, chance, bonus)

    def _knows_totals(self) -> bool:
        """Whether totals have been announced, and no card can have changed since."""
        view = self.turn.view
        if self.turn.seat.details.get("announced") is None or view.details["caller"] is not None:
            return False
        before, _ = steps_around(view)
        return (view.round or 0) <= 1 and "drawing" not in before and not view.dice

    def _choices(self) -> dict[Play, float]:
        """What each way of ending or going on with a drawing turn is worth."""
        turn, style, field, cards = self.turn, self.style, self.field, self.cards
        later = self._worth(self.stake)
        # The cards that it can still protect before the shift, without giving up this play.
        spare = bool(turn.plays(Protect)) + style.protects_while_betting
        spare = 0 if style.protecting_ends_turn else min(spare, self.room)
        values: dict[Play, float] = {Stand(): self._value(later, field, cards, 0, spare)}
        if turn.plays(Draw):
            values[Draw()] = self._value(later, field, cards, 1, spare) - WORTHWHILE
            if style.long_turns:
                values[Draw()] += (1 - self.risk) * self._gain_from_drawing_on(later)
        for points, trade in {self.ranking.points[t.card]: t for t in turn.plays(Trade)}.items():
            values[trade] = self._value(later, field, less(cards, points), 1, spare) - WORTHWHILE
        for play in turn.plays(Discard):
            kept = less(cards, self.ranking.points[play.card])
            values[play] = self._value(later, field, kept, 0, spare) - WORTHWHILE
        for choice in values:
            if cost := cost_now(turn, self.prices, choice.kind()):
                values[choice] -= cost / (turn.view.hand_pot + cost)
        if style.protecting_ends_turn:
            values |= {
                protect: value - WORTHWHILE for protect, value in self._protects(self.risk).items()
            }
        return values

    def _should_call(self, playing_on: float) -> bool:
        """Whether to call. A large sabacc pot makes the bot call sooner, to stop rivals drawing."""
        hand, rivals = Future(self.field + self.cards, 0), len(self.turn.rivals)
        winning = max(self._expect(worth(self.ranking, Stake()), hand), 0) ** rivals
        risk = self.one_roll if "shift" in self.options["after_call"] else 0
        now = self._value(worth(self.ranking, self.stake), self.field, self.cards, 0, 0, risk)
        defence = RIVAL_SABACC * self.stake.sabacc
        return winning >= CALLING_HAND - min(defence, 0.1) and now + defence >= playing_on

    def _protection(self, to_trade: str | None = None) -> Protect | None:
        """The card to protect, if that helps by itself or leads to protecting the whole hand."""
        if self.last_shift_is_past:
            return None
        risk = self.risk or self.one_roll
        values = self._protects(risk)
        if to_trade:
            values.pop(Protect(to_trade), None)
        if not values:
            return None
        best, later = max(values, key=values.__getitem__), self._worth(self.stake)
        goal = values[best]
        if self.room >= len(self.cards):
            goal = max(goal, self._expect(later, Future(self.field + self.cards, 0)))
        exposed = self._value(later, self.field, self.cards, 0, 0, risk)
        return best if goal > exposed + WORTHWHILE else None

    def _protects(self, risk: float) -> dict[Protect, float]:
        later = self._worth(self.stake)
        distinct = {self.ranking.points[play.card]: play for play in self.turn.plays(Protect)}
        return {
            play: self._value(later, (*self.field, points), less(self.cards, points), 0, 0, risk)
            for points, play in distinct.items()
        }

    def _value(
        self,
        later: Worth,
        field: Points,
        cards: Points,
        new: int,
        spare: int,
        risk: float | None = None,
    ) -> float:
        """The worth of a hand that takes `new` cards, protects `spare` and may be shifted."""
        risk = self.risk if risk is None else risk
        calm = self._expect(later, Future(field + cards, new))
        if not risk or spare >= len(cards) + new:
            return calm
        by_size = tuple(sorted(cards, key=abs, reverse=True))
        futures = self.unseen.shifted(field + by_size[:spare], by_size[spare:], new, self.options)
        if not futures:
            return calm
        shifted = sum([future.weight * self._expect(later, future) for future in futures])
        return calm + risk * (shifted / sum([future.weight for future in futures]) - calm)

    def _expect(self, later: Worth, future: Future) -> float:
        kept, sums = sum(future.kept), self.unseen.sums(future.new)
        value = sum([ways * later[kept + points] for points, ways in sums.items()])
        for entry, points, ways in self.unseen.likely_matches(future):
            value += ways * (later.of_listed(entry, points) - later[points])
        return value / (comb(self.unseen.count, future.new) or 1)

    def _gain_from_drawing_on(self, later: Worth) -> float:
        """What a draw gains from the further draws that it leaves open in this turn (CLS-12)."""
        drawn = Future(self.field + self.cards, 1)
        more = min(self.options["max_hand_size"] - len(drawn.kept) - 1, 2)
        drawing_on = worth(self.ranking, self.stake, (False,) * more + self.takes)
        return self._expect(drawing_on, drawn) - self._expect(later, drawn)

    def _worth(self, stake: Stake) -> Worth:
        return worth(self.ranking, stake, self.takes)

    def _steps_ahead(self) -> list[str]:
        """The drawing phases and shifts after this phase that the bot expects to see."""
        view, options = self.turn.view, self.options
        played, last = view.round or 0, options["max_rounds"]
        if view.details["caller"] is not None:
            steps = steps_after_call(options)
            # A last trade allows no other play, so any other shows that it is still to come.
            finishing = view.phase == "drawing" and not all(
                isinstance(play, Stand | Trade) for play in self.turn.legal
            )
            if view.phase in steps and not finishing:
                steps = steps[steps.index(view.phase) + 1 :]
        else:
            if options["call_from_round"] is not None:
                called_in = max(played + 1, options["call_from_round"], self.style.rounds_expected)
                last = min(called_in, last)
            steps = list(steps_ahead(view, last))
        return [step for step in steps if step in ("drawing", "shift")]

    def _bomb_fine(self) -> float:
        fine, view = self.options["bomb_fine"], self.turn.view
        if isinstance(fine, dict):
            fine = fine["percent"] / 100 * getattr(view, fine["of"])
        return float(min(fine, self.turn.seat.stack))

    def _in_pots(self, chips: float) -> float:
        """Chips as a share of the hand pot, rounded so that one `Worth` serves many hands."""
        share = chips / (self.turn.view.hand_pot or 1)
        return min((0, 0.1, 0.3, 0.6, 1, 2, 3), key=lambda step: abs(step - share))
