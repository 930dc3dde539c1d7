"""One account's page, and the leaderboard's query, over HTTP."""

import pytest

from tests.api.accounts.test_results import board, table
from tests.api.games.test_real_cards import FIRST, STAKES


def page(host, account, query=""):
    return host.get(f"/v1/accounts/{account}?{query}", host.key).ok()


def test_chips_at_tables_include_those_staked_promised_or_waiting_in_an_open_seat(new_host):
    host = new_host()
    game = table(host, "ann", "ben", metadata={"room": "1"})
    host.create([{}, {}, {"open": True, "account": "ann", "stack": 30}])
    game.act(0, "deal").ok()
    game.act("host", {"type": "add_chips", "seat": 0, "chips": 200}).ok()

    assert page(host, "ann")["at_tables"] == 1230
    assert page(host, "ann", "metadata.room=1")["at_tables"] == 1200
    assert [page(host, "ann")[name] for name in ("name", "rank", "games")] == ["Ann", None, 0]

    game.act(1, "fold").ok()
    ann = page(host, "ann")
    assert ann["at_tables"] == 1230 + ann["net"] == 30 + game.view()["seats"][0]["stack"]
    game.act(1, "leave").ok()
    assert page(host, "ben")["at_tables"] == 0
    game.act("host", "end_game").ok()
    assert page(host, "ann")["at_tables"] == 30


def test_an_account_has_the_name_of_its_latest_seat(new_host):
    host = new_host()
    table(host, "ann", "ben")
    host.create([{"name": "Annie", "account": "ann"}, {"account": "cy"}])

    assert [page(host, account)["name"] for account in ("ann", "ben", "cy")] == [
        "Annie",
        "Ben",
        None,
    ]
    assert host.get("/v1/accounts/di", host.key).problem == (404, "not_found")
    stranger = new_host()
    assert stranger.get("/v1/accounts/ann", stranger.key).problem == (404, "not_found")


def test_a_ruling_after_the_end_can_change_who_won(new_host):
    host = new_host()
    game = table(host, "ann", "ben")
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    assert page(host, "ann")["games_won"] == 0
    game.act("host", "end_game").ok()
    assert [page(host, account)["games_won"] for account in ("ann", "ben")] == [1, 0]

    game.post("/disputes", {"hand": 1, "reason": "No."}, 1).ok()
    ruling = {"outcome": "adjusted", "transfers": [{"from": 0, "to": 1, "chips": 50}]}
    game.post("/disputes/1/ruling", ruling).ok()

    assert [(a, row["games_won"]) for a, row in board(host, "sort=games_won").items()] == [
        ("ben", 1),
        ("ann", 0),
    ]


def test_a_night_with_real_cards_counts_when_it_was_played_and_only_for_what_is_known(new_host):
    host, may = new_host(), "played_after=2026-05-01&played_before=2026-06-01"
    game = table(host, "ann", "ben", "cy", ruleset="corellian-spike", options=STAKES, cards="real")
    game.act(0, FIRST | {"played_at": "2026-05-01"}).ok()
    counted = {"type": "report_stacks", "hand": 2, "stacks": [1500, 700, 800]}
    game.act(0, counted | {"played_at": "2026-05-02"}).ok()
    before = page(host, "ann")
    game.act(0, FIRST | {"hand": 3, "played_at": "2026-05-03"}).ok()
    assert page(host, "ann")["stats"]["showdowns"] == 2
    game.act("host", {"type": "withdraw_report", "hand": 3}).ok()
    assert page(host, "ann") == page(host, "ann", may) == before
    game.act("host", "end_game").ok()

    ann = page(host, "ann", may)

    assert (ann["games_won"], ann["net"], ann["stats"]["hands"]) == (1, 500, 2)
    assert ann["stats"]["named_hands"] == {"one_pair": 1}
    assert {name for name, chances in ann["stats"]["chances"].items() if chances != 1} == {
        "raises",
        "bomb_outs",
        "time_outs",
    }
    assert board(host, "played_after=2026-05-03") == {}


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("?sort=luck", "sort"),
        ("?min_games=-1", "min_games"),
        ("?played_after=2026-06-01&played_before=2026-05-01", "played_before"),
        (f"?sort=points&after=5_{'0' * 32}", "after"),
        ("/ann?played_after=spring", "played_after"),
        ("/ann/hands?sort=points", "sort"),
        ("/ann/hands?showdown=maybe", "showdown"),
    ],
)
def test_a_bad_query_names_its_field(api, path, field):
    reply = api.get(f"/v1/accounts{path}", api.key)

    assert (reply.problem, reply.json["field"]) == ((422, "invalid"), field)
