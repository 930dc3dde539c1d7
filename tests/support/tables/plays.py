"""Short ways to drive a classic table, so that a rule's test reads like the rule."""

from sabacc.commands.host import TimeOut
from sabacc.model import timestamps
from sabacc.play.betting import Call, Check, Fold
from sabacc.play.command import CLOCK, Stand
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.calling import Pass
from tests.support.tables.table import dealt

NO_SHIFTS = (1, 3) * 50  # never even, a six or doubles
NO_FORCED_BETS = {"big_blind": 0, "sabacc_ante": 0, "hand_ante": 0}


def holding(*hands, then=(), ruleset="standard", stacks=None, dice=NO_SHIFTS, **options):
    """Just dealt: seat n holds `hands[n]`, as codes or values, and `then` tops the draw pile."""
    *hands, then = RULESETS[ruleset].deck.supply([*hands, then], "cards")
    from_the_left = [*hands[1:], hands[0]]
    cards = [hand[n] for n in (0, 1) for hand in from_the_left] + list(then)
    return dealt(ruleset, stacks or [500] * len(hands), cards, dice, **options)


def stay(table):
    """The seat on turn stays in as cheaply as it can."""
    cheapest = Check(), Call(), Stand(), Pass()
    return table.play(next(play for play in cheapest if play in table.legal()))


def stay_until(table, phase, round=None):
    while not (table.state.phase == phase and round in (None, table.view().round)):
        stay(table)
    return table


def play_out(table):
    while table.state.hand:
        stay(table)
    return table


def fold_out(table):
    while table.state.hand:
        table.play(Fold() if Fold() in table.legal() else Stand())
    return table


def time_out(table):
    table.now = timestamps.from_text(table.state.deadline)
    return table.send(CLOCK, TimeOut(table.state.turn_seq))


def kinds(plays):
    return list(dict.fromkeys(play.kind() for play in plays))


def all_of(table, kind):
    return [event for event in table.events if isinstance(event, kind)]


def cards_of(table, seat):
    return list(table.state.live_hand.seats[seat].cards)
