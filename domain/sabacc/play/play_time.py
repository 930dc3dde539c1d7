"""Timing a game that ends, or changes level, by the clock (END-1, END-3)."""

from sabacc.events.turns import TimerRead
from sabacc.model import timestamps
from sabacc.model.table import Table, Timer
from sabacc.play.context import DecisionContext


def timer_at(table: Table, now: int) -> Timer | None:
    """The table's timer as it reads now. It runs on from here, unless the game is paused."""
    if (timer := table.timer) is None:
        return None
    since = timestamps.from_text(timer.read_at) if timer.read_at else now
    now = max(now, since)  # a report's `played_at` can be earlier than the one before it
    read_at = timestamps.to_text(now) if table.status == "active" else None
    return Timer(timer.played_ms + now - since, read_at)


def read_timer(context: DecisionContext, now: int | None = None) -> None:
    """Records how long a timed game has been played, once its first hand has been dealt."""
    table = context.state.table
    if now is None and table.reports and table.reports[-1].played_at:
        return  # a night that is typed up later is timed by its reports alone
    timer = timer_at(table, context.envelope.at if now is None else now)
    if timer is not None and table.hand and timer != table.timer:
        context.emit(TimerRead(timer))
