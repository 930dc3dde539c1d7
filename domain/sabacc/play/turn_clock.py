"""How long a turn lasts (TBL-9)."""

from typing import Final

from sabacc.model import timestamps
from sabacc.model.state import BETWEEN_HANDS
from sabacc.model.table import Table
from sabacc.play.context import DecisionContext
from sabacc.play.knock_out import played_by_server
from sabacc.play.rules import Rules

READING_PAUSE_MS: Final = 2000  # before an automatic deal
TIMEOUTS_TO_SIT_OUT: Final = 2
UNATTENDED_HANDS: Final = (
    1000  # how long bots play a closed table on after the last player went out
)


def deadline(rules: Rules, context: DecisionContext, phase: str, seat: int | None) -> str | None:
    """When a turn that begins now runs out. A bot's turn in a hand needs no clock."""
    table = context.state.table
    if table.settings.turn_seconds is None and phase != BETWEEN_HANDS:
        return None
    if seat is None or table.status != "active" or table.awaits_invited:
        return None
    settings, player = table.settings, table.seats[seat]
    if phase == BETWEEN_HANDS:
        if not (
            settings.tournament or _person_playing(rules, context) or _bots_play_on(rules, context)
        ):
            return None
        if settings.auto_deal or player.bot or played_by_server(context.state, seat):
            return timestamps.to_text(context.envelope.at + READING_PAUSE_MS)
    if settings.turn_seconds is None or player.bot:
        return None
    return timestamps.to_text(context.envelope.at + 1000 * settings.turn_seconds)


def _person_playing(rules: Rules, context: DecisionContext) -> bool:
    """Whether anyone who would be dealt in is a person who is still responding."""
    table = context.state.table
    seats = (table.seats[seat] for seat in rules.dealt_in(table))
    return any(
        not (s.bot or s.away or s.sitting_out) and s.timeouts < TIMEOUTS_TO_SIT_OUT for s in seats
    )


def _bots_play_on(rules: Rules, context: DecisionContext) -> bool:
    """Whether bots are still playing a knock-out or Kessel for its places (HOU-26, KES-2)."""
    table = context.state.table
    closed = table.is_knock_out if context.state.predates(2) else rules.closed_by(table)
    if not closed or is_stalled(table):
        return False
    return any(table.seats[seat].bot for seat in rules.dealt_in(table))


def is_stalled(table: Table) -> bool:
    """Whether so many hands have put nobody out that the server no longer deals by itself."""
    latest_place = table.places[-1].hand if table.places else 0
    return table.hand - latest_place >= UNATTENDED_HANDS
