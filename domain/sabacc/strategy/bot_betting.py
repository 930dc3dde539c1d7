"""Betting, for any rule set that can say how likely a hand is to win."""

from sabacc.model.view import Stakes
from sabacc.play.betting import Bet, Call, Check, Fold, Raise
from sabacc.play.command import Play
from sabacc.strategy.bot_turn import BotTurn

# Thresholds on the chance of beating one rival.
VALUE = 0.62  # from here up, a bet is expected to gain
STRONG = 0.8  # from here up, the bot bets the whole pot
HOPELESS = 0.35  # below this, the hand is weak enough to bluff with
BLUFFS_IN_100 = 8
MOST_LIMITED_BETS = 4  # under a limit, the hard bot only calls from a bet and three raises on


def wager(turn: BotTurn, chance: float, bonus: float = 0) -> Play:
    """The play for a betting turn.

    `chance` is that of beating one rival who holds a typical hand. `bonus` is the chips that
    staying in is expected to bring beside the hand pot: the sabacc pot, less any fine.
    """
    stakes = turn.view.betting
    if stakes is None:
        raise ValueError("This is not a betting turn.")
    if stakes.to_call > turn.seat.stack:  # only where nobody may call for less (HOU-22)
        return Fold()
    chance = min(max(chance, 0.0), 1.0)
    if turn.level == "easy":
        return _easy_wager(turn, stakes, chance)
    return _hard_wager(turn, stakes, chance, bonus)


def _easy_wager(turn: BotTurn, stakes: Stakes, chance: float) -> Play:
    """The easy bot bets the minimum, calls too often, and ignores the pot odds."""
    if chance > 0.7 and turn.sometimes(20 if stakes.to_call else 50):
        return _bet_or_raise(turn, stakes, 0)
    if stakes.to_call and chance < HOPELESS and turn.sometimes(50):
        return Fold()
    return _check_or_call(stakes)


def _hard_wager(turn: BotTurn, stakes: Stakes, chance: float, bonus: float) -> Play:
    """The hard bot calls by the pot odds, bets its good hands, and sometimes bluffs."""
    rivals, owed = turn.rivals, stakes.to_call
    reach = turn.seat.stake + owed
    beyond_reach = sum(max(seat.stake - reach, 0) for seat in turn.view.seats)
    pot = turn.view.hand_pot + owed - beyond_reach
    # The more of the pot a rival has just put in, the better its hand is likely to be.
    pressure = 2 * owed / pot if owed else 0
    against_each = chance ** (1 + pressure / 2)
    winning = against_each ** len(rivals)
    fold_fee = turn.view.options.get("fold_fee")
    if owed and winning * pot + bonus < owed - (fold_fee["chips"] if fold_fee else 0):
        return Fold()
    # A bot that owes chips after betting has been raised, and raises again only with a strong hand.
    needed = (STRONG if turn.seat.bet and pressure > 0.3 else VALUE) if owed else VALUE - 0.04
    bets = _limited_bets(turn, stakes)
    if bets >= 2:
        needed = STRONG
    if bets < MOST_LIMITED_BETS and against_each >= needed and winning * (len(rivals) + 1) > 1:
        return _bet_or_raise(turn, stakes, pot if against_each >= STRONG else pot * 2 // 3)
    can_all_fold = len(rivals) <= 2 and all(rival.stack for rival in rivals)
    if not owed and chance < HOPELESS and can_all_fold and turn.sometimes(BLUFFS_IN_100):
        return _bet_or_raise(turn, stakes, pot * 2 // 3)
    return _check_or_call(stakes)


def _limited_bets(turn: BotTurn, stakes: Stakes) -> int:
    """Under a limit, how many full bets the amount to match comes to. With no limit, 0.

    A limited raise is small beside the pot, so only the number of them shows a rival's strength.
    """
    if turn.view.options.get("max_bet") is None or stakes.min_to is None:
        return 0
    to_match = turn.seat.bet + stakes.to_call
    return to_match // (stakes.min_to - to_match)


def _bet_or_raise(turn: BotTurn, stakes: Stakes, more: int) -> Play:
    """Bets or raises by as near `more` as the limits allow. If it may not, it checks or calls."""
    if stakes.min_to is None or stakes.max_to is None:
        return _check_or_call(stakes)
    to = min(max(turn.seat.bet + stakes.to_call + more, stakes.min_to), stakes.max_to)
    if to < stakes.max_to:
        to -= to % stakes.step
    return Bet(to) if turn.plays(Bet) else Raise(to)


def _check_or_call(stakes: Stakes) -> Play:
    return Call() if stakes.to_call else Check()
