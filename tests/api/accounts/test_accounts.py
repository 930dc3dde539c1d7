"""Accounts: giving them, finding games by them, and keeping them from everyone but the host."""

import random
from urllib.parse import urlencode

import pytest

from sabacc.commands.disputes import OpenDispute
from sabacc_api.disputes.inbox import Inbox
from sabacc_api.settings import Settings
from sabacc_api.startup import connected
from tests.api.access.test_secrecy import all_that_can_be_read
from tests.support.crowds.club import club, tables_of
from tests.support.servers.database_edits import edit_events
from tests.support.servers.server import SECRET

ANN, BEN, CY = "discord:81", "ben+cards@example.org", "c" * 128


def seats(*accounts):
    return [{"name": f"Player {n}", "account": account} for n, account in enumerate(accounts)]


def listed(host, query=""):
    return host.get(f"/v1/games?{query}", host.key).ok()["games"]


def ids(host, query):
    return [row["id"] for row in listed(host, query)]


def accounts_in(game):
    return {row["player"]: row["account"] for row in game.get("/results").ok()["players"]}


def link(game, player, account, who="host"):
    return game.act(who, {"type": "set_account", "player": player, "account": account})


def test_a_row_shows_the_table_as_of_the_last_play(new_host):
    host = new_host()
    game = host.create([*seats(ANN, None), {"open": True, "account": BEN}], turn_seconds=600)
    game.act("host", "deal").ok()
    played = game.act(game.view()["turn"], "call").ok()
    view = played["game"]

    [row] = listed(host)

    assert [row[name] for name in ("seq", "turn", "deadline")] == [
        view[name] for name in ("seq", "turn", "deadline")
    ]
    assert (row["updated_at"], row["open_disputes"]) == (played["events"][0]["at"], 0)
    assert row["seats"] == [
        {"player": player, "name": seat["name"], "account": account, "stack": seat["stack"]}
        for seat, player, account in zip(
            view["seats"], ["p1", "p2", None], [ANN, None, BEN], strict=True
        )
    ]


def test_games_are_found_by_the_start_of_a_name_with_or_without_an_account(new_host):
    host, other = new_host(), new_host()
    long_name = "Straße " + "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}" * 57
    clear = host.create([{"name": "Anaïs"}, {"name": "100%"}, {}]).id
    hidden = host.create([{"name": "Ana", "account": ANN}, {"name": "Anton", "account": CY}]).id
    long = host.create([{"name": long_name, "account": BEN}, {"name": long_name[1:]}]).id
    other.create([{"name": "Ana", "account": ANN}, {"name": "Anaïs"}])

    for start, games in {
        "a": [hidden, clear],
        "\N{FULLWIDTH LATIN CAPITAL LETTER A}NA": [hidden, clear],
        "ANAÏ": [clear],
        "anton": [hidden],
        "100%": [clear],
        "STRASS": [long],
        long_name: [long],
        long_name[1:]: [long],
        **{missing: [] for missing in ("antons", "na", "%", "_", "Se")},
    }.items():
        assert ids(host, urlencode({"name_prefix": start})) == games, start
    assert ids(host, f"name_prefix=an&limit=1&after={hidden}") == [clear]
    assert ids(host, f"name_prefix=an&account={CY}") == ids(host, "name=ana") == [hidden]
    assert ids(host, "name_prefix=1&name=ana") == ids(host, "name=an") == []


def test_games_are_found_by_account_turn_name_and_time(new_host):
    host, other = new_host(), new_host()
    first, second = host.create(seats(ANN, CY)), host.create(seats(CY, ANN))
    third = host.create([{"name": "ŌNA"}, {"account": CY}])
    other.create(seats(ANN, CY))

    assert ids(host, f"account={ANN}") == [second.id, first.id]
    assert ids(host, f"account={CY}&limit=1&after={third.id}") == [second.id]
    assert ids(host, f"turn_of={ANN}") == [first.id]
    assert ids(host, "name=%C5%8Dna") == ids(host, f"name=%C5%8Dna&account={CY}") == [third.id]
    assert ids(host, f"name=%C5%8Dna&account={ANN}") == ids(host, "account=nobody") == []

    dealt = first.act(0, "deal").ok()
    assert ids(host, f"updated_after={dealt['events'][0]['at']}") == [first.id]
    assert ids(host, f"turn_of={ANN}") == []
    assert ids(host, f"turn_of={CY}") == [second.id, first.id]
    second.act("host", "end_game").ok()
    assert ids(host, f"turn_of={CY}") == [first.id]
    assert ids(host, f"account={ANN}&status=ended") == [second.id]


