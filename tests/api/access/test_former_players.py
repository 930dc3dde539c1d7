import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from sabacc.audit import audit_export, read_export, read_keys
from sabacc_api.access.tokens import Tokens
from sabacc_api.damage import Damaged
from sabacc_api.db.database import Database
from sabacc_api.history.reading import Readers
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.rebuilding import rebuild_games
from sabacc_api.settings import Settings
from sabacc_api.wiring import GAME_STREAM, wire
from tests.support.clients.contract import specification
from tests.support.clients.streams import Stream
from tests.support.servers.server import SECRET
from tests.support.tables.known_hand import dealt, open_secrets

FORBIDDEN = (403, "forbidden")


def play(game, hands):
    for _ in range(hands):
        view = game.act("host", "deal").ok()["game"]
        while view["phase"] != "between_hands":
            given = game.get("/tokens").ok()["seat_tokens"][view["turn"]]
            view = game.act(given or view["turn"], "fold").ok()["game"]


def visited(api, before=1, during=2, after=2, **settings):
    """A game in which p3, whose token is `tokens[2]`, stayed for some of the hands."""
    game = api.create([{}, {}, {"open": True}], **settings)
    play(game, before)
    joined = game.post("/seats", {"join_code": game.created["join_codes"][2]}, None).ok()
    game.tokens[2] = joined["seat_token"]
    play(game, during)
    game.act("host", {"type": "remove_player", "seat": 2}).ok()
    play(game, after)
    return game


def dispute(game, hand, who=2, key=None):
    return game.post("/disputes", {"hand": hand, "reason": "Why?"}, who, key)


def listed(game, query=""):
    page = game.get(f"/hands{query}", 2).ok()
    return [hand["hand"] for hand in page["hands"]], page["next"]


def leaving_seq(game):
    return next(event["seq"] for event in game.events() if event["type"] == "player_left")


@pytest.mark.parametrize(
    ("before", "during", "after"), [(0, 1, 0), (0, 2, 1), (3, 1, 0), (0, 0, 0), (1, 0, 1)]
)
def test_a_former_player_reads_no_hand_dealt_after_they_left(api, before, during, after):
    game = visited(api, before, during, after)
    read = list(range(1, before + during + 1))

    play(game, 1)

    assert listed(game) == (read, None)
    for hand in range(1, before + during + after + 3):
        assert game.get(f"/hands/{hand}", 2).status == (200 if hand in read else 403)


def test_all_that_a_former_player_reads_stays_as_it_was_when_they_left(api):
    game = visited(api, after=0, reveal="after_hand")
    paths = ["", "?include=text", "?at=1", "/events?limit=1000", "/hands", "/results", "/rules"]
    paths += ["/export", "/hands/3", "/hands/3?as=all", "/hands/3/audit", "/hands/3/review"]
    before, left = [game.get(path, 2).ok() for path in paths], game.view()["seq"]
    assert (before[0], before[5]) == (game.view("spectator"), game.get("/results", 0).ok())

    game.post("/seats", {"name": "Newcomer"}).ok()
    game.act("host", {"type": "change_options", "options": {"hand_ante": 7}}).ok()
    play(game, 2)
    game.act("host", "end_game").ok()

    for path, then in zip(paths, before, strict=True):
        assert game.get(path, 2).ok() == then, path
    later = ["/hands/4", "/hands/4/audit", "/hands/4/review?as=0", "/export?hand=4"]
    later += [f"?at={left + 1}", f"/odds?at={left + 9}&as=0", f"/events?after={left}&wait=5"]
    assert {game.get(path, 2).problem for path in later} == {FORBIDDEN}
    assert game.get(f"/events?after={left}", 2).ok()["events"] == []
    assert game.post("/hands/4/shares", None, 2).problem == FORBIDDEN
    assert game.act(2, "sit_in").problem == FORBIDDEN
    assert (listed(game, "?limit=1"), listed(game, "?after=2&limit=1")) == (([1], 1), ([3], None))
    assert f"only up to event {left}" in game.get("/hands/4", 2).json["detail"]
    export = read_export(game.get("/export", 2).raw)
    assert audit_export(export, read_keys(api.get("/v1/keys").raw)).verdict == "verified"


def test_no_route_tells_a_former_player_of_a_later_event(api):
    game = visited(api, before=0, during=1, after=0)
    dispute(game, 1).ok()
    game.post("/seats", {"name": "Newcomer"}).ok()
    play(game, 1)
    dispute(game, 2, 0).ok()

    replies = [
        game.client.get(re.sub(r"{\w+}", number, path.replace("{id}", game.id)), game.tokens[2])
        for path, methods in specification()["paths"].items()
        if "security" in methods.get("get", {})
        for number in "12"
    ]

    assert sum(reply.status == 200 for reply in replies) >= 20
    assert "Newcomer" in game.get("", "spectator").text
    assert not any("Newcomer" in reply.text for reply in replies)


