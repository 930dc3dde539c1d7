"""What the bots of both families need to know about steps and prices."""

from sabacc.play.betting import Call, Check, Fold
from sabacc.play.command import Play
from sabacc.rulesets.house.rounds.plays import Prices, price_in_round
from sabacc.strategy.bot_turn import BotTurn


def bet_before_the_deal(turn: BotTurn) -> Play:
    """With no cards dealt every seat has the same chance, so the bot only stays in."""
    return next(play for play in (Check(), Call(), Fold()) if play in turn.legal)


def cost_now(turn: BotTurn, prices: Prices, name: str) -> int:
    """What the bot would pay for a play in this round."""
    return min(price_in_round(prices, name, turn.view.round or 1), turn.seat.stack)
