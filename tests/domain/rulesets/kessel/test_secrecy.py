import random

import msgspec
import pytest

from sabacc.audit import audit_entries
from sabacc.commands.create import CreateGame
from sabacc.engine import decide
from sabacc.model.state import BLANK
from sabacc.model.types import Hidden, replace
from sabacc.play.command import HOST, CommandEnvelope, Deal
from sabacc.record.access import Viewer
from sabacc.record.codec import replay
from sabacc.record.prose import prose
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickToken, PlayToken
from sabacc.rulesets.kessel.tokens import TOKENS
from sabacc.views import view
from tests.support.tables.kessel import STAND, cards, dealt, script, seated, stand_out, time_out
from tests.support.tables.random_play import play_hands
from tests.support.tables.table import GAME, SIGNER

REVEALS = ("after_hand", "after_game", "referee")
THIRD_SEAT = Viewer("seat", "p1")
OUTSIDERS = {THIRD_SEAT: 0, Viewer("spectator"): None, Viewer("host"): HOST}


def all_shown_to_outsiders(table):
    """Records, prose and every step's view. Hashes are left out: they cover salted secrets."""
    shown = []
    for viewer, watcher in OUTSIDERS.items():
        entries, state = table.seen_by(viewer), None
        for entry in entries:
            state = replay([entry], state)
            secrets = [{**secret, "commit": None} for secret in entry["secrets"]]
            shown.append({**entry, "secrets": secrets, "hash": 0, "prev": 0, "signature": 0})
            seen = view(GAME, state, watcher, at_rest="signature" in entry)
            shown.append(replace(seen, head=None))
        shown += [*prose(entries), replace(table.view(watcher), head=None)]
    return shown


@pytest.mark.parametrize("reveal", REVEALS)
@pytest.mark.parametrize("token", ["direct-transaction", "exhaustion"])
def test_a_third_seat_learns_nothing_of_exchanged_or_newly_dealt_hands(token, reveal):
    def played(first, second, top):
        second = "3/3" if token == "exhaustion" else second
        table = dealt("1/1", first, second, tokens=token, then=["4/4", top], reveal=reveal)
        return table.play(PlayToken(token, 2), STAND, STAND)

    one, other = played("2/2", "5/6", "6/5"), played("S/I", "3/2", "I/S")

    assert all_shown_to_outsiders(one) == all_shown_to_outsiders(other)
    assert one.view(2).seats[2].cards != other.view(2).seats[2].cards


def test_each_side_of_an_exchange_reads_its_new_hand_from_its_own_record():
    table = dealt("1/1", "2/3", "4/5", tokens="direct-transaction")
    table.play(PlayToken("direct-transaction", 2))

    for seat, hand in ((1, "4/5"), (2, "2/3")):
        state = replay(table.seen_by(Viewer("seat", f"p{seat + 1}")))
        assert state.live_hand.seats[seat].cards == cards(hand)
        assert view(GAME, state, seat) == table.view(seat)


def test_a_discard_does_not_say_whether_it_was_just_drawn():
    def played(hand, top):
        table = dealt("1/1", hand, then=["4/4", top])
        return table.play(DrawFromPile("sand_draw"), DiscardOne("sand:6"))

    kept, thrown_back = played("6/2", "2/3"), played("2/2", "6/3")

    assert all_shown_to_outsiders(kept) == all_shown_to_outsiders(thrown_back)


@pytest.mark.parametrize("reveal", REVEALS)
def test_unplayed_tokens_outlast_a_finished_and_disclosed_round(reveal):
    def played(*picks):
        table = seated(3, tokens=2, reveal=reveal, script=[script("1/1", "2/2", "3/3")])
        table.play(*map(PickToken, ("refund", "immunity", *picks)), Deal(), PlayToken("markdown"))
        return stand_out(table).send(HOST, {"type": "disclose", "hand": 1}).play(Deal())

    one = played("markdown", "embargo", "refund", "exhaustion")
    other = played("free-draw", "markdown", "prime-sabacc", "target-audit")

    assert all_shown_to_outsiders(one) == all_shown_to_outsiders(other)
    assert [seat.details["tokens"] for seat in one.view(1).seats] == [
        [None, None],
        ["embargo"],
        [None, None],
    ]


@pytest.mark.parametrize("reveal", REVEALS)
@pytest.mark.parametrize("choice", ["pick", "random"])
def test_the_tokens_that_chance_gives_and_their_seed_are_hidden_until_the_end(choice, reveal):
    table = seated(tokens=3, choice=choice, reveal=reveal, turn_seconds=5, chips=20)
    while table.state.phase == "picking_tokens":
        time_out(table)
    table.play(Deal()).send(HOST, {"type": "void_hand"}).send(HOST, {"type": "disclose", "hand": 1})
    secrets = [table.state.game_seed, *table.state.kept["p1"], *table.state.kept["p2"]]

    def known_to(role):
        record = msgspec.json.encode(table.seen_by(Viewer(role))).decode()
        return [secret for secret in secrets if f'"{secret}"' in record]

    assert known_to("host") == known_to("spectator") == []
    table.send(HOST, {"type": "end_game"})
    assert known_to("host") == secrets
    assert known_to("spectator") == ([] if reveal == "referee" else secrets)


def test_random_tokens_follow_from_the_games_seed_and_no_other():
    def tokens(hand_seed, game_seed):
        body = {"host": "h", "ruleset": "kessel", "seats": [{}, {}]}
        create = msgspec.convert({**body, "options": {"token_choice": "random"}}, CreateGame)
        return decide(
            BLANK, CommandEnvelope(create, HOST, 0, hand_seed * 64, game_seed * 64)
        ).state.kept

    assert tokens("a", "b") == tokens("c", "b") != tokens("a", "c")


def test_a_play_out_of_turn_is_refused_alike_whatever_it_names():
    table = dealt("1/1", "2/2", tokens="markdown")

    assert len({table.refusal(PlayToken(token), by=0) for token in TOKENS}) == 1


def test_with_tokens_closed_a_token_play_is_neither_allowed_nor_refused():
    table = dealt("1/1", "2/2", tokens="markdown")
    closed = replay(table.seen_by(Viewer("spectator")))

    for token in ("markdown", "refund"):
        with pytest.raises(Hidden):
            decide(closed, table.envelope(1, PlayToken(token)))
    assert decide(closed, table.envelope(1, PlayToken("exhaustion", 1))).rule == "KES-13"
    assert [action["type"] for action in view(GAME, closed, 1).legal_actions] == [
        "stand",
        *["draw"] * 4,
    ]


@pytest.mark.parametrize("choice", ["pick", "random"])
@pytest.mark.parametrize("seed", range(3))
def test_an_honest_game_never_fails_an_audit_and_is_verified_once_it_ends(choice, seed):
    rng = random.Random(seed)
    table = play_hands(seated(3, tokens=3, choice=choice, chips=12, seed=seed), rng, 1)

    def verdicts():
        reports = [audit_entries(table.seen_by(who), [SIGNER.public]) for who in OUTSIDERS]
        return {(report.verdict, len(report.findings)) for report in reports}

    assert verdicts() == {("partly_verified", 0)}
    assert play_hands(table, rng, 100).view().winners
    assert verdicts() == {("verified", 0)}
