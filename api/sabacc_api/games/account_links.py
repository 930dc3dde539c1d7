"""Accounts on their way into a game: encrypted before the engine sees them, and one to a table."""

from math import inf
from typing import Annotated

from msgspec import Meta

from sabacc.commands.accounts import SetAccount
from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.seats import ClaimSeat, OpenSeat
from sabacc.model.table import Table
from sabacc.model.types import about, replace
from sabacc.play.command import HOST, Command
from sabacc_api.access.players import Stay, StoredResults
from sabacc_api.access.tokens import Caller
from sabacc_api.games.guards import Attempt
from sabacc_api.log.people import People, Person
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
    def __init__(self, stored: StoredResults, people: People) -> None:
        self._stored, self._people = stored, people

    def encrypt_link(self, game: str, caller: Caller, command: Command) -> Command:
        """Any action as the engine takes it. Only `set_account` holds an account."""
        if not isinstance(command, SetPlainAccount):
            return command
        if not command.account or caller.holder != HOST:  # the engine refuses anyone else
            return SetAccount(command.player, None)
        # A name that the record leaves out follows its seat to the new account's key.
        host, account = caller.scope, command.account
        named = self._person(host, self._stored.named_link_of(game, command.player))
        name = named.name if named and named.account != account else None
        return SetAccount(command.player, self._people.seal(host, account, name))

    def encrypt_seat(self, host: str, command: OpenSeat, account: str | None) -> OpenSeat:
        if not account:
            return command
        return replace(
            command, name=None, ciphertext=self._people.seal(host, account, command.name)
        )

    def encrypt_claim(self, game: str, table: Table, command: ClaimSeat) -> ClaimSeat:
        """A guest's name stays out of the clear record if their seat has an account."""
        if any(seat.invitation == command.invitation and seat.player for seat in table.seats):
            return replace(command, name=None)  # a seat that is reclaimed keeps its name
        host = table.settings.host
        person = self._person(host, self._stored.link_of(game, f"i{command.invitation}"))
        if not (person and command.name):
            return command
        link = self._people.seal(host, person.account, command.name)
        return replace(command, name=None, ciphertext=link)

    def encrypt_in(self, command: CreateGame) -> CreateGame:
        """The command with a ciphertext in the place of each account and its seat's name."""
        accounts = [
            seat.account if isinstance(seat, SeatRequest) else None for seat in command.seats
        ]
        for number, account in enumerate(accounts):
            if account and (first := accounts.index(account)) < number:
                message = f"Seat {first} has this account. An account has one seat at a table."
                raise Problem("invalid", message, field=f"seats.{number}.account")
        if not any(accounts):
            return command
        pairs = list(zip(command.seats, accounts, strict=True))
        return replace(
            command,
            seats=tuple(replace(seat, name=None) if account else seat for seat, account in pairs),
            ciphertexts=tuple(
                account and self._people.seal(command.host, account, seat.name)
                for seat, account in pairs
            ),
        )

    def guard(self, attempt: Attempt) -> None:
        """Refuses to give an account two seats at once, now or in the game's past.

        Anyone but the host is left to the engine's refusal, which says nothing about accounts.
        """
        game, caller, command = attempt.grant.game, attempt.grant.caller, attempt.command
        if caller.holder != HOST or not isinstance(command, SetAccount | OpenSeat):
            return
        if isinstance(command, SetAccount) and attempt.state.table.settings.tournament:
            raise Problem("conflict", "A tournament's table has the accounts of its entrants.")
        if not command.ciphertext:
            return
        person = self._person(caller.scope, command.ciphertext)
        if person is None:
            raise Problem("conflict", "This account was erased just now.", field="account")
        player = command.player if isinstance(command, SetAccount) else None
        own = self._stored.stay_of(game, player) if player else Stay("", None, None)
        if own is None:  # the engine refuses an unknown player
            return
        for other in self._stored.stays_of_account(game, person.digest):
            if other.holder != player and _overlap(own, other, attempt.state.seq):
                holder = other.holder if other.joined_seq else "an open seat"
                raise Problem(
                    "conflict",
                    f"This account belongs to {holder}. An account has one seat at a table.",
                    field="account",
                )

    def _person(self, host: str, link: str | None) -> Person | None:
        return self._people.open(host, [link]).get(link) if link else None


def _overlap(one: Stay, other: Stay, seq: int) -> bool:
    """A seat that is still to be taken counts as taken from the next event on."""
    both_there = max(one.joined_seq or seq + 1, other.joined_seq or seq + 1)
    return both_there < min(one.left_seq or inf, other.left_seq or inf)
