"""Random legal play under random options, in any rule set."""

from contextlib import suppress

from sabacc.model.refusal import Invalid
from sabacc.model.types import replace
from sabacc.rulesets import RULESETS
from tests.support.option_values import random_value
from tests.support.tables.table import Table


def random_options(rules, rng):
    """Each option is set three times in ten, unless it contradicts those chosen before it."""
    chosen = {}
    for option in rules.options:
        if rng.random() < 0.3:
            tried = chosen | {option.name: random_value(option, rules, rng, chosen)}
            with suppress(Invalid):
                rules.pin(tried)
                chosen = tried
    return chosen


def random_table(ruleset, rng, **create):
    rules = RULESETS[ruleset]
    options = create["options"] if "options" in create else random_options(rules, rng)
    seats = [_random_seat(rules, options, rng) for _ in range(rng.randint(2, rules.max_seats))]
    create = {"ruleset": ruleset, "options": options, "seats": seats, **create}
    return Table(rng.getrandbits(64), **create)


def _random_seat(rules, options, rng):
    stack = rng.choice([rng.randint(14, 60), rng.randint(60, 600)])
    try:
        return {"stack": rules.starting_stack(rules.pin(options), stack)}
    except Invalid:
        return {}


def random_play(table, rng):
    """Each kind of play is as likely as another, but giving up is rare and bets vary."""
    legal = table.legal()
    kinds = list(dict.fromkeys(play.kind() for play in legal))
    weights = [0.25 if kind in ("fold", "junk", "bet", "raise") else 1 for kind in kinds]
    [kind] = rng.choices(kinds, weights)
    play = rng.choice([play for play in legal if play.kind() == kind])
    if kind in ("bet", "raise") and rng.random() < 0.3:
        stakes = table.view(table.state.turn).betting
        totals = range(play.to, stakes.max_to + 1, stakes.step)
        return replace(play, to=rng.choice([stakes.max_to, rng.choice(totals)]))
    return play


def play_hands(table, rng, hands, each=lambda table: None):
    """Plays until so many more hands are finished, or none can be. Calls `each` after a play."""
    goal = table.state.finished_hands + hands
    while table.state.turn is not None and table.state.finished_hands < goal:
        table.play(random_play(table, rng))
        each(table)
    return table