def test_the_host_seats_a_named_player_and_a_retry_gives_the_same_token(api):
    game = api.create()
    body = {"name": "East", "stack": 70, "account": ANN}

    seated = game.post("/seats", body, key="east").ok()

    assert game.post("/seats", body, key="east").ok() == seated
    view = game.view(seated["seat_token"])
    assert (view["you"], view["seats"][2]["stack"], seated["join_code"]) == (2, 70, None)
    assert game.get("/tokens").ok()["seat_tokens"][2] == seated["seat_token"]
    assert accounts_in(game) == {"p1": None, "p2": None, "p3": ANN}


def test_an_open_seats_account_goes_to_whoever_claims_it_or_goes_with_the_seat(new_host):
    host = new_host()
    game = host.create([{}, {"open": True, "account": ANN}, {"open": True, "account": CY}])
    assert link(game, "p1", ANN).problem == (409, "conflict")

    game.post("/seats", {"join_code": game.created["join_codes"][1]}, None).ok()
    game.act("host", {"type": "remove_player", "seat": 2}).ok()

    assert accounts_in(game) == {"p1": None, "p2": ANN}
    assert ids(host, f"account={CY}") == []
    link(game, "p1", CY).ok()


def test_an_account_never_has_two_seats_at_once(api):
    twice = api.post("/v1/games", {"seats": seats(ANN, BEN, ANN)}, api.key)
    assert (twice.problem, twice.json["field"]) == ((422, "invalid"), "seats.2.account")
    game = api.create(seats(ANN, BEN))
    assert link(game, "p2", ANN).problem == (409, "conflict")
    assert game.post("/seats", {"name": "Again", "account": ANN}).problem == (409, "conflict")
    link(game, "p1", ANN).ok()

    game.act(0, "leave").ok()
    game.post("/seats", {"name": "Again", "account": ANN}).ok()

    assert accounts_in(game) == {"p1": ANN, "p2": BEN, "p3": ANN}
    assert link(game, "p1", BEN).problem == (409, "conflict")


@pytest.mark.parametrize("account", ["", "a b", "a\n", "é", "c" * 129, 81])
def test_a_bad_account_is_refused_wherever_it_is_given(api, account):
    game = api.create()

    for reply in (
        api.post("/v1/games", {"seats": seats(account, None)}, api.key),
        game.post("/seats", {"name": "East", "account": account}),
        link(game, "p1", account),
    ):
        assert reply.problem == (422, "invalid")
        assert reply.json["field"].endswith("account")


@pytest.mark.parametrize("player", ["p0", "p3", "p01", "i1", "North", "p\u0661"])
def test_only_a_player_of_the_game_can_be_linked(api, player):
    reply = link(api.create(seats(ANN, None)), player, ANN)

    assert (reply.problem, reply.json["field"]) == ((422, "invalid"), "player")


