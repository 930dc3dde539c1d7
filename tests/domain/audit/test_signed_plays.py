"""An operator who holds the server's signing key still cannot play a seat that has its own."""

import random

import msgspec
import pytest

from sabacc import Refused
from sabacc.audit import audit_export, read_export
from sabacc.audit.report import SeatPlays
from sabacc.commands import host, seats
from sabacc.commands.keys import SetKey
from sabacc.engine import Decision, decide
from sabacc.events.base import Secret, evolve
from sabacc.events.proofs import ActionSigned, ProofSalt
from sabacc.model.types import replace
from sabacc.play.betting import Call, Check, Fold, Raise
from sabacc.play.command import CLOCK, GUEST, HOST, Deal
from sabacc.record.access import Viewer
from sabacc.record.proofs import action_commit, hand_of_salt
from sabacc.rulesets import RULESETS
from tests.support.clients.signing import give_keys, key_of, proof_by, public_key_of
from tests.support.records.exports import HOST_VIEWER, SPECTATOR, TRUSTED, exported
from tests.support.records.forgery import changed, mended
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.plays import fold_out
from tests.support.tables.random_play import play_hands, random_play
from tests.support.tables.table import Table

SOUTH, SOUTHS_VIEW, SOUTHS_KEY = 1, Viewer("seat", "p2"), public_key_of("p2")
STIR = seats.AddEntropy("stir")


def audit(table, viewer=HOST_VIEWER, hand=None, keys=()):
    return audit_export(read_export(exported(table, viewer, hand)), TRUSTED, player_keys=keys)


def faults(report):
    """The findings, of which all must be the signatures check's: the forged game is legal."""
    assert {finding.check for finding in report.findings} == {"signatures"}
    return " ".join(finding.message for finding in report.findings)


def new_table(**create):
    return Table(seats=[{"name": "North"}, {"name": "South"}], **create)


def souths_turn(**create):
    table = give_keys(new_table(**create)).play(Deal())
    assert table.state.turn == SOUTH
    return table


def signed(table, command, seat=SOUTH, seen_seq=None, key=None):
    """The event that would record this proof, had the server accepted it."""
    proof = proof_by(table, seat, command, seen_seq, key)
    commit = action_commit(proof.salt, msgspec.to_builtins(command))
    salt = Secret(table.state.table.seats[seat].player, None, ProofSalt(proof.salt))
    return ActionSigned(seat, seen_seq or table.state.seq, commit, proof.signature, (salt,))


def forge(table, command, proof=None, seat=SOUTH):
    """Records a legal command with any proof or none, as the operator could."""
    envelope = table.envelope(seat, command)
    decision = decide(table.state, envelope)
    if proof:
        hand = hand_of_salt(decision.state.table.hand, command.SECRET == "game")
        proof = replace(proof, secrets=(replace(proof.secrets[0], hand=hand),))
        decision = Decision([*decision.events, proof], evolve(decision.state, proof))
    table.record(table.state, envelope, decision)
    table.state = decision.state
    return table


def test_the_forgers_tools_make_a_true_record_from_a_true_proof():
    table = souths_turn()

    assert audit(forge(table, Fold(), signed(table, Fold()))).verdict == "verified"


def invented(table):
    return forge(table, Fold())


def altered(table):
    return forge(table, Fold(), signed(table, Call()))


def altered_with_its_commit(table):
    proof = replace(signed(table, Fold()), signature=signed(table, Call()).signature)
    return forge(table, Fold(), proof)


def signed_by_the_operator(table):
    return forge(table, Fold(), signed(table, Fold(), key=table.signer))


def repeated(table):
    proof = signed(table, STIR)
    return fold_out(forge(forge(table, STIR, proof), STIR, proof))


def moved_to_the_next_turn(table):
    """South's fold is held back, and the clock plays instead."""
    table.play(Call(), Check())
    while table.state.turn != SOUTH or Fold() not in table.legal():
        table.play(next(play for play in table.legal() if play.kind() in ("stand", "check")))
    held_back = signed(table, Fold())
    table.now += 60_000
    table.send(CLOCK, host.TimeOut(table.state.turn_seq))
    [bet] = [play for play in table.legal() if play.kind() == "bet"]
    return forge(table.play(bet), Fold(), held_back)


def moved_to_the_next_hand(table):
    held_back = signed(table, seats.SitOut())
    table.send(HOST, host.VoidHand()).send(HOST, Deal())
    return forge(table, seats.SitOut(), held_back).send(HOST, host.VoidHand())


