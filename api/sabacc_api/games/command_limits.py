"""Limits on what callers can add to one game, so that its record can always be read and audited.

Each sender's commands are counted by kind, afresh when a hand starts and when it ends. A new kind
of command is limited without being named here.
"""

from collections.abc import Iterable, Mapping
from typing import Final

from sabacc.commands.accounts import SetAccount
from sabacc.commands.base import TableCommand
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.commands.host import Disclose, EndGame, Resume, VoidHand
from sabacc.commands.seats import ClaimSeat, Leave, OpenSeat, RemovePlayer, SitIn
from sabacc.model.table import Table
from sabacc.play.betting import Raise
from sabacc.play.command import Command, Sender
from sabacc.record.entries import Entry
from sabacc_api.games.guards import Attempt
from sabacc_api.problems import Problem

MOST_REPEATS: Final = 100
MOST_DUE_TRANSFERS: Final = 1000
MOST_OPEN_DISPUTES: Final = 1000
MOST_PLAYERS: Final = 10_000

Repeats = Mapping[tuple[Sender, str], int]  # by sender and kind of command

# Each of these moves a game towards its end, or can only answer a command that was counted.
_NEVER_LIMITED: Final = (
    *(EndGame, VoidHand, Leave, RemovePlayer),
    *(Resume, SitIn, ClaimSeat, RuleOnDispute),
)


def counted(repeats: Repeats, entries: Iterable[Entry]) -> Repeats:
    """The counts after these entries."""
    counts = dict(repeats)
    for entry in entries:
        if "command" in entry:
            key = entry["by"], entry["command"]["type"]
            counts[key] = counts.get(key, 0) + 1
        if entry["type"] in ("hand_started", "hand_ended"):
            counts.clear()
    return counts


def limit_repeats(attempt: Attempt) -> None:
    """A guard. It refuses one command too many. The rules bound plays, and since BET-10 raises."""
    command, state = attempt.command, attempt.state
    unbounded_raise = isinstance(command, Raise) and state.predates(2)
    if not (isinstance(command, TableCommand) or unbounded_raise) or isinstance(
        command, _NEVER_LIMITED
    ):
        return
    most = MOST_REPEATS + _subjects(command, state.table)
    if attempt.repeats < most:
        return
    if state.hand:
        advice = "Call or fold." if isinstance(command, Raise) else "Send it when the hand is over."
        when = f"in one hand. {advice}"
    elif state.table.status == "ended":
        when = "after a game's last hand."
    else:
        when = "between two hands. Send it after the next deal."
    raise Problem("conflict", f"You may send {command.kind()} {most:,} times {when}")


def _subjects(command: Command, table: Table) -> int:
    """How many hands or players the command could be about. There is room to send it for each."""
    if isinstance(command, Disclose | OpenDispute):
        return table.hand
    return table.players if isinstance(command, SetAccount) else 0


def limit_table(attempt: Attempt) -> None:
    """A guard. One event or one append must hold all that a table carries, so that is bounded."""
    command, table = attempt.command, attempt.state.table
    if isinstance(command, RuleOnDispute) and command.transfers:
        if len(table.due_transfers) + len(command.transfers) > MOST_DUE_TRANSFERS:
            limit = f"At most {MOST_DUE_TRANSFERS:,} transfers may wait for a hand to end."
            raise Problem("conflict", f"{limit} Rule when this hand is over.")
    elif isinstance(command, OpenDispute) and len(table.open_disputes) >= MOST_OPEN_DISPUTES:
        # A party with no open dispute may always open one, so that nobody can be crowded out.
        if any(dispute.party == attempt.grant.caller.holder for dispute in table.open_disputes):
            limit = f"This game has {MOST_OPEN_DISPUTES:,} open disputes, and one is yours."
            raise Problem("conflict", f"{limit} Wait for a ruling.")
    elif isinstance(command, OpenSeat) and table.players >= MOST_PLAYERS:
        raise Problem("conflict", f"This game has had {MOST_PLAYERS:,} players. Start another.")
