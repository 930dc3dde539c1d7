"""No secret opens on the word of a row that the server did not write."""

import pytest

from sabacc.commands.host import Disclose, EndGame, VoidHand
from sabacc.model.canonical import canonical
from sabacc.play.command import Deal
from sabacc.record.entries import NO_HASH, Signer, entry_hash, entry_statement
from sabacc_api.damage import Damaged
from sabacc_api.games.service import Games
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.listings import Listings
from sabacc_api.settings import Settings
from sabacc_api.startup import connected
from tests.support.clients.client import Client
from tests.support.servers.database_edits import edit_events
from tests.support.servers.embedded import sql
from tests.support.servers.server import SECRET

AS_RELEASE_1_1 = """regexp_replace(body, '^."mac":"[^"]*",', '{')"""


@pytest.fixture
def cold(local_url):
    """A worker with no game in its cache."""
    with connected(Settings(local_url, SECRET)) as parts:
        yield parts


def log_of(local_node, game):
    return list(local_node.parts[EventLog].between(game, 1, 10**6))


def live_game(local_node):
    """Hand 1 is over and stays hidden, and hand 2 is in play."""
    game = local_node.create(reveal="referee")
    for command in (Deal(), VoidHand(), Deal()):
        local_node.send(game, command)
    return game


def rewrite(local_url, game, body, condition="true"):
    statement = f"UPDATE events SET body = {body} WHERE game = '{game}' AND {condition}"
    return edit_events(local_url, game, statement)


def quoted(entry):
    return f"$row${canonical(entry).decode()}$row$"


@pytest.mark.parametrize("proof", ["zero hash", "right hash", "own key", "copied signature", "mac"])
def test_an_inserted_ending_ends_nothing(local_url, local_node, cold, proof):
    game, other = live_game(local_node), local_node.create()
    local_node.send(other, EndGame())
    last = log_of(local_node, game)[-1]
    place = {"game": game, "seq": last["seq"] + 1, "prev": last["hash"]}
    ending = {**log_of(local_node, other)[-1], **place}
    ending["hash"] = NO_HASH if proof == "zero hash" else entry_hash(ending)
    if proof == "right hash":
        del ending["signature"]
    elif proof == "own key":
        ending["signature"] = Signer(bytes(32)).sign(entry_statement(ending["hash"]))
    body = quoted(ending)
    if proof == "mac":
        body = f"(SELECT left(body, 30) FROM events LIMIT 1) || substr({body}, 2)"

    with edit_events(
        local_url, game, f"INSERT INTO events VALUES ('{game}', {place['seq']}, {body})"
    ):
        for worker in (local_node.parts, cold):
            with pytest.raises(Damaged, match=f"Game {game} is damaged: event {place['seq']} "):
                worker[Games].state(game)

    assert cold[Games].state(game).table.status == "active"


def test_another_games_row_is_not_decrypted(local_url, local_node):
    live, own = live_game(local_node), live_game(local_node)
    seq = max(entry["seq"] for entry in log_of(local_node, live) if entry["type"] == "cards_dealt")
    theirs = f"(SELECT body FROM events WHERE game = '{live}' AND seq = {seq})"

    with rewrite(local_url, own, theirs, f"seq = {seq}"):
        with pytest.raises(Damaged, match=f"event {seq} "):
            log_of(local_node, own)
        [for_an_audit] = local_node.parts[EventLog].bodies(own, seq, seq)

    assert '"salt"' not in for_an_audit


def test_rows_with_no_mac_open_by_their_signatures_from_any_seq(local_url, local_node, cold):
    game = live_game(local_node)
    entries = log_of(local_node, game)

    with rewrite(local_url, game, AS_RELEASE_1_1):
        assert (
            sql(local_url, "SELECT bool_or(body::jsonb ? 'mac') FROM events WHERE game = %s", game)
            is False
        )
        assert cold[Games].state(game) == local_node.parts[Games].state(game)
        assert log_of(local_node, game) == entries
        for entry in entries:
            assert list(cold[EventLog].between(game, entry["seq"], entry["seq"])) == [entry]