def test_nobody_but_the_host_sees_an_account_and_the_database_holds_none(new_host, server, sized):
    host, stranger = new_host(), new_host()
    game = host.create(seats(ANN, CY), reveal="after_hand")
    game.tokens[2] = game.post("/seats", {"name": "East", "account": BEN}).ok()["seat_token"]
    game.play_hands(1, random.Random(0))
    assert link(game, "p2", ANN, who=1).text == link(game, "p2", "unused", who=1).text
    link(game, "p1", ANN).ok()
    game.act("host", "end_game").ok()

    for who in sized((1, "spectator"), (0, 1, "spectator")):
        text = (
            all_that_can_be_read(game, who) + game.get("/results", who, {"Accept": "text/csv"}).text
        )
        for path in ("games", "accounts", f"accounts/{ANN}/hands", "disputes"):
            assert host.get(f"/v1/{path}", game.tokens[who]).problem == (403, "forbidden")
        assert not [account for account in (ANN, BEN, CY) if account in text]
    ciphertexts = [e["data"]["ciphertext"] for e in game.events(1) if e["type"] == "account_set"]
    assert (len(set(ciphertexts)), len(set(map(len, ciphertexts)))) == (4, 1)
    assert stranger.get("/v1/accounts", stranger.key).ok()["accounts"] == []
    assert stranger.get(f"/v1/accounts/{ANN}/hands", stranger.key).ok()["hands"] == []
    assert game.get("/results", stranger.key).problem == (404, "not_found")
    stored = str(tables_of(server.env["SABACC_DATABASE_URL"])) + game.get("/export").text
    assert not [account for account in (ANN, BEN, CY) if account in stored]
    assert (
        host.post("/v1/audits", game.get("/export", 1).raw, host.key).ok()["verdict"] == "verified"
    )


def test_metadata_is_replaced_in_the_view_and_the_list_even_after_the_end(new_host):
    host = new_host()
    game = host.create(metadata={"channel": "1", "season": "old"})
    game.act("host", "deal").ok()
    change = {"type": "set_metadata", "metadata": {"season": "new"}}
    assert game.act(0, change).problem == (403, "forbidden")

    game.act("host", change).ok()
    game.act("host", "void_hand").ok()

    assert game.view()["metadata"] == {"season": "new"}
    assert (ids(host, "metadata.season=new"), ids(host, "metadata.channel=1")) == ([game.id], [])
    game.act("host", "end_game").ok()
    game.act("host", {**change, "metadata": {}}).ok()
    assert listed(host)[0]["metadata"] == {}
    assert game.get("/hands/1/audit").ok()["verdict"] == "verified"


def test_the_inbox_has_the_disputes_of_all_games_oldest_first(new_host):
    host, other = new_host(), new_host()
    games = [host.create(), host.create(), other.create()]
    for game in games:
        game.play_hands(1, random.Random(0))
    for game, seat in [(games[1], 0), (games[0], 0), (games[2], 0), (games[1], 1)]:
        game.post("/disputes", {"hand": 1, "reason": "Why?"}, seat).ok()
    games[0].post("/disputes/1/ruling", {"outcome": "dismissed"}).ok()

    def inbox(query):
        page = host.get(f"/v1/disputes?{query}", host.key).ok()
        return [(row["game"], row["id"]) for row in page["disputes"]], page["next"]

    a, b = games[0].id, games[1].id
    assert inbox("") == ([(b, 1), (a, 1), (b, 2)], None)
    first, cursor = inbox("status=open&limit=1")
    assert (first, inbox(f"status=open&after={cursor}")) == ([(b, 1)], ([(b, 2)], None))
    [ruled] = host.get("/v1/disputes?status=dismissed", host.key).ok()["disputes"]
    assert ruled == {**games[0].get("/disputes/1").ok(), "game": a}
    assert [row["open_disputes"] for row in listed(host)] == [2, 0]
    for query in ("limit=1", "status=dismissed"):
        assert host.get(f"/v1/disputes?{query}", host.key).ok()["open"] == 2
    assert other.get(f"/v1/disputes?after={cursor}", other.key).problem == (422, "invalid")


def test_a_damaged_game_hides_no_other_games_dispute(new_database):
    url = new_database()
    with club(url) as members:
        damaged, whole = members.create(), members.create()
        for game in (damaged, whole):
            members.play_hand(game)
            members.send(game, OpenDispute(1, "Why?"))
    harm = f"UPDATE events SET body = '{{' WHERE game = '{damaged}'"

    with edit_events(url, damaged, harm), connected(Settings(url, SECRET)) as parts:
        first = parts[Inbox].page(members.host, "open", None, 1)
        second = parts[Inbox].page(members.host, "open", first.next, 1)

    assert (first.disputes, [row.game for row in second.disputes]) == ([], [whole])
