"""A tournament over HTTP, from its entries to its places."""

import csv
import io
import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from sabacc_api.tournaments.runner import POLL_SECONDS
from tests.support.crowds.evenings import ONE_ROUND, finish, people
from tests.support.servers.embedded import eventually
from tests.support.tournament import audited

BOTS = [{"bot": "easy"}]
HEATS = [{"ends": {"hands": 1}, "advance": {"per_table": 1}}, {"ends": {"hands": 1}}]


def rows(view, *columns):
    return [tuple(row[name] for name in columns) for row in view["standings"]]


def test_bots_play_to_their_places_with_no_client_awake(host, other_node):
    tournament = host.tournament(BOTS * 7, table_size=3, rounds=HEATS, break_seconds=0)
    tables = tournament.start()

    ended = tournament.until(status="ended")

    assert [len(table.view()["seats"]) for table in tables] == [3, 2, 2]
    assert {table.view()["tournament"] for table in tables} == {tournament.id}
    assert (ended["round"], ended["standings"][0]["place"]) == (2, 1)
    assert all(row["place"] for row in ended["standings"])
    assert sum(row["stack"] for row in ended["standings"]) == 7000
    report = tournament.get("/audit", "spectator").ok()
    assert (report["verdict"], report["standings"]) == ("verified", ended["standings"])
    offline = audited(tournament.get("/export", "spectator").raw, ())
    assert (offline.findings, offline.counts.tables) == ((), 3 + len(ended["tables"]))


def test_an_entrant_is_handed_each_seat_and_plays_it(host):
    rounds = [{"ends": {"hands": 1}}] * 2
    tournament = host.tournament(2, rounds=rounds, break_seconds=None)
    nowhere = {"entrant": 2, "game": None, "seat": None, "seat_token": None}
    assert tournament.view(2)["you"] == nowhere
    [first] = tournament.start([2, 1])
    you = tournament.view(2)["you"]
    assert (you["game"], you["seat"], first.view(you["seat_token"])["you"]) == (first.id, 0, 0)

    first.play_hands(1, random.Random(1))
    stacks = dict(rows(tournament.until(status="break"), "entrant", "stack"))
    assert tournament.view(2)["you"] == nowhere
    [second] = tournament.start([1, 2])

    assert [seat["stack"] for seat in second.view()["seats"]] == [stacks[1], stacks[2]]
    assert second.get("", you["seat_token"]).problem == (404, "not_found")
    assert second.view(tournament.view(2)["you"]["seat_token"])["you"] == 1


def test_the_standings_follow_each_hand_and_the_cut(host):
    names = people("Ann", "Bo", "=Cy", "Di")
    tournament = host.tournament(names, cards="real", table_size=2, rounds=HEATS, points=[9, 5, 1])
    one, two = tournament.start([1, 2], [3, 4])
    one.act(0, {"type": "report_stacks", "hand": 1, "stacks": [0, 2000]}).ok()

    live = tournament.view()
    assert rows(live, "name", "stack", "out")[::3] == [("Bo", 2000, False), ("Ann", 0, True)]
    assert [(t["status"], t["hands"]) for t in live["tables"]] == [("playing", 1), ("playing", 0)]
    assert rows(tournament.get("?limit=1", 1).ok(), "name") == [("Bo",), ("Ann",)]
    finish(two, 1200, 800)
    tournament.act("host", "end_round").ok()
    tournament.until(status="break")
    [final] = tournament.start([2, 3])
    finish(final, 200, 3000)

    ended = tournament.until(status="ended")
    assert rows(ended, "name", "place", "points", "out_by") == [
        ("=Cy", 1, 9, None),
        ("Bo", 2, 5, None),
        ("Di", 3, 1, "cut"),
        ("Ann", 4, 0, "knocked_out"),
    ]
    sheet = tournament.get("", headers={"Accept": "text/csv"}).raw.decode("utf-8-sig")
    winner = next(csv.DictReader(io.StringIO(sheet)))
    assert (winner["name"], winner["account"], winner["points"]) == ("'=Cy", "chat:cy", "9")
    report = tournament.get("/audit", 1).ok()
    assert (report["verdict"], report["findings"]) == ("partly_verified", [])
    assert rows(report, "name") == rows(ended, "name")
    history = tournament.get("/events?include=text&after=5&limit=2", 1).ok()
    assert (history["history"][1]["text"], history["next"]) == (
        "Table 1 seats Ann (1,000) and Bo (1,000).",
        7,
    )