def test_a_seed_in_the_clear_must_be_the_one_committed_to(local_url, local_node, cold):
    game = local_node.create()
    created = log_of(local_node, game)[0]
    with rewrite(local_url, game, quoted(created), "seq = 1"):
        assert log_of(local_node, game)[0] == created
    created["secrets"][0]["value"]["seed"] = "ab" * 32

    with (
        rewrite(local_url, game, quoted(created), "seq = 1"),
        pytest.raises(Damaged, match="event 1 "),
    ):
        cold[Games].state(game)


def test_a_log_cannot_end_inside_an_append(local_url, local_node, cold):
    game = live_game(local_node)
    seq = log_of(local_node, game)[-1]["seq"]

    loss = f"DELETE FROM events WHERE game = '{game}' AND seq = {seq}"

    with (
        edit_events(local_url, game, loss),
        pytest.raises(Damaged, match=f"event {seq} is missing"),
    ):
        cold[Games].state(game)


@pytest.mark.parametrize(
    "change",
    [
        "disclosed_seq = first_seq",
        "disclosed_seq = (SELECT max(disclosed_seq) FROM hands AS h WHERE h.game = hands.game)",
        "last_seq = (SELECT max(last_seq) FROM hands AS h WHERE h.game = hands.game)",
        "first_seq = 1",
    ],
)
def test_a_derived_row_neither_discloses_nor_widens_a_hand(local_url, local_node, change):
    game, listings = live_game(local_node), local_node.parts[Listings]
    local_node.send(game, VoidHand())
    seq = local_node.send(game, Disclose(2)).seq
    assert listings.disclosed(game, 1, 2, seq) == {2}

    sql(local_url, f"UPDATE hands SET {change} WHERE game = %s AND hand = 1 RETURNING 1", game)

    with pytest.raises(Damaged, match=f"{game}.*`hands`.*sabacc rebuild"):
        list(listings.hands(game, 0, 1))
    if change.startswith("disclosed"):
        with pytest.raises(Damaged):
            listings.disclosed(game, 1, 2, seq)


@pytest.mark.parametrize("first_seq", ["first_seq + 1", "999"])
def test_a_wrong_start_of_the_hand_is_named(local_url, local_node, cold, first_seq):
    game = live_game(local_node)
    sql(local_url, f"UPDATE hands SET first_seq = {first_seq} WHERE game = %s RETURNING 1", game)

    with pytest.raises(Damaged, match=f"{game}.*`hands`"):
        cold[Games].state(game)
    sql(local_url, "UPDATE hands SET first_seq = 3 WHERE game = %s RETURNING 1", game)
    with pytest.raises(Damaged, match=f"{game}.*`hands`"):
        list(cold[EventLog].up_to(game, 5))


def test_an_idempotency_keys_row_gives_nobody_anothers_reply(api, server):
    def point(game, key_of, to_game, seqs):
        statement = """
            UPDATE idempotency_keys SET game = %s, first_seq = %s, last_seq = %s
            WHERE game = %s AND first_seq = %s RETURNING 1"""
        assert sql(local_url, statement, to_game.id, seqs[0], seqs[-1], game.id, key_of)

    def claim(game, seat):
        body = {"join_code": game.created["join_codes"][seat], "name": f"Guest {seat}"}
        return client.post(f"{game.path}/seats", body, None, "k" * 16)

    local_url = server.env["SABACC_DATABASE_URL"]
    game, other = (api.create(seats=[{"open": True}] * 2) for _ in range(2))
    with Client(server.url) as client:
        places = (game, 0), (game, 1), (other, 0)
        own, rivals, elsewhere = (
            [event["seq"] for event in claim(*place).ok()["events"]] for place in places
        )
        assert claim(game, 0).ok()["seat"] == 0

        point(game, own[0], other, elsewhere)
        assert claim(game, 0).problem == (500, "internal")
        sql(local_url, "UPDATE idempotency_keys SET game = %s WHERE scope = %s", game.id, game.id)
        point(game, own[0], game, rivals)
        assert claim(game, 0).problem == (500, "internal")
