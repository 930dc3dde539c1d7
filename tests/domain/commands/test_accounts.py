"""Accounts and metadata in the record: their prose, and their audit."""

import pytest

from sabacc.audit import audit_entries
from sabacc.commands.accounts import SetAccount, SetMetadata
from sabacc.commands.host import EndGame
from sabacc.commands.seats import Leave, OpenSeat
from sabacc.play.command import HOST
from sabacc.record.prose import tell
from tests.support.records.exports import TRUSTED
from tests.support.records.forgery import changed, mended
from tests.support.tables.table import Table


@pytest.fixture
def table():
    seats = [{"name": "North"}, {"name": "South"}, {"open": True}]
    table = Table(seats=seats, ciphertexts=("first", None, "second"))
    table.send(HOST, OpenSeat(name="East", given=True, ciphertext="third")).send(0, Leave())
    table.send(HOST, EndGame()).send(HOST, SetAccount("p1", None))
    return table.send(HOST, SetMetadata({"season": "2"}))


def test_each_link_is_told_without_its_ciphertext(table):
    lines = [line.text for line, _ in tell(table.entries)]

    assert [line for line in lines if "account" in line or "metadata" in line] == [
        "The host links North to an account.",
        "The host links Seat 2 to an account.",
        "The host links East to an account.",
        "The host links a player who has left to no account.",
        "The host changes the game's metadata.",
    ]


@pytest.mark.parametrize(("field", "value"), [("holder", "p2"), ("ciphertext", "another")])
def test_a_link_that_its_command_did_not_ask_for_fails_the_audit(table, field, value):
    links = [n for n, entry in enumerate(table.entries) if entry["type"] == "account_set"]
    assert (len(links), audit_entries(table.entries, TRUSTED).verdict) == (4, "verified")

    for index in links:
        forged = mended(changed(table.entries, index, ("data", field), value), index)

        [finding, *_] = audit_entries(forged, TRUSTED).findings
        assert (finding.check, finding.seq) == ("rules", index + 1)
