"""The events that only a game with real cards has."""

from sabacc.events.base import ChipsMoved, Event
from sabacc.events.bets import Staked
from sabacc.events.narrator import Narrator, listed
from sabacc.model import timestamps
from sabacc.model.state import State
from sabacc.model.table import Level, Placing, StandingReport, Table, Timer
from sabacc.model.types import replace


class StakeReported(Staked, frozen=True, tag="stake_reported"):
    """All that a seat staked in a reported hand, beyond its hand ante."""

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} stakes {self.chips:,}{self.all_in(narrator)}."


class SpendingReported(ChipsMoved, frozen=True, tag="spending_reported"):
    """What a seat paid for cards in a reported hand. It is no part of its stake."""

    SOURCE = "stack"
    TARGET = "hand_pot"

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} spends {self.chips:,} on cards."


class StacksCounted(Event, frozen=True, tag="stacks_counted"):
    """The table has counted its chips. `stacks` has one entry for each seat."""

    stacks: tuple[int, ...]
    sabacc_pot: int

    def apply(self, state: State) -> State:
        return _with_chips(state, self.stacks, self.sabacc_pot)

    def tell(self, narrator: Narrator) -> str:
        seats = sorted(narrator.state.live_hand.seats)
        counts = listed(f"{self.stacks[seat]:,} for {narrator.name(seat)}" for seat in seats)
        pot = f" The sabacc pot has {self.sabacc_pot:,}." if self.sabacc_pot else ""
        return f"The table counts {counts}.{pot}"


class EndReached(Event, frozen=True, tag="end_reached"):
    """By its rules a game with real cards is over. It waits for the host to end it."""

    def apply(self, state: State) -> State:
        return state.with_table(end_due=True)

    def tell(self, narrator: Narrator) -> str:
        return "The game's end is due, and waits for the host (REA-5)."


class ReportWithdrawn(Event, frozen=True, tag="report_withdrawn"):
    """The latest report that stood is undone, which leaves these chips.

    `standing` is the hand whose report is now the latest, if there is one.
    """

    hand: int
    stacks: tuple[int, ...]
    sabacc_pot: int
    standing: int | None = None

    def apply(self, state: State) -> State:
        table = _with_chips(state, self.stacks, self.sabacc_pot).table
        return replace(state, table=without_last_report(table))

    def tell(self, narrator: Narrator) -> str:
        report = f"the report of hand {self.hand}"
        return f"{narrator.official} withdraws {report}, and its chips go back (REA-5)."


def _with_chips(state: State, stacks: tuple[int, ...], sabacc_pot: int) -> State:
    pairs = zip(state.table.seats, stacks, strict=True)
    seats = tuple(replace(seat, stack=stack) for seat, stack in pairs)
    return state.with_table(seats=seats, sabacc_pot=sabacc_pot)


def without_last_report(table: Table) -> Table:
    """The table without what that report changed. What people have done since then stays."""
    options, report = table.settings.options, table.reports[-1]
    # A change by the host includes the levels that were due, so those are not put back.
    pending = table.changed_options or (options if report.took_host_change else None)
    merged = table.merged_level
    if pending and report.levels and not (merged and _starts_after(merged, report.levels[-1])):
        merged = report.levels[-1]
    return replace(
        table,
        settings=replace(table.settings, options=options | report.replaced_options),
        changed_options=pending,
        levels=table.levels if pending else report.levels + table.levels,
        dealer=report.last_result.dealt_in[-1] if report.last_result else None,
        last_result=report.last_result,
        anted=report.anted,
        yet_to_deal=report.yet_to_deal,
        places=_places_before(table, report),
        timer=table.timer and _wound_back(table.timer, report),
        end_due=False,
        reports=table.reports[:-1],
        withdrawn=(*table.withdrawn, report.hand),
        withdrawn_ms=report.played_ms,
        merged_level=merged,
    )


def _starts_after(one: Level, other: Level) -> bool:
    return (one.from_hand or one.from_minute or 0) > (other.from_hand or other.from_minute or 0)


def _places_before(table: Table, report: StandingReport) -> tuple[Placing, ...]:
    """Whoever has left since stays out, behind all those who are now in again."""
    if report.last_result is None and not table.settings.tournament:
        return ()  # the game has yet to begin
    since = table.places[report.places :]
    back = [each for each in since if table.seat_of(each.player) is not None]
    gone = [
        replace(each, place=each.place + sum(other.place > each.place for other in back))
        for each in since
        if each not in back
    ]
    return (*table.places[: report.places], *gone)


def _wound_back(timer: Timer, report: StandingReport) -> Timer:
    """The same running timer at an earlier reading, since a correction may be earlier."""
    if report.last_result is None:
        return Timer()
    if timer.read_at is None:
        return timer
    earlier = timestamps.from_text(timer.read_at) - (timer.played_ms - report.played_ms)
    return Timer(report.played_ms, timestamps.to_text(earlier))
