"""A guard refuses a caller's command that the rules would allow. The server's own skip them."""

from collections.abc import Callable

from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.play.command import Command
from sabacc_api.access.grants import Grant


class Attempt(Value, frozen=True):
    """A command that is about to be decided."""

    grant: Grant
    state: State
    command: Command
    repeats: int  # how often its sender has sent its kind since a hand last began or ended
    seen_seq: int | None = None


Guard = Callable[[Attempt], None]  # It refuses by raising a problem.