def test_one_join_code_admits_everyone_until_entries_close(host):
    tournament = host.tournament(0, open=True, cards="real")
    code = tournament.created["join_code"]
    assert tournament.act("host", "start_round").json["field"] == "entrants"

    with ThreadPoolExecutor(4) as threads:
        numbers = threads.map(lambda name: tournament.enter(join_code=code, name=name), "ABCD")
        assert sorted(numbers) == [1, 2, 3, 4]

    assert host.get("/v1/whoami", tournament.tokens[3]).ok() == {
        "role": "entrant",
        "game": None,
        "tournament": tournament.id,
    }
    again = tournament.get("/tokens").ok()
    assert again["entrant_tokens"] == [tournament.tokens[n] for n in (1, 2, 3, 4)]
    others = host.tournament(0, open=True).created["join_code"]
    assert tournament.post("/entrants", {"join_code": others}, None).status == 401
    assert tournament.post("/entrants", {"join_code": code, "bot": "easy"}, None).status == 422
    tournament.start()
    assert tournament.post("/entrants", {"join_code": code}, None).json["rule"] == "TRN-9"
    assert host.tournament().created["join_code"] is None


def test_a_pause_holds_the_tables_and_a_withdrawal_empties_a_seat(host):
    tournament = host.tournament(3, turn_seconds=3600)
    [table] = tournament.start([1, 2, 3])
    referee = host.appoint("referee", "Ada")

    def await_event(kind):
        seq = 0
        while not any(each["type"] == kind for each in table.events()):
            [*_, last] = table.get(f"/events?after={seq}&wait=10").ok()["events"]
            seq = last["seq"]

    assert tournament.act(referee, "pause").ok()["events"][0]["by"] == "referee:Ada"
    await_event("deals_held")
    assert tournament.act(2, {"type": "withdraw", "entrant": 1}).status == 403
    tournament.act(2, "withdraw").ok()
    await_event("player_left")
    tournament.act("host", "end").ok()

    ended = tournament.until(status="ended")
    assert rows(ended, "entrant", "place") == [(1, 1), (3, 1), (2, 3)]
    assert (ended["chips"]["withdrew"], tournament.get("/audit").ok()["findings"]) == (1000, [])


def test_a_withdrawn_report_does_not_bring_back_an_entrant_who_withdrew(host):
    tournament = host.tournament(3, cards="real", rounds=[{"ends": {"hands": 2}}])
    [table] = tournament.start([1, 2, 3])
    table.act("host", {"type": "report_stacks", "hand": 1, "stacks": [0, 2000, 1000]}).ok()
    tournament.act(1, "withdraw").ok()
    time.sleep(3 * POLL_SECONDS)  # until the server has found nothing to do about that

    table.act("host", {"type": "withdraw_report", "hand": 1}).ok()

    eventually(lambda: table.view()["seats"][0]["kind"] == "empty")


def test_a_sabacc_pot_that_is_sent_on_leaves_with_its_entrant(host):
    tournament = host.tournament(2, cards="real", rounds=[{"ends": {"players": 1}}])
    [table] = tournament.start([1, 2])
    count = {"type": "report_stacks", "hand": 1, "stacks": [0, 1950], "sabacc_pot": 50}
    table.act("host", count).ok()
    tournament.act(2, "withdraw").ok()
    eventually(lambda: table.view()["seats"][1]["kind"] == "empty")
    tournament.act("host", "end_round").ok()

    assert dict(rows(tournament.until(status="ended"), "entrant", "stack")) == {1: 0, 2: 2000}


def test_a_wait_ends_with_the_next_event_on_any_node(api, other_api):
    tournament = api.tournament()
    seq = tournament.view()["seq"]

    with ThreadPoolExecutor(1) as threads:
        path = f"{tournament.path}?after={seq}&wait=25"
        waited = threads.submit(other_api.get, path, tournament.tokens[1])
        with pytest.raises(TimeoutError):
            waited.result(0.2)
        tournament.act(2, {"type": "entropy", "value": "x"}).ok()
        assert waited.result(10).ok()["seq"] == seq + 1


