"""Answering a repeated request. The first reply is not stored: the log gives it again."""

import msgspec

from sabacc.commands.create import CreateGame
from sabacc.commands.seats import ClaimSeat, OpenSeat, ReplaceToken
from sabacc.model.state import State
from sabacc.play.command import Command
from sabacc.record.codec import replay
from sabacc.record.entries import Entry, appends_in
from sabacc_api.access.grants import whole_game
from sabacc_api.access.tokens import Caller
from sabacc_api.log.appender import mismatched_key
from sabacc_api.log.event_log import Answered, EventLog
from sabacc_api.scheduling.pacing import paced


def first_answer(
    log: EventLog, answered: Answered, caller: Caller | None, command: Command | None
) -> tuple[State, list[Entry]]:
    """The append that an idempotency key points to, and the state after it.

    The key's row is not authenticated, so the append must be this caller's own `command`.
    """
    game, first = answered.game, answered.first_seq
    before = replay(paced(log.up_to(game, first - 1)))
    entries = next(appends_in(paced(log.between(game, first, answered.last_seq))), None)
    if entries and "command" in entries[0]:
        after = replay(paced(entries), before)
        sent_it = not caller or entries[0]["by"] == whole_game(game, caller, before).sender()
        if sent_it and (command is None or _records(entries[0], command, after)):
            return after, entries
    raise mismatched_key(game)


def _records(entry: Entry, command: Command, after: State) -> bool:
    recorded = entry["command"]
    if recorded["type"] != command.kind():
        return False
    if isinstance(command, CreateGame):
        return after.table.settings.host == command.host
    if isinstance(command, OpenSeat | ClaimSeat | ReplaceToken):  # their replies hold a token
        afresh = {"ciphertext": None}  # an account is encrypted anew for each request
        if isinstance(command, ClaimSeat):
            afresh["name"] = None  # whether it is recorded depends on the seat as it then was
        same = msgspec.to_builtins(msgspec.convert(recorded, type(command))) | afresh
        return bool(same == msgspec.to_builtins(command) | afresh)
    return True
