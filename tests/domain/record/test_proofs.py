"""A seat with a key signs every action, and its proof gives nothing away."""

import random

import msgspec
import pytest

from sabacc import Refused
from sabacc.commands import host, seats
from sabacc.commands.disputes import OpenDispute
from sabacc.commands.keys import SetKey
from sabacc.model.canonical import canonical
from sabacc.play.betting import Call, Fold
from sabacc.play.command import GUEST, HOST, Deal
from sabacc.record.access import Viewer
from sabacc.record.proofs import action_commit
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from tests.support.clients.signing import give_keys, key_of, proof_by, public_key_of
from tests.support.records.exports import HOST_VIEWER, SPECTATOR
from tests.support.tables.plays import fold_out
from tests.support.tables.random_play import play_hands, random_play
from tests.support.tables.table import Table

STIR = seats.AddEntropy("stir")


def keyed(count=2, **create):
    names = ("North", "South", "East")[:count]
    return give_keys(Table(seats=[{"name": name} for name in names], **create))


def refused(table, by, command, seen_seq=None, proof=None):
    """The refusal's code, once it is seen that nothing changed."""
    before = table.state, len(table.entries)
    with pytest.raises(Refused) as caught:
        table.submit(by, command, seen_seq, proof)
    assert (table.state, len(table.entries)) == before
    return caught.value.code


def test_an_action_needs_the_seats_own_signature_of_that_action_at_that_event():
    table = keyed().play(Deal())
    seat, seq = table.state.turn, table.state.seq
    other_game = keyed().play(Deal())
    other_game.id = table.id.replace("1", "2")
    bad_proofs = [
        None,
        proof_by(table, seat, Call()),
        proof_by(table, seat, Fold(), key=key_of("somebody else")),
        proof_by(table, seat, Fold(), seq - 1),
        proof_by(other_game, seat, Fold()),
    ]

    assert {refused(table, seat, Fold(), seq, proof) for proof in bad_proofs} == {"unsigned"}
    assert refused(table, seat, Fold(), None, proof_by(table, seat, Fold())) == "unsigned"
    table.submit(seat, Fold(), seq, proof_by(table, seat, Fold()))
    assert table.state.finished_hands == 1


@pytest.mark.parametrize(
    "command", [STIR, seats.SitOut(), seats.Leave(), Deal(), SetKey(public_key_of("new"))]
)
def test_actions_that_are_no_plays_need_a_proof_too(command):
    assert refused(keyed(), 0, command) == "unsigned"


def test_a_dispute_needs_no_proof():
    table = fold_out(keyed().play(Deal()))

    table.submit(0, OpenDispute(1, "I have lost my key."))

    assert table.entries[-1]["type"] == "dispute_opened"


def test_a_proof_works_once_and_not_past_a_deal_or_a_turn():
    table = keyed()
    seq, proof = table.state.seq, proof_by(table, 1, STIR)
    table.submit(1, STIR, seq, proof)
    assert refused(table, 1, STIR, seq, proof) == "unsigned"

    seq, proof = table.state.seq, proof_by(table, 1, STIR)
    table.play(Deal())
    assert refused(table, 1, STIR, seq, proof) == "stale"

    seq, proof = table.state.seq, proof_by(table, 0, Fold())
    table.play(Call())
    assert refused(table, 0, Fold(), seq, proof) == "stale"
    assert refused(table, 0, Fold(), table.state.seq + 1, proof) == "stale"


def test_a_proof_is_not_good_again_when_its_key_comes_back_in_another_stay():
    table = keyed(3)
    seq, proof = table.state.seq, proof_by(table, 2, seats.Leave())
    table.submit(2, seats.Leave(), seq, proof)
    table.send(HOST, seats.OpenSeat()).send(GUEST, seats.ClaimSeat(1, None, public_key_of("p3")))

    assert refused(table, 2, seats.Leave(), seq, proof) == "unsigned"


def test_a_proof_from_a_sender_with_no_key_is_refused_rather_than_dropped():
    table = Table(seats=[{}, {}])
    proof = proof_by(table, 0, Deal())

    assert [refused(table, by, Deal(), table.state.seq, proof) for by in (0, HOST)] == [
        "invalid"
    ] * 2