@pytest.mark.parametrize("left_seq", ["NULL", "left_seq - 1", "left_seq + 30", "1000000"])
def test_a_wrong_row_never_lengthens_a_stay(api, server, left_seq):
    game = visited(api)
    left = leaving_seq(game)
    with psycopg.connect(server.env["SABACC_DATABASE_URL"]) as link:
        link.execute(f"UPDATE players SET left_seq = {left_seq} WHERE game = %s", [game.id])
    parts = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET))

    with closing(parts[Database]):
        with pytest.raises(Damaged, match=game.id):
            parts[Readers].of(game.id, parts[Tokens].read(game.tokens[2]))
        rebuild_games(parts[EventLog], GAME_STREAM, [game.id])
    assert game.view(2)["seq"] == left


@pytest.mark.parametrize("after", [0, 2])
@pytest.mark.parametrize("reveal", ["after_hand", "after_game", "referee"])
def test_what_is_revealed_later_verifies_and_opens_nothing_of_a_later_hand(api, reveal, after):
    game = visited(api, before=0, after=after, reveal=reveal)
    for hand in range(1, 3 + after) if reveal == "referee" else ():
        game.act("host", {"type": "disclose", "hand": hand}).ok()
    game.act("host", "end_game").ok()
    keys = read_keys(api.get("/v1/keys").raw)

    for hand in (1, 2):
        export = game.get(f"/export?hand={hand}", 2).raw
        events = json.loads(export)["events"] + game.get(f"/hands/{hand}", 2).ok()["events"]

        assert audit_export(read_export(export), keys).verdict == "verified"
        assert game.get(f"/hands/{hand}/audit", 2).ok()["verdict"] == "verified"
        assert {secret["hand"] for secret in open_secrets(events)} <= {1, 2, None if after else 3}


def test_a_former_player_disputes_each_hand_once_and_reads_the_ruling(api):
    game = visited(api)
    dispute(game, 2, "host").ok()
    dispute(game, 5, 0).ok()
    dispute(game, 3, 0).ok()

    opened = dispute(game, 2, key="once").ok()
    game.post("/disputes/4/ruling", {"outcome": "dismissed"}).ok()

    assert (opened["id"], opened["party"], opened["game"]) == (4, "p3", game.view(2))
    assert dispute(game, 2, key="once").ok() == opened
    assert dispute(game, 2).problem == (409, "conflict")
    assert {dispute(game, hand).problem for hand in (4, 9)} == {FORBIDDEN}
    assert game.get("/disputes/4", 2).ok()["status"] == "dismissed"
    assert game.get("/disputes/2", 2).problem == FORBIDDEN
    page = game.get("/disputes?limit=2", 2).ok()
    assert ([each["id"] for each in page["disputes"]], page["next"]) == ([1, 3], 3)
    game.act("host", "end_game").ok()
    with ThreadPoolExecutor(4) as threads:
        raced = threads.map(lambda _: dispute(game, 3).status, range(4))
    assert sorted(raced) == [201, 409, 409, 409]


def test_a_former_players_results_count_later_rulings_about_them_and_no_others(api):
    game = visited(api)
    game.post("/seats", {"name": "Newcomer"}).ok()
    play(game, 1)
    game.act("host", "end_game").ok()

    def by_player(who):
        return {row["player"]: row for row in game.get("/results", who).ok()["players"]}

    before = by_player(2)
    for hand, payer, payee, chips in [(2, 0, 2, 50), (3, 2, 1, 8), (3, 0, 1, 3), (6, 0, 2, 400)]:
        number = dispute(game, hand, "host").ok()["id"]
        transfers = [{"from": payer, "to": payee, "chips": chips}]
        game.post(
            f"/disputes/{number}/ruling", {"outcome": "adjusted", "transfers": transfers}
        ).ok()

    after = by_player(2)
    assert {player: row["owed"] for player, row in after.items()} == {"p1": -50, "p2": 8, "p3": 42}
    assert after["p3"]["net"] == before["p3"]["net"] + 42 == by_player("host")["p3"]["net"]


def test_a_stream_ends_with_the_players_leaving(api):
    game = api.create(3)
    with Stream(game, 2) as stream:
        stream.view()
        game.act("host", {"type": "remove_player", "seat": 2}).ok()
        play(game, 1)
        *_, last_view, problem = (message for message in stream if message.kind != "comment")
    with Stream(game, 2) as late:
        list(late)
    with Stream(game, 2, f"?after={leaving_seq(game)}") as resumed:
        assert resumed.response.status == 403

    assert (last_view.data, problem.data["code"]) == (game.view(2), "forbidden")
    assert stream.events[-1]["seq"] == leaving_seq(game)
    assert late.events == stream.events


def test_a_player_removed_in_a_hand_sees_that_hand_out(api):
    game = dealt(api, seats=[{}, {}, {}])

    game.act("host", {"type": "remove_player", "seat": 2}).ok()

    assert game.view(2)["you"] == 2
    game.act(0, "fold").ok()
    game.act(1, "fold").ok()
    play(game, 1)
    assert (game.view(2)["last_hand"]["hand"], listed(game)) == (1, ([1], None))


def test_a_repeated_leave_gets_its_first_answer(api):
    game = api.create(3)
    left = game.post("/actions", {"type": "leave"}, 2, "bye").ok()
    play(game, 1)

    assert game.post("/actions", {"type": "leave"}, 2, "bye").ok() == left
