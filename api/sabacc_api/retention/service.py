"""Which games may be deleted, and deleting one for its host."""

from datetime import datetime
from typing import Annotated

from sabacc.events.narrator import counted
from sabacc.model.types import Value, about
from sabacc.record.entries import Receipt, receipt_for
from sabacc_api.access.tokens import Caller
from sabacc_api.history.reading import Reader, Readers
from sabacc_api.log.appender import MOST_RACES
from sabacc_api.problems import Problem, no_such_game
from sabacc_api.retention.deletion import Deletion, StreamEnd


class DeletedGame(Value, frozen=True):
    id: str
    receipt: Annotated[Receipt, about("The signed `seq` and `hash` at which its log ended.")]


class Retention:
    def __init__(self, deletion: Deletion, readers: Readers) -> None:
        self._deletion, self._readers = deletion, readers

    def delete_game(self, game: str, host: Caller) -> DeletedGame:
        for _ in range(MOST_RACES):
            reader = self._readers.of(game, host)
            if tournament := reader.state.table.settings.tournament:
                whole = f"This is a table of tournament {tournament.id}, which is deleted whole."
                raise Problem("conflict", whole)
            end = deletable_end(reader)
            if self._deletion.delete([end], keep_results=False):
                return DeletedGame(game, end.receipt)
        raise Problem("unavailable", "This game keeps changing. Try again.")


def deletable_end(reader: Reader) -> StreamEnd:
    """Where the game's log ends. Refuses a game that has not ended, or has an open dispute."""
    state, table = reader.state, reader.state.table
    if table.status != "ended":
        raise Problem("conflict", "This game has not ended. Send `end_game` first.")
    if table.open_disputes:
        disputes = counted(len(table.open_disputes), "open dispute")
        raise Problem("conflict", f"This game has {disputes}, which must be ruled on first.")
    entries = [*reader.entries(1, 1), *reader.entries(state.seq, state.seq)]
    if len(entries) < 2:  # another request has just deleted it
        raise no_such_game()
    created_at, tournament = datetime.fromisoformat(entries[0]["at"]), table.settings.tournament
    part_of = tournament.id if tournament else None
    return StreamEnd(table.settings.host, created_at, receipt_for(entries[1]), part_of)
