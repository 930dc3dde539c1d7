import time
from datetime import datetime, timedelta, timezone
from urllib.parse import quote

import pytest


def listed(host, query=""):
    return [game["id"] for game in host.get(f"/v1/games?{query}", host.key).ok()["games"]]


def in_order(host, *settings):
    games = []
    for chosen in settings:
        games.append(host.create(**chosen))
        time.sleep(0.002)  # times are in milliseconds
    return games


def test_a_host_lists_its_own_games_newest_first(new_host):
    host, other = new_host(), new_host()
    first, second = in_order(host, {"metadata": {"room": "a"}}, {"ruleset": "mobile"})
    first.act(0, "deal").ok()

    page = host.get("/v1/games", host.key).ok()

    assert ([game["id"] for game in page["games"]], page["next"]) == ([second.id, first.id], None)
    assert (
        page["games"][1].items()
        >= {
            "id": first.id,
            "ruleset": "standard",
            "status": "active",
            "created_at": first.events()[0]["at"],
            "metadata": {"room": "a"},
            "hand": 1,
        }.items()
    )
    assert listed(other) == []


def test_pages_miss_and_repeat_nothing_while_games_are_added(new_host):
    host = new_host()
    games, seen, query = in_order(host, *[{}] * 5), [], "limit=2"

    while query:
        page = host.get(f"/v1/games?{query}", host.key).ok()
        seen.append([game["id"] for game in page["games"]])
        query = page["next"] and f"limit=2&after={page['next']}"
        host.create()

    ids = [game.id for game in reversed(games)]
    assert seen == [ids[:2], ids[2:4], ids[4:]]


def test_games_are_found_by_status_rule_set_and_metadata(new_host):
    host = new_host()
    ended, paused, active = in_order(
        host,
        {"metadata": {"room": "a", "club": "é & '%"}},
        {"metadata": {"room": "a"}, "ruleset": "kessel"},
        {"metadata": {"room": "b"}},
    )
    ended.act("host", "end_game").ok()
    paused.act("host", "pause").ok()
    club = quote("é & '%")

    assert listed(host, "status=ended") == [ended.id]
    assert listed(host, "status=Paused") == listed(host, "ruleset=KESSEL") == [paused.id]
    assert listed(host, "status=active") == listed(host, "metadata[room]=b") == [active.id]
    assert listed(host, "metadata.room=a") == [paused.id, ended.id]
    assert listed(host, f"metadata.room=a&metadata.club={club}") == [ended.id]
    assert listed(host, "metadata.room=a&status=active") == []


def test_games_are_found_by_date(new_host):
    host = new_host()
    first, second = in_order(host, {}, {})
    at = second.events()[0]["at"]
    east = datetime.fromisoformat(at).astimezone(timezone(timedelta(hours=2)))

    assert listed(host, f"created_after={at}") == [second.id]
    assert listed(host, f"created_before={at}") == [first.id]
    assert listed(host, f"created_before={east.isoformat()}") == [first.id]  # with a bare +
    assert listed(host, "created_after=2000-01-01") == [second.id, first.id]
    assert listed(host, "created_before=2000-01-01") == []


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("status=over", "status"),
        ("stauts=ended", "stauts"),
        ("status=ended&status=active", "status"),
        ("ruleset=poker", "ruleset"),
        ("created_after=yesterday", "created_after"),
        ("created_after=0001-01-01T00:00:00%2B23:00", "created_after"),
        ("metadata=42", "metadata"),
        ("metadata.room=%00", "metadata.room"),
        ("after=3", "after"),
    ],
)
def test_a_bad_filter_is_refused(api, query, field):
    reply = api.get(f"/v1/games?{query}", api.key)

    assert (*reply.problem, reply.json["field"]) == (422, "invalid", field)


def test_another_hosts_game_is_no_place_to_go_on_from(api, new_host):
    theirs = new_host().create()

    assert api.get(f"/v1/games?after={theirs.id}", api.key).problem == (422, "invalid")
