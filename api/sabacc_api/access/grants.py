"""What a caller may do. Each kind of token has a role, and in a game that gives it a grant."""

from collections.abc import Callable
from typing import Final, Literal

from sabacc.commands.seats import SPECTATOR
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.model.types import Value
from sabacc.play.command import GUEST, HOST, Sender
from sabacc.record.access import Viewer
from sabacc_api.access.tokens import SHARE, Caller
from sabacc_api.problems import Problem, no_such_game

Power = Literal["read_hands", "read_record", "send_commands", "host"]

_REFUSALS: Final[dict[Power, str]] = {
    "read_hands": "This token reads no hand.",
    "read_record": "This token is a share. It only reads its own hand and that hand's views.",
    "send_commands": "A spectator may only watch.",
    "host": "This needs an app key.",
}


def _the_game(game: str, table: Table) -> str:
    return game


def _its_host(game: str, table: Table) -> str:
    return table.settings.host


class Role(Value, frozen=True):
    sees_as: Literal["host", "seat", "spectator"]
    powers: tuple[Power, ...]
    scope: Callable[[str, Table], str] = _the_game  # what a token must name to reach a game
    replaceable: bool = False  # by an event of the game


_PLAYER: Final = Role("seat", ("read_hands", "read_record", "send_commands"), replaceable=True)
_ROLES: Final = {
    HOST: Role("host", ("read_hands", "read_record", "send_commands", "host"), _its_host),
    SPECTATOR: Role("spectator", ("read_hands", "read_record"), replaceable=True),
    GUEST: Role("spectator", ("read_hands", "read_record", "send_commands")),
    SHARE: Role("spectator", ("read_hands",)),
}


def role_of(caller: Caller) -> Role:
    return _ROLES.get(caller.holder, _PLAYER)


def require_power(caller: Caller, power: Power) -> None:
    if power not in role_of(caller).powers:
        raise Problem("forbidden", _REFUSALS[power])


class Grant(Value, frozen=True):
    """What one caller may read of one game: a run of its events, and some of their secrets."""

    game: str
    caller: Caller
    viewer: Viewer  # whose secrets it opens
    state: State  # the game after the last event that it reads
    as_of: State  # the moment whose disputes it reads, and which decides what is revealed
    only_hand: int | None = None  # if set, it reads nothing of any other hand
    limit: str | None = None  # why it reads no more, if it does not follow the game

    @property
    def seqs(self) -> range:
        return range(self.state.deal_seq if self.only_hand else 1, self.state.seq + 1)

    @property
    def hands(self) -> range:
        return range(self.only_hand or 1, self.state.table.hand + 1)

    def place_in(self, state: State) -> Sender | None:
        """Whose view the caller gets: the host's, a seat's, or with None the public one."""
        return HOST if self.viewer.role == "host" else state.table.seat_of(self.viewer.player)

    def sender(self) -> Sender:
        """The caller as the sender of a command: its seat if it has one, or else its holder."""
        require_power(self.caller, "send_commands")
        seat = self.as_of.table.seat_of(self.caller.holder)
        return self.caller.holder if seat is None else seat

    def beyond(self, otherwise: Problem) -> Problem:
        """The refusal of something past its events. `otherwise` says that it has not happened."""
        return Problem("forbidden", self.limit) if self.limit else otherwise


def whole_game(game: str, caller: Caller, state: State) -> Grant:
    """A grant of every event up to `state`. It checks nothing: `Grants` does that."""
    role = role_of(caller).sees_as
    viewer = Viewer(role, caller.holder if role == "seat" else None)
    return Grant(game, caller, viewer, state, state)


def admit(game: str, caller: Caller, table: Table) -> None:
    """Refuses a token that is for another game or host, or that the game has replaced."""
    role = role_of(caller)
    if caller.scope != role.scope(game, table):
        raise no_such_game()
    if role.replaceable and table.token_versions.get(caller.holder, 0) != caller.version:
        raise Problem("unauthorized", "This token has been replaced. Ask the host for another.")


def sharer_of(share: Caller, table: Table) -> Caller:
    """The token that made a share."""
    assert share.shared is not None
    holder = share.shared.holder
    return Caller(
        holder, _ROLES.get(holder, _PLAYER).scope(share.scope, table), share.shared.version
    )
