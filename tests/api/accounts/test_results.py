"""Results, the leaderboard and an account's hands, as JSON and CSV."""

import csv
import io
import random
from urllib.parse import quote

import pytest

from sabacc_api.http.spreadsheets import as_text

CSV = {"Accept": "text/csv"}


def table(host, *accounts, **settings):
    return host.create([{"name": a.title(), "account": a} for a in accounts], **settings)


def board(host, query=""):
    rows = host.get(f"/v1/accounts?{query}", host.key).ok()["accounts"]
    return {row.pop("account"): row for row in rows}


def all_pages(host, path, name):
    rows, after = [], ""
    while after is not None:
        page = host.get(f"{path}?limit=2{after}", host.key).ok()
        rows, after = rows + page[name], page["next"] and f"&after={quote(page['next'])}"
    return rows


def cells(reply):
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert reply.raw.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(reply.raw.decode("utf-8-sig"), newline="")))


def test_the_last_share_of_the_sabacc_pot_counts_at_once(new_host):
    host = new_host()
    game = table(host, "ann", "ben", sabacc_pot=5000)
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    stacks = [seat["stack"] for seat in game.act("host", "end_game").ok()["game"]["seats"]]

    results = game.get("/results", "spectator").ok()

    assert [
        (p["player"], p["chips_out"], p["hands_won"], p["place"]) for p in results["players"]
    ] == [
        ("p1", stacks[0], 1, 1),
        ("p2", stacks[1], 0, 2),
    ]
    assert sum(p["net"] for p in results["players"]) == results["starting_pot"] == 5000
    both = {"games": 1, "hands": 1, "owed": 0, "points": 0}
    first, second = stacks[0] - 1000, stacks[1] - 1000
    assert board(host) == {
        "ann": both | {"name": "Ann", "rank": 1, "games_won": 1, "hands_won": 1, "net": first},
        "ben": both | {"name": "Ben", "rank": 2, "games_won": 0, "hands_won": 0, "net": second},
    }


def rule(game, hand, payer, payee, chips):
    dispute = game.post("/disputes", {"hand": hand, "reason": "Rushed."}).ok()["id"]
    ruling = {"outcome": "adjusted", "transfers": [{"from": payer, "to": payee, "chips": chips}]}
    return game.post(f"/disputes/{dispute}/ruling", ruling)


def test_a_ruling_after_the_game_counts_in_results_and_the_leaderboard(new_host):
    host = new_host()
    game = table(host, "ann", "ben")
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    game.act("host", "end_game").ok()

    rule(game, 1, 0, 1, 50).ok()

    rows = game.get("/results").ok()["players"]
    assert [(p["account"], p["place"], p["chips_out"], p["net"], p["owed"]) for p in rows] == [
        ("ben", 1, 995, 45, 50),
        ("ann", 2, 1005, -45, -50),
    ]
    for query in ("", "ruleset=standard"):
        totals = [(name, row["net"], row["owed"]) for name, row in board(host, query).items()]
        assert totals == [("ben", 45, 50), ("ann", -45, -50)]


def test_a_player_who_left_owes_and_not_whoever_took_the_seat(new_host):
    host = new_host()
    game = table(host, "ann", "ben")
    game.play_hands(1, random.Random(3))
    game.act(1, "leave").ok()
    game.post("/seats", {"name": "Cy", "account": "cy"}).ok()
    game.act("host", "deal").ok()
    game.act("host", "void_hand").ok()

    rule(game, 1, 1, 0, 50).ok()

    rows = game.get("/results").ok()["players"]
    assert {p["account"]: p["owed"] for p in rows} == {"ann": 50, "ben": -50, "cy": 0}
    assert {name: row["net"] for name, row in board(host).items()} == {
        p["account"]: p["net"] for p in rows
    }


def test_a_game_that_dealt_an_account_no_hand_is_not_one_of_its_games(new_host):
    host = new_host()
    played, unplayed = table(host, "ann", "ben", "cy"), table(host, "ann", "di")
    played.act(2, "sit_out").ok()
    played.play_hands(1, random.Random(4))
    unplayed.act("host", "end_game").ok()

    for query in ("", "ruleset=standard"):
        assert {a: row["games"] for a, row in board(host, query).items()} == {"ann": 1, "ben": 1}


