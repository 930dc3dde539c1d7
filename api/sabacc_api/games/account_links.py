"""Accounts on their way into a game: encrypted before the engine sees them, and one to a table."""

from math import inf
from typing import Annotated

from msgspec import Meta

from sabacc.commands.accounts import SetAccount
from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.seats import OpenSeat
from sabacc.model.types import about, replace
from sabacc.play.command import HOST, Command
from sabacc_api.access.players import Stay, StoredResults
from sabacc_api.games.guards import Attempt
from sabacc_api.problems import Problem


class SeatRequest(NewSeat, frozen=True):
    account: str | None = None


class SetPlainAccount(Command, frozen=True, tag="set_account"):
    """Link a present or former player to an account, even once the game has ended."""

    SENDERS = (HOST,)

    player: Annotated[str, Meta(min_length=1, max_length=20), about("A player's id, such as `p3`.")]
    account: Annotated[
        str | None, Meta(extra={"account": True}), about("Your own id for them. Null unlinks.")
    ]


class AccountLinks:
    def __init__(self, stored: StoredResults) -> None:
        self._stored, self._cipher = stored, stored.database.account_cipher

    def encrypt(self, host: str, account: str | None) -> str | None:
        return account and self._cipher.encrypt(account, host)

    def encrypt_link(self, host: str, command: Command) -> Command:
        """Any action as the engine takes it. Only `set_account` holds an account."""
        if isinstance(command, SetPlainAccount):
            return SetAccount(command.player, self.encrypt(host, command.account))
        return command

    def encrypt_in(self, command: CreateGame) -> CreateGame:
        """The command with the ciphertext of each account that its seats ask for."""
        accounts = [
            seat.account if isinstance(seat, SeatRequest) else None for seat in command.seats
        ]
        for number, account in enumerate(accounts):
            if account and (first := accounts.index(account)) < number:
                message = f"Seat {first} has this account. An account has one seat at a table."
                raise Problem("invalid", message, field=f"seats.{number}.account")
        if not any(accounts):
            return command
        return replace(command, ciphertexts=tuple(self.encrypt(command.host, a) for a in accounts))

    def guard(self, attempt: Attempt) -> None:
        """Refuses to give an account two seats at once, now or in the game's past.

        Anyone but the host is left to the engine's refusal, which says nothing about accounts.
        """
        game, caller, command = attempt.grant.game, attempt.grant.caller, attempt.command
        if not (isinstance(command, SetAccount | OpenSeat) and command.ciphertext):
            return
        if caller.holder != HOST:
            return
        account = self._cipher.decrypt(command.ciphertext, caller.scope)
        player = command.player if isinstance(command, SetAccount) else None
        own = self._stored.stay_of(game, player) if player else Stay("", None, None)
        if own is None:  # the engine refuses an unknown player
            return
        for other in self._stored.stays_of_account(game, caller.scope, account):
            if other.holder != player and _overlap(own, other, attempt.state.seq):
                holder = other.holder if other.joined_seq else "an open seat"
                raise Problem(
                    "conflict",
                    f"This account belongs to {holder}. An account has one seat at a table.",
                    field="account",
                )


def _overlap(one: Stay, other: Stay, seq: int) -> bool:
    """A seat that is still to be taken counts as taken from the next event on."""
    both_there = max(one.joined_seq or seq + 1, other.joined_seq or seq + 1)
    return both_there < min(one.left_seq or inf, other.left_seq or inf)