def moved_to_another_deck(table):
    """South folds a poor hand in one history, and the operator shows another."""
    return forge(table, Fold(), signed(souths_turn(seed=1, turn_seconds=30), Fold()))


def signed_for_an_event_to_come(table):
    return forge(table, Fold(), replace(signed(table, Fold()), seen_seq=table.state.seq + 1))


@pytest.mark.parametrize(
    ("forgery", "finding"),
    [
        (invented, 'seat 1 has a key, but did not sign "fold"'),
        (altered, "its proof was made for some other action"),
        (altered_with_its_commit, "its proof is not the seat's signature"),
        (signed_by_the_operator, "its proof is not the seat's signature"),
        (repeated, "so it is used twice"),
        (moved_to_the_next_turn, "so for an earlier turn"),
        (moved_to_the_next_hand, "before the deal at event"),
        (moved_to_another_deck, "its proof is not the seat's signature"),
        (signed_for_an_event_to_come, "which is no earlier event"),
    ],
)
def test_a_forged_play_fails_for_the_host_and_for_its_player(forgery, finding):
    table = forgery(souths_turn(turn_seconds=30))

    for viewer in (HOST_VIEWER, SOUTHS_VIEW):
        for hand in (None, table.state.table.hand):
            report = audit(table, viewer, hand, [SOUTHS_KEY])

            assert finding in faults(report)
            assert report.seats[SOUTH].unsigned == 1


def test_a_raise_cannot_be_made_larger():
    table = souths_turn()
    forge(table, Raise(41), signed(table, Raise(40)))

    assert "some other action" in faults(audit(table, SOUTHS_VIEW))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_play_changed_for_another_or_stripped_of_its_proof_fails(ruleset, sized):
    """Hidden cards and Kessel's picks included, by the victim's own export, in mid-hand."""
    for seed in range(sized(4, 60)):
        table, rng = give_keys(new_table(ruleset=ruleset)), random.Random(seed)
        for _ in range(rng.randrange(10)):
            table.play(random_play(table, rng))
        while len(table.legal()) < 2:
            table.play(random_play(table, rng))
        seat, (sent, recorded) = table.state.turn, rng.sample(table.legal(), 2)
        forge(table, recorded, signed(table, sent, seat) if seed % 4 else None, seat)

        assert "did not sign" in faults(audit(table, Viewer("seat", f"p{seat + 1}")))


def test_with_a_closed_salt_a_changed_play_is_said_to_be_unchecked():
    report = audit(altered(souths_turn()), SPECTATOR)

    assert (report.findings, report.checks.signatures) == ((), "not_checked")
    assert any("salt that is closed" in reason.message for reason in report.reasons)
    assert audit(invented(souths_turn()), SPECTATOR).verdict == "failed"


@pytest.mark.parametrize("label", [("for", "p1"), ("for", None), ("hand", 2), ("hand", None)])
def test_the_salt_of_a_changed_play_cannot_be_kept_from_its_player(label):
    table = altered(souths_turn())
    at = len(table.entries) - 1
    table.entries = mended(changed(table.entries, at, ("secrets", 0, label[0]), label[1]), at)

    assert "its salt should be a secret for" in faults(audit(table, SOUTHS_VIEW))


def test_a_key_cannot_be_dropped_from_a_hands_table():
    table = fold_out(souths_turn())
    table.state = table.state.with_seat(SOUTH, public_key=None)
    fold_out(table.send(HOST, Deal()))

    assert audit(table).checks.signatures == audit(table, hand=2).checks.signatures == "failed"
    fold_out(table.send(HOST, Deal()))
    assert audit(table, hand=3).verdict == "verified"
    assert "No seat has the player's key" in faults(audit(table, hand=3, keys=[SOUTHS_KEY]))


@pytest.mark.parametrize("hand", [None, 1])
def test_a_substituted_key_is_exposed_by_the_players_public_key_alone(hand):
    table, operators = new_table(), key_of("the operator")
    table.send(SOUTH, SetKey(operators.public.public_key)).play(Deal())
    forge(table, Fold(), signed(table, Fold(), key=operators))

    assert audit(table, hand=hand).verdict == "verified"
    assert "No seat has the player's key" in faults(audit(table, SOUTHS_VIEW, hand, [SOUTHS_KEY]))