def test_the_leaderboard_pages_and_filters_and_hands_come_newest_first(new_host):
    host, rng = new_host(), random.Random(1)
    first = table(host, "ann", "ben", "cy", metadata={"season": "1"})
    second = table(host, "ann", "di", "ed", ruleset="corellian-spike")
    for game in (first, second):
        game.play_hands(2, rng)

    everyone = all_pages(host, "/v1/accounts", "accounts")
    hands = all_pages(host, "/v1/accounts/ann/hands", "hands")

    assert [row["account"] for row in everyone] == list(board(host))
    assert [row["net"] for row in everyone] == sorted(
        (row["net"] for row in everyone), reverse=True
    )
    assert board(host, "created_after=2001-01-01") == board(host)
    assert board(host, "created_before=2001-01-01") == {}
    assert board(host, "metadata.season=1").keys() == {"ann", "ben", "cy"}
    assert board(host, "ruleset=corellian-spike").keys() == {"ann", "di", "ed"}
    assert [(h["game"], h["hand"]) for h in hands] == [
        (g.id, n) for g in (second, first) for n in (2, 1)
    ]
    assert sum(hand["net"] for hand in hands) == board(host)["ann"]["net"]
    for path in ("accounts?after=x", "accounts/ann/hands?after=x", "accounts/a%20b/hands"):
        assert host.get(f"/v1/{path}", host.key).problem == (422, "invalid")


def test_linking_a_former_player_moves_their_past_hands(new_host):
    host = new_host()
    game = table(host, "wrong", "ben")
    game.play_hands(2, random.Random(2))
    game.act(0, "leave").ok()
    game.act("host", "end_game").ok()
    before = board(host)["wrong"], host.get("/v1/accounts/wrong/hands", host.key).ok()

    game.act("host", {"type": "set_account", "player": "p1", "account": "ann"}).ok()
    game.act("host", {"type": "set_account", "player": "p2", "account": None}).ok()

    assert board(host) == {"ann": before[0] | {"rank": 1}}
    assert host.get("/v1/accounts/ann/hands", host.key).ok() == before[1]
    assert host.get("/v1/accounts/ben/hands", host.key).ok()["hands"] == []


def test_csv_keeps_names_whole_and_numbers_as_numbers(new_host):
    host = new_host()
    game = host.create(
        [{"name": '漢, "Ōna"', "account": "@ann"}, {"name": "=1+1", "account": "-1"}]
    )
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    won, lost = (str(row["net"]) for row in game.get("/results").ok()["players"])

    header, *rows = cells(game.get("/results", headers=CSV))
    page = host.get("/v1/accounts?limit=1", host.key, CSV)

    assert [(row[2], row[3], row[header.index("net")]) for row in rows] == [
        ('漢, "Ōna"', "'@ann", won),
        ("'=1+1", "'-1", lost),
    ]
    assert cells(page) == [
        [
            "account",
            "games",
            "hands",
            "hands_won",
            "net",
            "owed",
            "rank",
            "name",
            "games_won",
            "points",
        ],
        ["'@ann", "1", "1", "1", won, "0", "1", '漢, "Ōna"', "0", "0"],
    ]
    following = page.headers["Link"].partition(">")[0][1:]
    assert cells(host.get(f"/v1/accounts{following}", host.key, CSV))[1][0] == "'-1"


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("+1", "'+1"),
        (" \u200b=A1", "' \u200b=A1"),
        ("\uff1dA1", "'\uff1dA1"),
        ("x;=A1", "x;'=A1"),
        ('x;"@A1', "x;'\"@A1"),
        ("123456789012345678", "'123456789012345678"),
        ("007", "'007"),
        *((text, f"'{text}") for text in ("100E10", "1-2-3", "81", "3/4", "12:30", "50%", "$5")),
        *((text, f"'{text}") for text in ("May 4", "MARCH1", "4. Mai", "(7)", "True", "#N/A")),
        ("Jean-Luc, 2nd", "Jean-Luc, 2nd"),
        ("1,=2", "'1,'=2"),
        *((text, text) for text in ("R2-D2", "discord:81", "p2", "Seat 0", "May")),
    ],
)
def test_no_cell_can_become_a_formula(text, cell):
    assert as_text(text) == cell
