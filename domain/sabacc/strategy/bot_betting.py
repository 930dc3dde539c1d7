"""No-limit betting, for any rule set that can say how likely a hand is to win."""

from sabacc.model.view import Stakes
from sabacc.play.betting import Bet, Call, Check, Fold, Raise
from sabacc.play.command import Play
from sabacc.strategy.bot_turn import BotTurn

VALUE = 0.62  # the chance against each rival from which a bet is expected to gain
STRONG = 0.8
HOPELESS = 0.35  # a bluff spoils no hand that is this weak
BLUFFS_IN_100 = 8


def wager(turn: BotTurn, chance: float, bonus: float = 0) -> Play:
    """The play for a betting turn.

    `chance` is that of beating one rival who holds a typical hand. `bonus` is the chips that
    staying in is expected to bring beside the hand pot: the sabacc pot, less any fine.
    """
    stakes = turn.view.betting
    if stakes is None:
        raise ValueError("This is not a betting turn.")
    chance = min(max(chance, 0.0), 1.0)
    if turn.level == "easy":
        return _by_feel(turn, stakes, chance)
    return _by_the_odds(turn, stakes, chance, bonus)


def _by_feel(turn: BotTurn, stakes: Stakes, chance: float) -> Play:
    """Bets the least it can, calls too much, and never weighs the price."""
    if chance > 0.7 and turn.sometimes(20 if stakes.to_call else 50):
        return _put_in(turn, stakes, 0)
    if stakes.to_call and chance < HOPELESS and turn.sometimes(50):
        return Fold()
    return _stay(stakes)


def _by_the_odds(turn: BotTurn, stakes: Stakes, chance: float, bonus: float) -> Play:
    rivals, owed = turn.rivals, stakes.to_call
    reach = turn.seat.stake + owed
    beyond_reach = sum(max(seat.stake - reach, 0) for seat in turn.view.seats)
    pot = turn.view.hand_pot + owed - beyond_reach
    # The more of the pot a rival has just put in, the better its hand is likely to be.
    pressure = 2 * owed / pot if owed else 0
    against_each = chance ** (1 + pressure / 2)
    winning = against_each ** len(rivals)
    if owed and winning * pot + bonus < owed:
        return Fold()
    # Its own chips are in this round already, so it has been raised: only the best hands go on.
    needed = (STRONG if turn.seat.bet and pressure > 0.3 else VALUE) if owed else VALUE - 0.04
    if against_each >= needed and winning * (len(rivals) + 1) > 1:
        return _put_in(turn, stakes, pot if against_each >= STRONG else pot * 2 // 3)
    can_all_fold = len(rivals) <= 2 and all(rival.stack for rival in rivals)
    if not owed and chance < HOPELESS and can_all_fold and turn.sometimes(BLUFFS_IN_100):
        return _put_in(turn, stakes, pot * 2 // 3)
    return _stay(stakes)


def _put_in(turn: BotTurn, stakes: Stakes, more: int) -> Play:
    """Bets or raises by about so much, or else stays in."""
    if stakes.min_to is None or stakes.max_to is None:
        return _stay(stakes)
    to = min(max(turn.seat.bet + stakes.to_call + more, stakes.min_to), stakes.max_to)
    return Bet(to) if turn.plays(Bet) else Raise(to)


def _stay(stakes: Stakes) -> Play:
    return Call() if stakes.to_call else Check()
