"""Answering a report as if it had been made, with nothing stored or signed."""

from sabacc.engine import decide
from sabacc.model.refusal import Refusal
from sabacc.play.command import Command, CommandEnvelope
from sabacc.real_cards.commands import ReportCommand, WithdrawReport
from sabacc.record.entries import receipt_for
from sabacc.study.hand_record import told
from sabacc.views import view
from sabacc_api.games.replies import Acted
from sabacc_api.history.reading import Reader
from sabacc_api.problems import Problem


def tried(reader: Reader, command: Command, now: int) -> Acted:
    """The receipt is for the log as it stands, since the server signs nothing that is not in it."""
    sender, before = reader.grant.sender(), reader.state
    # To try a play would show the next card.
    if not isinstance(command, ReportCommand | WithdrawReport):
        raise Problem("invalid", "Only a report, or its withdrawal, can be tried.", field="dry_run")
    decision = decide(before, CommandEnvelope(command, sender, now))
    if isinstance(decision, Refusal):
        raise Problem.of(decision, [] if decision.code == "illegal_action" else None)
    [last] = reader.entries(before.seq, before.seq)
    seen = view(reader.game, decision.state, sender)
    return Acted(seen, [], receipt_for(last), told(before, decision.events))