def test_the_players_key_cannot_be_put_in_afterwards_or_on_an_idle_seat():
    late = new_table().play(Deal(), Fold()).send(SOUTH, SetKey(SOUTHS_KEY))
    idle = new_table().send(0, SetKey(SOUTHS_KEY)).send(HOST, Deal()).play(Fold())

    for table, doubt in ((late, "only after 1 of its actions"), (idle, "signed nothing")):
        report = audit(table, keys=[SOUTHS_KEY])

        assert (audit(table).verdict, report.verdict) == ("verified", "partly_verified")
        assert doubt in report.reasons[0].message


def test_a_key_that_left_in_the_hand_before_does_not_count_for_this_one():
    table = fold_out(souths_turn()).send(HOST, seats.RemovePlayer(SOUTH))
    fold_out(table.send(HOST, seats.OpenSeat(name="South", given=True)).send(HOST, Deal()))

    assert audit(table, hand=1, keys=[SOUTHS_KEY]).verdict == "verified"
    assert "No seat has" in faults(audit(table, hand=2, keys=[SOUTHS_KEY]))


def test_the_report_says_who_made_each_seats_plays():
    table = Table(seats=[{"name": "North"}, {"open": True}, {"open": True}, {}], turn_seconds=30)
    table.send(GUEST, seats.ClaimSeat(1, "South", public_key_of("p3")))
    table.send(GUEST, seats.ClaimSeat(2, "East")).send(2, STIR).send(HOST, seats.ReplaceToken(2))
    table.send(GUEST, seats.ClaimSeat(3, None, public_key_of("p4")))
    table.send(0, SetKey(public_key_of("p1"))).play(Deal(), Fold(), Fold())
    table.now += 60_000
    table.send(CLOCK, host.TimeOut(table.state.turn_seq))

    assert audit(table).seats == (
        SeatPlays(0, "p1", "North", public_key_of("p1"), "given", 2, 0, 0),
        SeatPlays(3, "p2", "Seat 3", None, None, 0, 1, 0),
        SeatPlays(1, "p3", "South", public_key_of("p3"), "claimed", 0, 0, 1),
        SeatPlays(2, "p4", "East", public_key_of("p4"), "reclaimed", 0, 1, 0),
    )
    fold_out(fold_out(table).send(HOST, Deal())).send(HOST, Deal())
    assert [seat.set_on for seat in audit(table, hand=3).seats] == [
        "given",
        "claimed",
        "reclaimed",
        None,
    ]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_honest_signed_games_verify_and_no_viewer_sees_a_fault(ruleset, sized):
    for seed in range(sized(1, 30)):
        rng = random.Random(f"{ruleset} {seed}")
        table = eventful_game(ruleset, rng, steps=50, each=give_keys)
        report, hands = audit(table), range(1, table.state.table.hand + 1)
        proofs = sum(entry["type"] == "action_signed" for entry in table.entries)

        assert (report.verdict, report.findings) == ("verified", ())
        assert sum(seat.signed for seat in report.seats) == proofs > 0
        assert {audit(table, hand=hand).verdict for hand in hands} <= {"verified"}
        assert audit(table, SPECTATOR).findings == audit(table, SOUTHS_VIEW).findings == ()


def test_a_disclosed_hand_verifies_though_the_salts_of_the_one_before_are_closed():
    table = play_hands(give_keys(new_table(reveal="referee")), random.Random(0), 3)
    table.send(HOST, host.Disclose(2))

    assert audit(table, SOUTHS_VIEW, 2, [SOUTHS_KEY]).verdict == "verified"
    assert audit(table, SPECTATOR, 1).checks.signatures == "not_checked"


class Laggard(Table):
    """Its seats sign the oldest event that the server accepts."""

    def send(self, by, command):
        if not (isinstance(by, int) and self.state.table.seats[by].public_key):
            return super().send(by, command)
        for seen_seq in range(max(1, self.state.deal_seq - 3), self.state.seq + 1):
            try:
                self.submit(by, command, seen_seq, proof_by(self, by, command, seen_seq))
            except Refused:
                continue
            return self
        raise AssertionError("No proof was accepted.")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_auditor_accepts_every_proof_that_the_server_does(ruleset):
    table, rng = give_keys(Laggard(ruleset=ruleset, seats=[{}, {}, {}])), random.Random(0)

    def stir_sometimes(table):
        if table.state.table.status == "active" and rng.random() < 0.3:
            table.send(rng.randrange(3), STIR)

    assert audit(play_hands(table, rng, 2, stir_sometimes)).findings == ()
