"""Telling events from the middle of a game, at a cost that depends only on their hand."""

from cachetools import LRUCache

from sabacc.model.state import State
from sabacc.model.view import Line
from sabacc.record.entries import Entry
from sabacc.record.names import Names
from sabacc.record.sentences import FRESH_STARTS, all_closed, public_state, sentences
from sabacc_api.history.seat_names import SeatNames
from sabacc_api.log.event_log import EventLog
from sabacc_api.scheduling.pacing import heavy_work, paced

STATES_KEPT = 1000


class Narration:
    """Keeps the public states where recent tellings began and ended, as the next will start there.

    They hold no secret or erasable name, so all readers share them. Each is kept by its last
    entry's hash, which no restore of the database can make wrong.
    """

    def __init__(self, log: EventLog, seat_names: SeatNames) -> None:
        self._log, self._seat_names = log, seat_names
        self._states: LRUCache[str, State | None] = LRUCache(STATES_KEPT)

    def history(self, entries: list[Entry], names: Names) -> list[Line]:
        """One line for each of a game's consecutive entries, which are redacted for the reader."""
        if not entries:
            return []
        lines, state = sentences(paced(entries), self._state_before(entries[0]), names)
        self._states[entries[-1]["hash"]] = state
        return lines

    def public_history(self, game: str, first: int, last: int) -> list[Line]:
        """The events from seq `first` to `last`, told with every secret closed."""
        entries = [all_closed(entry) for entry in paced(self._log.between(game, first, last))]
        return self.history(entries, self._seat_names.of(game))

    def _state_before(self, entry: Entry) -> State | None:
        if entry["type"] in FRESH_STARTS:
            return None
        state = self._states.get(entry["prev"])
        if state is None:
            with heavy_work(refusable=False):
                state = public_state(paced(self._log.up_to(entry["game"], entry["seq"] - 1)))
            self._states[entry["prev"]] = state
        return state
