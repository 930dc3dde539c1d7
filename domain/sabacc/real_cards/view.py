"""What a scorebook needs for the next report."""

from sabacc.model.table import Table
from sabacc.model.view import RealCards, ReportView
from sabacc.play.antes import left_to_play
from sabacc.play.blinds import blind_seats
from sabacc.play.rules import Rules
from sabacc.play.seating import next_seating
from sabacc.real_cards.counts import chips_in_play

_STAKES = ("sabacc_ante", "hand_ante", "small_blind", "big_blind")


def real_cards_view(rules: Rules, table: Table) -> RealCards:
    over = table.end_due or table.status == "ended"
    seating, options = [] if over else next_seating(rules, table), rules.next_options(table)
    latest = table.reports[-1] if table.reports and table.status != "ended" else None
    blinds = [0] * len(table.seats)
    if seating and "big_blind" in options:
        small, big = blind_seats(options, seating)
        blinds[small], blinds[big] = options["small_blind"], options["big_blind"]
    return RealCards(
        next_hand=table.hand + 1,
        dealer=seating[-1] if seating else None,
        dealt_in=tuple(seating),
        stakes={name: options[name] for name in _STAKES if options.get(name)},
        blinds=tuple(blinds),
        playable=tuple(left_to_play(table, options, seat) for seat in range(len(table.seats))),
        chips_in_play=chips_in_play(table),
        standing=ReportView.of(latest) if latest else None,
        withdrawn=table.withdrawn,
        end_due=table.end_due and table.status != "ended",
    )
