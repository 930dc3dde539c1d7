"""Showing a caller the outcome of its command."""

from collections.abc import Callable
from typing import NamedTuple

from sabacc.model.types import Value
from sabacc.model.view import History, View
from sabacc.record.entries import Entry, Receipt, receipt_for
from sabacc.record.names import named_state
from sabacc_api.access.grants import whole_game
from sabacc_api.access.redaction import Redactor
from sabacc_api.access.tokens import Caller
from sabacc_api.games.service import Appended
from sabacc_api.history.narration import Narration
from sabacc_api.history.text_views import labelled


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


def outcome_of(appended: Appended, caller: Caller) -> CommandOutcome:
    """For a caller who was at the table when it sent the command."""
    redactor = Redactor(whole_game(appended.game, caller, appended.state), names=appended.names)
    entries = appended.entries
    return CommandOutcome(redactor.view(), redactor.redacted(entries), receipt_for(entries[-1]))


def acted_with_text(appended: Appended, caller: Caller, narration: Narration) -> Acted:
    seen, events, receipt = outcome_of(appended, caller)
    seen = labelled(seen, named_state(appended.state, appended.names))
    return Acted(seen, events, receipt, narration.history(events, appended.names))
