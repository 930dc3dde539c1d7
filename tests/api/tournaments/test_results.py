"""A tournament on the leaderboard and in the feed, and how it or an entrant is got rid of."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from sabacc_api.db.database import Database
from sabacc_api.feed.service import Feed, position_of
from sabacc_api.settings import Settings
from sabacc_api.tournaments.service import Tournaments
from sabacc_api.wiring import wire
from tests.support.clients.contract import CheckedClient
from tests.support.crowds.evenings import ONE_ROUND, evening, finish, leaders, people
from tests.support.records.leftovers import tables_mentioning
from tests.support.servers.receiver import LOOPBACK, Receiver
from tests.support.servers.server import SECRET, Server, environment


def feed(host, query=""):
    return host.get(f"/v1/feed?{query}", host.key).ok()


def test_a_season_adds_up_the_points_of_its_tournaments_and_none_of_their_chips(host):
    spring, autumn = ({"season": season} for season in ("spring", "autumn"))
    evening(host, "Ann", "Bo", "Cy", metadata=spring, played_at="2026-03-01")
    evening(host, "Bo", "Cy", "Di", "Ann", metadata=spring, played_at="2026-04-01")
    evening(host, "Di", "Cy", metadata=autumn)

    assert leaders(host, "sort=points&metadata.season=spring") == [
        ("Bo", 2, 1, 16),
        ("Ann", 2, 1, 10),
        ("Cy", 2, 0, 9),
        ("Di", 1, 0, 3),
    ]
    march = leaders(host, "sort=points&played_after=2026-03-01&played_before=2026-04-01")
    assert march == [("Ann", 1, 1, 10), ("Bo", 1, 0, 6), ("Cy", 1, 0, 3)]
    cy = host.get("/v1/accounts/chat:cy", host.key).ok()
    assert (cy["games"], cy["points"], cy["net"], cy["hands"]) == (3, 15, 0, 0)


def test_a_walkover_leaves_a_typed_up_tournament_in_its_season(host):
    tournament = host.tournament(people("Ann", "Bo"), cards="real", rounds=ONE_ROUND * 2)
    finish(*tournament.start([1, 2]), 900, 1100, played_at="2026-03-01")
    tournament.until(status="break")
    tournament.start([1, 2])
    tournament.act(2, "withdraw").ok()
    tournament.act("host", "end").ok()
    tournament.until(status="ended")

    march = leaders(host, "sort=games_won&played_before=2026-04-01")
    assert march == [("Ann", 1, 1, 0), ("Bo", 1, 0, 0)]


def test_an_entrant_who_was_never_seated_has_played_no_game(host):
    tournament = host.tournament(people("Ann", "Bo", "Cy"), cards="real", rounds=ONE_ROUND)
    tournament.act(3, "withdraw").ok()
    finish(*tournament.start([1, 2]), 1100, 900)
    tournament.until(status="ended")

    assert leaders(host, "sort=games_won&min_games=1") == [("Ann", 1, 1, 0), ("Bo", 1, 0, 0)]


def test_a_tournament_with_no_hand_is_nobodys_game(host):
    tournament = host.tournament(people("Ann", "Bo"), cards="real", points=[10])
    tournament.start([1, 2])
    tournament.act("host", "end").ok()
    tournament.until(status="ended")

    assert leaders(host, "sort=points&min_games=1") == []


def test_an_account_that_enters_again_counts_once_with_its_best_place(host):
    terms = {"rounds": ONE_ROUND * 2, "late_entry_until": 2, "points": [10, 6, 3, 1]}
    tournament = host.tournament(people("Ann", "Bo", "Cy"), cards="real", **terms)
    [first] = tournament.start([1, 2, 3])
    [ann] = people("Ann")
    assert "until their table ends" in tournament.post("/entrants", ann).json["detail"]
    finish(first, 0, 1600, 1400)
    tournament.until(status="break")

    assert tournament.enter(account=ann["account"]) == 4  # and she keeps her name
    [second] = tournament.start([2, 3, 4])
    finish(second, 500, 1500, 2000)

    assert tournament.until(status="ended")["standings"][-1]["points"] == 0
    assert leaders(host) == [("Ann", 1, 1, 10), ("Cy", 1, 0, 6), ("Bo", 1, 0, 3)]


def test_its_own_items_reach_only_a_feed_that_asks(host):
    tournament = evening(host, "Ann", "Bo", metadata={"season": "spring"})

    plain, asked = feed(host)["items"], feed(host, "include=text,tournaments")["items"]

    assert {item["tournament"] for item in asked} == {tournament.id}
    assert [item["cursor"] for item in plain] == [item["cursor"] for item in asked if item["game"]]
    own = [item for item in asked if not item["game"]]
    assert [(item["status"], item["hand"]) for item in own] == [
        ("registering", 0),
        ("playing", 1),
        ("ended", 1),
    ]
    assert own[-1]["metadata"] == {"season": "spring"}
    assert own[-1]["history"][-2]["text"] == "Ann finishes 1st, for 10 points (TRN-8)."


def test_an_item_that_was_not_asked_for_does_not_end_a_wait(host):
    cursor = feed(host, "after=now")["cursor"]

    with ThreadPoolExecutor(1) as threads:
        waited = threads.submit(feed, host, f"after={cursor}&wait=25")
        with pytest.raises(TimeoutError):
            waited.result(0.2)
        host.tournament()
        with pytest.raises(TimeoutError):
            waited.result(0.3)
        game = host.create()
        assert [item["game"] for item in waited.result(10)["items"]] == [game.id]


def test_its_own_items_reach_only_a_webhook_that_asks(new_database):
    with (
        Server(environment(new_database()) | LOOPBACK) as server,
        CheckedClient(server.url, server.key) as host,
        Receiver() as plain,
        Receiver() as asking,
        Receiver() as unfiltered,
    ):
        ends = {"events": ["game_ended", "tournament_ended"]}
        assert plain.subscribe(host)["include"] is None
        assert asking.subscribe(host, **ends)["include"] == "tournaments"
        unfiltered.subscribe(host, include="tournaments")

        tournament = evening(host, "Ann", "Bo")
        host.create()

        assert {item["tournament"] for item in asking.await_items(2)} == {tournament.id}
        types = {asking.verified(message)["type"] for message in asking.messages}
        assert types == {"game.updated", "tournament.updated"}
        wanted = {item["cursor"] for item in feed(host)["items"]}
        assert {item["cursor"] for item in plain.await_items(len(wanted))} == wanted
        wanted = {item["cursor"] for item in feed(host, "include=tournaments")["items"]}
        assert {item["cursor"] for item in unfiltered.await_items(len(wanted))} == wanted


def test_items_can_be_told_though_it_is_deleted_just_after_they_are_read(host, server, monkeypatch):
    tournament = evening(host, "Ann", "Bo")
    positions = [position_of(item["cursor"]) for item in feed(host, "include=tournaments")["items"]]
    parts = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    read = parts[Feed].items.at

    def read_then_delete(*wanted):
        rows = read(*wanted)
        host.delete(tournament.path, host.key).ok()
        return rows

    monkeypatch.setattr(parts[Feed].items, "at", read_then_delete)
    with closing(parts[Database]):
        host_id = parts[Tournaments].state(tournament.id).terms.host
        items = parts[Feed].told_items(host_id, positions)

    assert [item.history for item in items] == [[]] * len(positions)


def test_it_is_deleted_whole_once_it_has_ended_and_has_no_open_dispute(host, server):
    kept, tournament = evening(host, "Ann", "Bo"), evening(host, "Bo", "Cy")
    [table] = tournament.view()["tables"]
    path, token = f"/v1/games/{table['game']}", tournament.tokens[1]
    host.post(f"{path}/disputes", {"hand": 1, "reason": "Why?"}, host.key).ok()
    assert table["game"] in host.delete(tournament.path, host.key).json["detail"]
    host.post(f"{path}/disputes/1/ruling", {"outcome": "dismissed"}, host.key).ok()
    assert host.delete(path, host.key).problem == (409, "conflict")
    head = tournament.view()["head"]

    receipt = host.delete(tournament.path, host.key).ok()["receipt"]

    assert receipt["hash"] == head
    for gone in (tournament.get(), tournament.get("", 1), host.get("/v1/whoami", token)):
        assert (gone.status, gone.json["receipt"]) == (410, receipt)
        assert gone.json["detail"].startswith("This tournament was deleted.")
    assert host.get(path, token).json["receipt"]["game"] == table["game"]
    assert tournament.get("", kept.tokens[1]).problem == (404, "not_found")
    assert leaders(host) == [("Ann", 1, 1, 10), ("Bo", 1, 0, 6)]
    url = server.env["SABACC_DATABASE_URL"]
    assert tables_mentioning(url, tournament.id, table["game"]) == {"deleted_games"}


def test_an_entrant_is_erased_from_an_ended_tournament_and_its_record_still_verifies(host):
    tournament = evening(host, "Zuckuss", "Bo")
    waiting = host.tournament(people("Zuckuss", "Bo"))
    erase = "/v1/accounts/chat:zuckuss"
    assert waiting.id in host.delete(erase, host.key).json["detail"]
    created = {"entrants": people("Zuckuss", "Bo")}
    repeated = host.post("/v1/tournaments", created, host.key, "once").ok()["tournament"]["id"]
    host.post(f"/v1/tournaments/{repeated}/actions", {"type": "end"}, host.key).ok()
    waiting.act("host", "end").ok()

    def all_that_is_said():
        paths = ("", "/events?include=text", "/export", "/audit")
        texts = [each.get(path).text for each in (tournament, waiting) for path in paths]
        texts.append(str(host.post("/v1/tournaments", created, host.key, "once").ok()))
        return [*texts, str(feed(host, "include=text,tournaments"))]

    assert all("Zuckuss" in text for text in all_that_is_said()[:4])
    assert host.delete(erase, host.key).ok()["still_in"] == []

    assert not any("zuckuss" in text.lower() for text in all_that_is_said())
    report = tournament.get("/audit").ok()
    assert (report["findings"], report["standings"][0]["name"]) == ([], "Entrant 1")
    assert leaders(host) == [("Bo", 1, 0, 6)]
