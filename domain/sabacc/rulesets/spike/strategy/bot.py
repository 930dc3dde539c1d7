"""How the bots play Corellian Spike."""

from functools import cached_property

from sabacc.model.cards import Cards
from sabacc.model.method_cache import cached_method
from sabacc.model.state import DISCARD
from sabacc.play.command import Play, Stand
from sabacc.rulesets.house.rounds.bots import bet_before_the_deal, cost_now
from sabacc.rulesets.house.rounds.plays import FEWEST_CARDS, Junk, price_in_round
from sabacc.rulesets.house.rounds.schedule import steps_ahead
from sabacc.rulesets.spike.deck import DECK, values_of
from sabacc.rulesets.spike.plays import MOST_CARDS, Gain, Peek, listed_as, peek_rule, prices_of
from sabacc.rulesets.spike.ranking import ranking_for
from sabacc.rulesets.spike.strategy.choices import Position
from sabacc.rulesets.spike.strategy.draws import Values, pool_without
from sabacc.rulesets.spike.strategy.hand_strength import strength_under
from sabacc.rulesets.spike.strategy.odds import DOUBLES
from sabacc.strategy.bot_betting import wager
from sabacc.strategy.bot_turn import BotTurn, faces

_ROUNDS_PRICED = 3  # how many rounds of the rivals' payments the bot expects in the pot


def spike_play(turn: BotTurn) -> Play:
    if not turn.cards and not turn.field:
        return bet_before_the_deal(turn)
    if turn.view.betting:
        return _Outlook(turn).bet()
    return _Outlook(turn).best_play() if turn.level == "hard" else _easy_play(turn)


def _discards(turn: BotTurn) -> Cards:
    piles = turn.view.piles
    return (piles[DISCARD].cards or ()) if DISCARD in piles else ()


def _easy_play(turn: BotTurn) -> Play:
    """Makes a play with no new card if that gets nearer 0, and draws blindly when it is far off."""
    ranking, prices = ranking_for(turn.view.options), prices_of(turn.view.options)
    position = Position(turn.cards, turn.field, _discards(turn)[:1], {}, prices)

    def miss(play: Play) -> int:
        """How far from 0 the play leaves the hand. A named hand is as good as 0."""
        [(values, _)] = position.outcomes(play, sum)
        return abs(sum(values)) if ranking.place(values) == ranking.nulrhek else 0

    certain = [play for play in turn.legal if not isinstance(play, Gain | Peek | Junk)]
    nearest = min(certain, key=miss)  # Stand is listed first, and so wins a tie
    total = DECK.total(position.held)
    if nearest != Stand() or miss(nearest) <= 3:
        return nearest
    trades = {play: DECK.total((play.discard,)) for play in turn.plays(Gain) if play.discard}
    worst_card_first = sorted(trades, key=lambda play: -total * trades[play])
    draws = [play for play in (Gain(), Peek()) if play in turn.legal]
    return [*draws, *worst_card_first, Stand()][0]


class _Outlook:
    """Looks at each card that this turn may bring, and then one turn further by totals."""

    def __init__(self, turn: BotTurn) -> None:
        self.turn = turn
        view, self.prices = turn.view, prices_of(turn.view.options)
        discards = _discards(turn)
        face_up = faces([card for rival in turn.rivals for card in rival.field])
        in_hands = turn.cards + turn.field + face_up
        # With no card unseen, the next one comes from the reshuffled discards.
        self.pool = pool_without(in_hands + discards) or pool_without(in_hands)
        self.position = Position(turn.cards, turn.field, discards[:1], self.pool, self.prices)
        self.unseen = sum(self.pool.values())
        ahead = list(steps_ahead(view, view.options["max_rounds"]))
        self.turns_left, self.shifts_left = ahead.count("drawing"), ahead.count("shift")
        self.strength = strength_under(ranking_for(view.options))
        self._after_gain = cached_method(self._mean_after_gain)

    def best_play(self) -> Play:
        return max((p for p in self.turn.legal if not isinstance(p, Junk)), key=self._worth)

    def bet(self) -> Play:
        turn, held = self.turn, tuple(values_of(self.position.held))
        now = self._promise(held) if turn.level == "hard" else self.strength.of(held)
        # A shift deals every seat a new hand, and so evens the chances.
        calm = float(1 - DOUBLES) ** self.shifts_left
        prize = turn.view.sabacc_pot if self.strength.takes_sabacc_pot(held) else 0
        jackpot = calm * now ** len(turn.rivals) * prize
        return wager(turn, calm * now + (1 - calm) / 2, jackpot)

    def _worth(self, play: Play) -> float:
        hands = self.position.outcomes(play, self._promise)
        whole = sum(ways for _, ways in hands)
        promise = sum(ways * self._promise(values) for values, ways in hands) / whole
        is_paid_for = self.turn.view.details.get("peeking") is not None
        cost = 0 if is_paid_for else cost_now(self.turn, self.prices, listed_as(play, self.prices))
        return promise - (cost / self._prize if cost else 0)

    @cached_property
    def _prize(self) -> int:
        """The pots, and what the table may yet pay for its cards."""
        view = self.turn.view
        dearest = max(price_in_round(self.prices, name, view.round or 1) for name in self.prices)
        rounds: int = min(view.options["max_rounds"], _ROUNDS_PRICED)
        return view.hand_pot + view.sabacc_pot + dearest * rounds * len(self.turn.rivals)

    def _promise(self, values: Values) -> float:
        """The hand's strength after its next turn, if it has one, whatever the top discard is."""
        now = self.strength.of(values)
        if not self.turns_left or not (total := sum(values)):
            return now
        prices, peek, has_room = self.prices, peek_rule(self.prices), len(values) < MOST_CARDS
        by_total = self.strength.by_total
        rests = [total - value for value in values]
        # The totals to which the next turn can add the top of the draw pile, or of the discards.
        draws = "draw" in prices or peek in ("draw_or_return", "draw_may_discard")
        trades = "trade" in prices or peek in ("draw_must_discard", "draw_may_discard")
        before_draw = [total] * (draws and has_room) + rests * trades
        before_take = [total] * ("take" in prices and has_room) + rests * ("swap" in prices)
        discarded = rests * ("discard" in prices and len(values) > FEWEST_CARDS)
        untaken = max([now, *map(self._after_gain, before_draw), *map(by_total, discarded)])
        best = (
            copies * max([untaken, *[by_total(rest + top) for rest in before_take]])
            for top, copies in self.pool.items()
        )
        return sum(best) / self.unseen

    def _mean_after_gain(self, total: int) -> float:
        strengths = (
            copies * self.strength.by_total(total + value) for value, copies in self.pool.items()
        )
        return sum(strengths) / self.unseen
