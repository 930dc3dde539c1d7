from sabacc.commands.seats import AddEntropy
from sabacc.play.command import Deal
from sabacc.study.evidence import evidence_about
from sabacc.study.what_if import Branch
from tests.support.clients.signing import give_keys
from tests.support.records.hand_records import record_of
from tests.support.tables.table import Table


def test_a_signed_play_is_shown_as_signed_and_needs_no_proof_in_a_what_if():
    table = Table(seats=[{}, {}])
    give_keys(table)
    table.play(Deal()).send(0, AddEntropy("noise")).play({"type": "call"})
    at, [check] = table.state.seq, [play for play in table.legal() if play.kind() == "check"]
    table.play({"type": "fold"})
    record = record_of(table)

    found = evidence_about(record, record.seqs)

    plays = [(e.played["type"], e.signed, e.complete) for e in found.values()]
    assert plays == [("call", True, True), ("fold", True, True)]
    for step in (at - 1, at):  # the turn's start, and the proof that follows it
        branch = Branch(record, step)
        assert branch.play(check) is None
        assert branch.outcome().game.head is None
