"""The latest state of each game."""

from sabacc.model import timestamps
from sabacc.model.state import State
from sabacc.record.codec import replay
from sabacc.record.entries import Entry
from sabacc_api.games.command_limits import Repeats, counted
from sabacc_api.log.state_cache import Head, StateCache
from sabacc_api.problems import Problem, no_such_game

SCRIPTS_PER_GAME = 2  # how many hands' scripts can take as much memory as a whole game
LONG_SCRIPT = 16  # hands


class GameHead(Head, frozen=True):
    state: State
    at: int
    repeats: Repeats


class GameStateCache(StateCache[GameHead]):
    def evolved(self, head: GameHead | None, entries: list[Entry]) -> GameHead:
        state, last = replay(entries, head.state if head else None), entries[-1]
        repeats = counted(head.repeats if head else {}, entries)
        return GameHead(state.seq, last["hash"], state, timestamps.from_text(last["at"]), repeats)

    def not_found(self) -> Problem:
        return no_such_game()

    def weight(self, head: GameHead) -> int:
        return 1 + len(head.state.scripts) // SCRIPTS_PER_GAME

    def is_slow_to_read(self, head: GameHead) -> bool:
        """Each hand's first event holds all the script that is left."""
        return len(head.state.scripts) >= LONG_SCRIPT
