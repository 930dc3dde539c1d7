"""The commands that hand out tokens and join codes: new games, new seats and replaced tokens."""

from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.seats import SPECTATOR, ClaimSeat, OpenSeat, ReplaceToken
from sabacc.model.chance import Script
from sabacc.model.types import replace
from sabacc_api.auth.tokens import Caller, Tokens
from sabacc_api.problems import Problem
from sabacc_api.service.playing import Acted, Playing, outcome_of
from sabacc_api.store.event_log import IdempotencyKey


class Created(Acted, frozen=True):
    """A new game. A bot's or an open seat's token is null; only an open seat has a join code."""

    seat_tokens: list[str | None]
    spectator_token: str
    join_codes: list[str | None]


class Seated(Acted, frozen=True):
    """A seat: with its token for whoever claimed it, or its join code for the host."""

    seat: int
    seat_token: str | None
    join_code: str | None


class NewToken(Acted, frozen=True):
    """What replaces a token. A claimed seat gets a join code, so the host never has its token."""

    token: str | None
    join_code: str | None


class Seats:
    def __init__(self, playing: Playing, tokens: Tokens) -> None:
        self.playing, self.tokens = playing, tokens

    def create_game(self, host: Caller, command: CreateGame, key: IdempotencyKey | None) -> Created:
        # In the record, a null script means one that the reader may not see.
        command = replace(command, script=tuple(script or Script() for script in command.script))
        created = self.playing.games.create(command, key)
        game, table = created.game, created.state.table
        return Created(
            *outcome_of(created, host),
            seat_tokens=[
                self.tokens.for_holder(game, table, s.player) if s.player and not s.bot else None
                for s in table.seats
            ],
            spectator_token=self.tokens.for_holder(game, table, SPECTATOR),
            join_codes=[self._join_code(game, seat.invitation) for seat in table.seats],
        )

    def open(self, game: str, caller: Caller, seat: NewSeat, key: IdempotencyKey | None) -> Seated:
        if fault := _fault_in(seat):
            self.playing.games.check_request(game, caller, key)
            raise fault
        done = self.playing.submit(game, caller, OpenSeat(seat.bot, seat.name, seat.stack), key)
        opened = done.entries[0]["data"]
        code = self._join_code(game, opened.get("invitation"))
        return Seated(*outcome_of(done, caller), opened["seat"], None, code)

    def claim(
        self, game: str, guest: Caller, name: str | None, key: IdempotencyKey | None
    ) -> Seated:
        done = self.playing.submit(game, guest, ClaimSeat(guest.version, name), key)
        seat, table = done.entries[0]["data"]["seat"], done.state.table
        player = table.seats[seat].player or ""
        token = self.tokens.for_holder(game, table, player)
        return Seated(*outcome_of(done, Caller(player, game)), seat, token, None)

    def replace_token(
        self, game: str, caller: Caller, seat: int | None, key: IdempotencyKey | None
    ) -> NewToken:
        """Replaces a seat's token, or with None the spectators'."""
        done = self.playing.submit(game, caller, ReplaceToken(seat), key)
        replaced = done.entries[0]["data"]
        if code := self._join_code(game, replaced.get("invitation")):
            return NewToken(*outcome_of(done, caller), None, code)
        token = self.tokens.for_holder(game, done.state.table, replaced["holder"])
        return NewToken(*outcome_of(done, caller), token, None)

    def _join_code(self, game: str, invitation: int | None) -> str | None:
        return self.tokens.join_code(game, invitation) if invitation else None


def _fault_in(seat: NewSeat) -> Problem | None:
    if seat.open and seat.bot:
        return Problem("invalid", "A seat is open or a bot, not both.", field="open")
    if seat.name and not (seat.bot or seat.open):
        advice = 'A player joins with a `join_code`. To get one, send "open": true.'
        return Problem("invalid", advice, field="name")
    return None
