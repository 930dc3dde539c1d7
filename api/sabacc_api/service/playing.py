"""Carrying out a caller's command, and showing it the outcome."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

from sabacc.commands.accounts import SetAccount
from sabacc.commands.options import ChangeOptions
from sabacc.model.proof import Proof
from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.model.view import History, View
from sabacc.play.command import Command
from sabacc.record.entries import Entry, Receipt, receipt_for
from sabacc_api.auth.tokens import Caller
from sabacc_api.service.accounts import Accounts, SetPlainAccount
from sabacc_api.service.games import Appended, Games, Intent
from sabacc_api.service.narration import Narration
from sabacc_api.service.pacing import heavy_work
from sabacc_api.service.redaction import Redactor
from sabacc_api.service.text_views import labelled
from sabacc_api.store.event_log import IdempotencyKey

# Raises a problem to refuse a command that the rules would allow. It is given the game's id.
Guard = Callable[[str, Caller, State, Command], None]


class CommandReply(Value, frozen=True):
    game: View
    events: list[Entry]
    receipt: Receipt


class Acted(CommandReply, frozen=True):
    """The game after a command, the events that it appended, and the receipt for them."""

    history: History = None


class CommandOutcome(NamedTuple):
    """The first fields of every reply to a command, as in `Acted(*outcome)`."""

    game: View
    events: list[Entry]
    receipt: Receipt

    def within(self, reply: Callable[..., CommandReply], *rest: object) -> CommandReply:
        """A reply that adds these fields to the outcome's."""
        return reply(*self, *rest)


class Playing:
    def __init__(
        self, games: Games, guards: list[Guard], accounts: Accounts, narration: Narration
    ) -> None:
        self.games, self.guards, self.accounts = games, guards, accounts
        self.narration = narration

    def act(
        self,
        game: str,
        caller: Caller,
        command: Command,
        key: IdempotencyKey | None,
        seen_seq: int | None = None,
        proof: Proof | None = None,
        *,
        text: bool = False,
    ) -> Acted:
        appended = self.submit(game, caller, command, key, seen_seq, proof, labels=text)
        seen, events, receipt = outcome_of(appended, caller)
        if not text:
            return Acted(seen, events, receipt)
        return Acted(
            labelled(seen, appended.state), events, receipt, self.narration.history(events)
        )

    def submit(
        self,
        game: str,
        caller: Caller,
        command: Command,
        key: IdempotencyKey | None,
        seen_seq: int | None = None,
        proof: Proof | None = None,
        *,
        labels: bool = False,
    ) -> Appended:
        """Every command that a caller sends to a game passes through here."""
        if isinstance(command, SetPlainAccount):
            command = SetAccount(
                command.player, self.accounts.encrypt(caller.scope, command.account)
            )

        def intend(state: State) -> Intent:
            sender = caller.sender(state)
            for guard in self.guards:
                guard(game, caller, state, command)
            return Intent(command, sender, seen_seq, proof=proof, labels=labels)

        # A change of options checks every level that is still to come.
        with heavy_work() if type(command) is ChangeOptions else nullcontext():
            return self.games.submit(game, caller, intend, key, seen_seq)


def outcome_of(appended: Appended, caller: Caller) -> CommandOutcome:
    redactor, entries = Redactor(appended.game, caller, appended.state), appended.entries
    return CommandOutcome(redactor.view(), redactor.redacted(entries), receipt_for(entries[-1]))
