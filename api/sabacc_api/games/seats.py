"""The commands that hand out tokens and join codes: new games, new seats and ended tokens."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from sabacc.commands.create import CreateGame
from sabacc.commands.seats import SPECTATOR, ClaimSeat, OpenSeat, ReplaceToken
from sabacc.model.chance import Script
from sabacc.model.table import Seat, Table
from sabacc.model.types import Value, replace
from sabacc.play.command import GUEST, HOST
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Caller, Tokens
from sabacc_api.games.account_links import AccountLinks, SeatRequest
from sabacc_api.games.replies import CommandReply, outcome_of
from sabacc_api.games.service import Games
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.log.token_nonces import nonce_of
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_work

CallerOf = Callable[[str, str, int], Caller]  # from a holder, a game and a version


class Created(CommandReply, frozen=True):
    """A new game. A bot's or an open seat's token is null; only an open seat has a join code."""

    seat_tokens: list[str | None]
    spectator_token: str
    join_codes: list[str | None]


class GameTokens(Value, frozen=True):
    """By seat, each `given` seat's token and each unused join code; the rest are null."""

    seat_tokens: list[str | None]
    spectator_token: str
    join_codes: list[str | None]


class Seated(CommandReply, frozen=True):
    """A seat: with its token for whoever claimed or gave it, or else its join code."""

    seat: int
    seat_token: str | None
    join_code: str | None


class NewToken(CommandReply, frozen=True):
    """What replaces a token. A claimed seat gets a join code instead."""

    token: str | None
    join_code: str | None


class Seats:
    def __init__(
        self, games: Games, accounts: AccountLinks, tokens: Tokens, app_keys: AppKeys
    ) -> None:
        self.games, self.accounts, self.tokens, self.app_keys = games, accounts, tokens, app_keys

    def create_game(self, host: Caller, command: CreateGame, key: IdempotencyKey | None) -> Created:
        # In the record, a null script means one that the reader may not see.
        command = replace(command, script=tuple(script or Script() for script in command.script))
        command = self.accounts.encrypt_in(command)
        with heavy_work() if command.levels else nullcontext():  # each level is checked whole
            created = self.games.create(command, key)
        # What a game begins with has no nonce, so none is looked up.
        tokens = self._tokens(created.game, created.state.table, Caller)
        return Created(*outcome_of(created, host), *tokens)

    def tokens_of(self, game: str, table: Table) -> GameTokens:
        """For the game's host alone."""
        return GameTokens(*self._tokens(game, table, self._with_nonce))

    def read_join_code(self, game: str, code: str) -> Caller:
        guest_of = partial(self._with_nonce, GUEST, game)
        return self.tokens.read_join_code(code, guest_of, self.app_keys.join_code_version(game))

    def open(
        self, game: str, caller: Caller, seat: SeatRequest, key: IdempotencyKey | None
    ) -> Seated:
        if seat.open and seat.bot:
            self.games.check_request(game, caller, key)
            raise Problem("invalid", "A seat is open or a bot, not both.", field="open")
        given = bool(seat.name and not (seat.bot or seat.open))
        command = OpenSeat(seat.bot, seat.name, seat.stack, given)
        if caller.holder == HOST:  # anyone else is refused, and must not make a person's key
            command = self.accounts.encrypt_seat(caller.scope, command, seat.account)
        done = self.games.play(game, caller, command, key)
        opened = done.entries[0]["data"]
        code = self._join_code(game, opened.get("invitation"), self._with_nonce)
        token = (
            self._token(game, done.state.table, opened["player"], self._with_nonce)
            if given
            else None
        )
        return Seated(*outcome_of(done, caller), opened["seat"], token, code)

    def claim(
        self,
        game: str,
        guest: Caller,
        name: str | None,
        public_key: str | None,
        key: IdempotencyKey | None,
    ) -> Seated:
        command = ClaimSeat(guest.version, name, public_key)
        command = self.accounts.encrypt_claim(game, self.games.state(game).table, command)
        done = self.games.play(game, guest, command, key)
        seat, table = done.entries[0]["data"]["seat"], done.state.table
        player = table.seats[seat].player or ""
        token = self._token(game, table, player, self._with_nonce)
        return Seated(*outcome_of(done, Caller(player, game)), seat, token, None)

    def replace_token(
        self,
        game: str,
        caller: Caller,
        seat: int | None,
        player: str | None,
        key: IdempotencyKey | None,
    ) -> NewToken:
        """Replaces a seat's or a player's token, or with neither the spectators'."""
        done = self.games.play(game, caller, ReplaceToken(seat, player), key)
        replaced = done.entries[0]["data"]
        if code := self._join_code(game, replaced.get("invitation"), self._with_nonce):
            return NewToken(*outcome_of(done, caller), None, code)
        token = self._token(game, done.state.table, replaced["holder"], self._with_nonce)
        return NewToken(*outcome_of(done, caller), token, None)

    def _tokens(
        self, game: str, table: Table, caller_of: CallerOf
    ) -> tuple[list[str | None], str, list[str | None]]:
        given = [seat.player if seat.kind == "given" else None for seat in table.seats]
        invitations = [_usable_invitation(table, seat) for seat in table.seats]
        return (
            [player and self._token(game, table, player, caller_of) for player in given],
            self._token(game, table, SPECTATOR, caller_of),
            [self._join_code(game, invitation, caller_of) for invitation in invitations],
        )

    def _token(self, game: str, table: Table, holder: str, caller_of: CallerOf) -> str:
        """The current token of a player, or of the spectators."""
        return self.tokens.issue(caller_of(holder, game, table.token_versions.get(holder, 0)))

    def _join_code(self, game: str, invitation: int | None, caller_of: CallerOf) -> str | None:
        if not invitation:
            return None
        guest = caller_of(GUEST, game, invitation)
        return self.tokens.join_code(guest, self.app_keys.join_code_version(game))

    def _with_nonce(self, holder: str, game: str, version: int) -> Caller:
        nonce = nonce_of(self.games.log.database, game, holder, version)
        return Caller(holder, game, version, nonce=nonce)


def _usable_invitation(table: Table, seat: Seat) -> int | None:
    withdrawn = seat.leaving or (seat.kind == "open" and table.status == "ended")
    return None if withdrawn else seat.invitation