def test_a_repeated_request_gets_its_first_answer(host):
    body = {"entrants": people("Ann"), "open": True, "cards": "real"}
    made, again = (host.post("/v1/tournaments", body, host.key, "a").ok() for _ in range(2))
    path = f"/v1/tournaments/{made['tournament']['id']}"
    guest, key = {"join_code": made["join_code"], "name": "Bo"}, uuid.uuid4().hex
    entered = [host.post(f"{path}/entrants", guest, None, key).ok() for _ in range(2)]
    start = {"type": "start_round"}
    started = [host.post(f"{path}/actions", start, host.key, "b").ok() for _ in range(2)]

    assert (made, entered[0], started[0]) == (again, entered[1], started[1])
    assert host.post("/v1/games", {"seats": [{}, {}]}, host.key, "a").json["code"] == "key_reused"
    assert host.post(f"{path}/actions", {"type": "end"}, host.key, "b").status == 422
    assert host.post(f"{path}/entrants", guest, None, "short").json["field"] == "Idempotency-Key"
    assert len(host.get("/v1/tournaments", host.key).ok()["tournaments"]) == 1


def test_the_list_is_filtered_and_paged(host, api):
    made = [host.tournament(cards="real", metadata={"season": each}) for each in "aba"]
    made[0].start()

    def listed(query):
        page = host.get(f"/v1/tournaments?{query}", host.key).ok()
        return [row["id"] for row in page["tournaments"]], page["next"]

    first, after = listed("metadata.season=a&limit=1")
    assert (first, listed(f"metadata.season=a&after={after}")) == (
        [made[2].id],
        ([made[0].id], None),
    )
    assert listed("status=playing") == ([made[0].id], None)
    assert listed("ruleset=kessel") == ([], None)
    assert listed("ruleset=Standard&status=playing") == ([made[0].id], None)
    assert host.get("/v1/tournaments?ruleset=kesel", host.key).json["field"] == "ruleset"
    assert host.get("/v1/tournaments?after=x", host.key).json["field"] == "after"
    assert api.get(made[0].path, api.key).problem == (404, "not_found")


def test_a_tournament_is_no_game_and_a_game_is_no_tournament(api):
    tournament, game = api.tournament(), api.create()

    assert api.get(f"/v1/games/{tournament.id}", api.key).status == 404
    assert api.get(f"/v1/tournaments/{game.id}", api.key).status == 404
    assert api.post("/v1/games", {"like": tournament.id}, api.key).json["field"] == "like"
    assert game.get("", tournament.tokens[1]).status == 404


@pytest.mark.parametrize(
    ("terms", "field", "cause"),
    [
        ({"entrants": [{}]}, "entrants", "at least 2"),
        ({"entrants": [{}] * 1001}, "entrants", "at most 1000"),
        ({"entrants": people("Ann", "Bo", "Ann")}, "entrants.2.account", "entrants.0 has"),
        ({"entrants": BOTS * 2, "cards": "real"}, "entrants.0.bot", "no bots"),
        ({"rounds": [{"ends": {}}]}, "rounds.0.ends", "one of hands"),
        ({"rounds": [{"ends": {"hands": 1}, "repeat": True}]}, "rounds", "Every round repeats"),
        ({"rounds": [{"ends": {"hands": 1}, "advance": "some"}]}, "rounds.0.advance", "all"),
        ({"rounds": ONE_ROUND, "ruleset": "kessel"}, "rounds.0.ends", "down to 1"),
        ({"points": [1, 2]}, "points.1", "more points"),
        ({"levels": [{"from_hand": 2, "options": {"hand_ante": -1}}]}, "levels.0", "0"),
    ],
)
def test_terms_that_cannot_work_are_refused_and_change_nothing(host, terms, field, cause):
    refused = host.post("/v1/tournaments", {"entrants": people("X", "Y"), **terms}, host.key)

    assert refused.problem == (422, "invalid")
    assert refused.json["field"].startswith(field)
    assert cause in refused.json["detail"]
    assert host.get("/v1/tournaments", host.key).ok()["tournaments"] == []
