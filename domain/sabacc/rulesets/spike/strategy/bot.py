"""How the bots play Corellian Spike."""

from functools import cache, cached_property

from sabacc.model.cards import Cards
from sabacc.model.state import DISCARD
from sabacc.play.command import Play, Stand
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.phases import ROUNDS, Gain, Junk, Swap
from sabacc.rulesets.spike.ranking import zero_hand
from sabacc.rulesets.spike.strategy.draws import Values, pool_without
from sabacc.rulesets.spike.strategy.odds import DOUBLES, outcomes
from sabacc.strategy.bot_betting import wager
from sabacc.strategy.bot_turn import BotTurn

# About how often a hand beats a good player's at the showdown: by name, or by its miss of 0.
_NAMED = {"sabacc": 0.8, "one_pair": 0.89}
_RARER = 0.99
_MISSES = (0.55, 0.26, 0.14, 0.09, 0.06)
_POSITIVE = 0.2  # the part of that which a total above 0 adds, and one below takes away


def spike_play(turn: BotTurn) -> Play:
    outlook = _Outlook(turn)
    if turn.view.betting:
        return outlook.bet()
    return outlook.best_play() if turn.level == "hard" else _by_feel(turn, outlook.discards)


def _by_feel(turn: BotTurn, discards: Cards) -> Play:
    """Swaps whenever that gets nearer 0, and gains blindly when it is far off."""
    total = DECK.total(turn.cards)

    def miss(swap: Swap) -> int:
        return abs(total + DECK.total(discards[:1]) - DECK.total((swap.card,)))

    swap = min(turn.plays(Swap), key=miss)
    if miss(swap) < abs(total):
        return swap
    return Gain() if abs(total) > 3 else Stand()


def _strength(values: Values) -> float:
    if total := sum(values):
        return _by_total(total) * (1 + len(values) / 100)  # SPK-26
    return _NAMED.get(zero_hand(values, False)[0], _RARER)


@cache
def _by_total(total: int) -> float:
    miss = abs(total)
    if not miss:
        return (_NAMED["sabacc"] + _NAMED["one_pair"]) / 2
    usual = _MISSES[miss - 1] if miss <= len(_MISSES) else _MISSES[-1] * len(_MISSES) / miss
    return usual * (1 + (_POSITIVE if total > 0 else -_POSITIVE) / miss)


class _Outlook:
    """Looks at each card that this turn may bring, and then one turn further by totals."""

    def __init__(self, turn: BotTurn) -> None:
        self.turn = turn
        self.discards = turn.view.piles[DISCARD].cards or ()
        self.pool = pool_without(turn.cards + self.discards)
        self.unseen = sum(self.pool.values())
        self.turns_left = ROUNDS - (turn.view.round or ROUNDS)
        self._after_gain = cache(self._mean_after_gain)

    def best_play(self) -> Play:
        return max((p for p in self.turn.legal if not isinstance(p, Junk)), key=self._worth)

    def bet(self) -> Play:
        turn, held = self.turn, tuple(values_of(self.turn.cards))
        now = self._promise(held) if turn.level == "hard" else _strength(held)
        # A shift deals every seat a new hand, and so evens the chances.
        calm = float(1 - DOUBLES) ** (self.turns_left + 1)
        jackpot = 0 if sum(held) else calm * now ** len(turn.rivals) * turn.view.sabacc_pot
        return wager(turn, calm * now + (1 - calm) / 2, jackpot)

    def _worth(self, play: Play) -> float:
        hands = outcomes(play, self.turn.cards, self.discards, self.pool)
        whole = sum(ways for _, ways in hands)
        promise = sum(ways * self._promise(values) for values, ways in hands) / whole
        cost = min(self.turn.view.options.get(f"{play.kind()}_cost", 0), self.turn.seat.stack)
        return promise - (cost / self._prize if cost else 0)

    @cached_property
    def _prize(self) -> int:
        """The pots, and what the table may yet pay for its cards."""
        view = self.turn.view
        dearest: int = max(view.options["gain_cost"], view.options["swap_cost"])
        return view.hand_pot + view.sabacc_pot + dearest * ROUNDS * len(self.turn.rivals)

    def _promise(self, values: Values) -> float:
        """The hand's strength after its next turn, if it has one, whatever the top discard is."""
        now = _strength(values)
        if not self.turns_left or not (total := sum(values)):
            return now
        rests = [total - value for value in values]
        unswapped = max(now, *map(self._after_gain, (total, *rests)))
        best = (
            copies * max(unswapped, *[_by_total(rest + top) for rest in rests])
            for top, copies in self.pool.items()
        )
        return sum(best) / self.unseen

    def _mean_after_gain(self, total: int) -> float:
        strengths = (copies * _by_total(total + value) for value, copies in self.pool.items())
        return sum(strengths) / self.unseen
