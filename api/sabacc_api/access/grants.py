"""What a caller may do. Each kind of token has a role, and in a game that gives it a grant."""

from collections.abc import Callable
from typing import Final, Literal

from sabacc.commands.seats import SPECTATOR
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.model.types import Value
from sabacc.play.command import GUEST, HOST, REFEREE, Sender, referee_named
from sabacc.record.access import Viewer
from sabacc_api.access.tokens import SHARE, VIEWER, Caller
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.problems import Problem, no_such_game

Power = Literal["read_hands", "read_record", "share", "send_commands", "read_lists", "host"]

_REFUSALS: Final[dict[Power, str]] = {
    "read_hands": "This token reads no hand.",
    "read_record": "This token is a share. It only reads its own hand and that hand's views.",
    "share": "Only a game's own tokens and the app key can share a hand.",
    "send_commands": "A spectator may only watch.",
    "read_lists": "This needs an app key, or the token of one of its staff.",
    "host": "This needs an app key.",
}


def _the_game(game: str, table: Table) -> str:
    return game


def _its_host(game: str, table: Table) -> str:
    return table.settings.host


def _its_tournament(game: str, table: Table) -> str:
    return table.settings.tournament.id if table.settings.tournament else ""


class Role(Value, frozen=True):
    sees_as: Literal["host", "seat", "spectator"]
    powers: tuple[Power, ...]
    scope: Callable[[str, Table], str] = _the_game  # what a token must name to reach a game
    replaceable: bool = False  # by an event of the game


_READS: Final[tuple[Power, ...]] = ("read_hands", "read_record")
_PLAYER: Final = Role("seat", (*_READS, "share", "send_commands"), replaceable=True)
# Any token of a tournament, at any of its tables. An entrant plays there with a seat's token.
_IN_A_TOURNAMENT: Final = Role("spectator", _READS, _its_tournament)
# Which commands a role may send is for each command's SENDERS to say, so that audits check it too.
_ROLES: Final = {
    HOST: Role("host", (*_READS, "share", "send_commands", "read_lists", "host"), _its_host),
    REFEREE: Role("host", (*_READS, "send_commands", "read_lists"), _its_host),
    VIEWER: Role("spectator", (*_READS, "read_lists"), _its_host),
    SPECTATOR: Role("spectator", (*_READS, "share"), replaceable=True),
    GUEST: Role("spectator", (*_READS, "send_commands")),
    SHARE: Role("spectator", ("read_hands",)),
}


def role_of(caller: Caller) -> Role:
    return _IN_A_TOURNAMENT if is_tournament(caller.scope) else _ROLES.get(caller.holder, _PLAYER)


def spans_host(caller: Caller) -> bool:
    """Whether the token is for all of a host's games, as an app key and its staff's tokens are."""
    return "read_lists" in role_of(caller).powers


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
        return HOST if self.caller.holder == HOST else state.table.seat_of(self.viewer.player)

    def sender(self) -> Sender:
        """The caller as the sender of a command: a named referee, a seat, or else its holder."""
        if is_tournament(self.caller.scope):
            advice = "To play, use `you.seat_token` from the tournament's view."
            raise Problem("forbidden", f"A tournament's token only watches its tables. {advice}")
        require_power(self.caller, "send_commands")
        if self.caller.holder == REFEREE:
            return referee_named(self.caller.name)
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
