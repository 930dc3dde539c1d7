"""What a projection is: a table derived from the log, and how each append changes it."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy import Table

from sabacc.events.base import Event
from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc.rulesets import EVENTS
from sabacc_api.cipher import Cipher
from sabacc_api.store.changes import Change


class Append(Value, frozen=True):
    """One command's entries, and the game before and after them."""

    before: State
    after: State
    entries: Sequence[Entry]
    account_cipher: Cipher

    @property
    def at(self) -> str:
        at: str = self.entries[0]["at"]
        return at

    def account_digest(self, ciphertext: str) -> bytes:
        host, cipher = self.after.table.settings.host, self.account_cipher
        return cipher.digest(cipher.decrypt(ciphertext, host), host)

    def of(self, *kinds: type[Event]) -> list[Entry]:
        """The entries whose events are of these types."""
        return [entry for entry in self.entries if issubclass(EVENTS[entry["type"]], kinds)]


class Projection(Value, frozen=True):
    """`changes` is called for each append that has an event of a type in `follows`.

    It must depend on the append alone, since `sabacc rebuild` calls it again. With
    `last_change_only`, each change replaces all of the game's rows, so a rebuild skips the others.
    """

    table: Table  # it has a `game` column
    follows: tuple[type[Event], ...]
    changes: Callable[[Append], Iterable[Change]]
    last_change_only: bool = False
    not_derived: tuple[str, ...] = ()  # columns that workers write, which a rebuild leaves alone
    is_queue: bool = False  # workers delete its rows, so a rebuild only adds one when it mends
