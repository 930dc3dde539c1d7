"""Timing a game that ends, or changes level, by the clock (END-1, END-3)."""

from sabacc.events.turns import TimerRead
from sabacc.model import timestamps
from sabacc.model.table import Table, Timer
from sabacc.play.context import DecisionContext


def timer_at(table: Table, now: int) -> Timer | None:
    """The table's timer as it reads now. It runs on from here, unless the game is paused."""
    if (timer := table.timer) is None:
        return None
    elapsed = max(0, now - timestamps.from_text(timer.read_at)) if timer.read_at else 0
    read_at = timestamps.to_text(now) if table.status == "active" else None
    return Timer(timer.played_ms + elapsed, read_at)


def read_timer(context: DecisionContext, now: int | None = None) -> None:
    """Records how long a timed game has been played, once its first hand has been dealt."""
    table = context.state.table
    timer = timer_at(table, context.envelope.at if now is None else now)
    if timer is not None and table.hand and timer != table.timer:
        context.emit(TimerRead(timer))