@pytest.mark.parametrize("no_key", ["00" * 32, "01" + "00" * 31, "02" + "00" * 31, "ff" * 32])
def test_a_key_that_anyone_or_nobody_could_sign_with_is_refused(no_key):
    table = Table(seats=[{}, {"open": True}])

    assert refused(table, 0, SetKey(no_key)) == "invalid"
    assert refused(table, GUEST, seats.ClaimSeat(1, None, no_key)) == "invalid"


def test_a_key_never_changes_and_is_one_seats():
    table = give_keys(Table(seats=[{}, {"open": True}]))
    again = SetKey(public_key_of("new"))

    assert refused(table, 0, again, table.state.seq, proof_by(table, 0, again)) == "conflict"
    assert refused(table, GUEST, seats.ClaimSeat(1, None, public_key_of("p1"))) == "conflict"


def test_the_history_tells_of_keys_and_proofs():
    table = keyed(3).send(0, STIR).send(2, seats.Leave())
    told = list(prose(table.entries))

    key = public_key_of("p1")[:16]
    assert f"North will sign every action, with the key that begins {key}." in told
    assert "North signed that action." in told
    assert told[-1] == "The player who left seat 2 signed that action."


def open_salts(entries):
    proofs = (entry for entry in entries if entry["type"] == "action_signed")
    return {entry["seq"] for entry in proofs if "value" in entry["secrets"][0]}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_salt_is_in_no_public_field_and_opens_exactly_when_its_action_does(ruleset):
    """With `after_hand`, secrets open as soon as they can: within the append that ends a hand."""
    hidden_actions = []

    def check(table):
        last, entries = table.entries[-1], table.entries
        first = next(entry for entry in reversed(entries) if "command" in entry)
        assert last["type"] == "action_signed"
        if first["command"].get("secret"):
            hidden_actions.append((first["secrets"][-1], last["secrets"][0]))
        if table.state.hand:
            salt = last["secrets"][0]["value"]["salt"].encode()
            for viewer in (SPECTATOR, HOST_VIEWER):
                seen = map(table.access(viewer).redact, entries[first["seq"] - 1 :])
                assert salt not in canonical(list(seen))
        for viewer in (SPECTATOR, HOST_VIEWER, Viewer("seat", "p1")):
            sees = table.access(viewer).sees
            assert all(sees(action) == sees(salt) for action, salt in hidden_actions)

    play_hands(keyed(3, ruleset=ruleset, reveal="after_hand"), random.Random(1), 3, check)

    assert hidden_actions


def test_trying_every_card_finds_the_traded_one_only_with_the_salt():
    table, rng = keyed().play(Deal()), random.Random(0)
    while not (trades := [play for play in table.legal() if play.kind() == "trade"]):
        table.play(next(play for play in table.legal() if play.kind() in ("call", "check")))
    seat, trade = table.state.turn, rng.choice(trades)
    table.play(trade)

    def cards_found(viewer):
        seen = table.seen_by(viewer)
        texts = [text for text in canonical(seen).decode().split('"') if len(text) in (32, 64, 128)]
        digits = [text for text in texts if not text.strip("0123456789abcdef")]
        salts = {"", *(text[at : at + 32] for text in digits for at in range(0, len(text), 32))}
        return {
            card
            for card in RULESETS["standard"].deck.codes
            for salt in salts
            if action_commit(salt, {"type": "trade", "card": card}) == seen[-1]["data"]["commit"]
        }

    assert cards_found(Viewer("seat", f"p{seat + 1}")) == {trade.card}
    for viewer in (Viewer("seat", f"p{2 - seat}"), SPECTATOR, HOST_VIEWER):
        assert cards_found(viewer) == set()


def test_the_salt_of_a_kessel_pick_stays_closed_until_the_game_ends():
    table, rng = keyed(ruleset="kessel", reveal="after_hand"), random.Random(0)
    picks = set()
    while (play := random_play(table, rng)).kind() == "pick_token":
        picks.add(table.play(play).state.seq)
    play_hands(table, rng, 1).send(HOST, host.Disclose(1))
    opened = open_salts(table.seen_by(HOST_VIEWER))

    assert picks
    assert opened == open_salts(table.entries) - picks
    table.send(HOST, host.EndGame())
    assert picks < open_salts(table.seen_by(HOST_VIEWER))


def test_each_hands_table_carries_the_keys():
    started = next(e for e in keyed().play(Deal()).entries if e["type"] == "hand_started")

    keys = [seat["public_key"] for seat in msgspec.to_builtins(started)["data"]["table"]["seats"]]
    assert keys == [public_key_of("p1"), public_key_of("p2")]
