"""Games with real cards, and their reports as JSON."""

from tests.support.tables.table import Table

STAKES = {"betting": True, "sabacc_ante": 1, "hand_ante": 2}


def real_table(options=(), **create):
    create = {"ruleset": "corellian-spike", "seats": [{}] * 3, "cards": "real"} | create
    return Table(options=STAKES | dict(options), **create)


def report(table, *seats, **more):
    """The seats are numbered from 0, unless they say otherwise."""
    seats = [{"seat": number} | seat for number, seat in enumerate(seats)]
    return {"type": "report_hand", "hand": table.state.table.hand + 1, "seats": seats, **more}


def count(table, *stacks, **more):
    return {"type": "report_stacks", "hand": table.state.table.hand + 1, "stacks": stacks, **more}


def withdrawal(table):
    return {"type": "withdraw_report", "hand": table.result.hand}
