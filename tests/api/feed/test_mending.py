"""`sabacc audit --all` finds a feed item that does not match the log, and `rebuild` mends it."""

from uuid import uuid4

import pytest

from sabacc_api.feed import mending
from sabacc_api.feed.service import Feed, Wanted
from tests.support.clients.commands import command, output_of
from tests.support.crowds.club import Club, club, tables_of
from tests.support.servers.embedded import sql
from tests.support.servers.server import environment


@pytest.fixture(scope="module")
def url(new_database):
    return new_database()


@pytest.fixture(scope="module")
def members(url):
    with club(url) as members:
        yield members


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(mending, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(mending, "_FIRST", mending._FIRST.limit(2))
    monkeypatch.setattr(mending, "_AFTER", mending._AFTER.limit(2))


def played(members):
    game = members.create()
    members.play_hand(game)
    members.parts[Feed].catch_up()
    return game


def change_last_item(url, game, change):
    last = f"SELECT max(position) FROM feed_items WHERE game = '{game}'"
    sql(url, f"UPDATE feed_items SET {change} WHERE game = '{game}' AND position = ({last})")


def failures(url):
    audit = command("audit", "--all", env=environment(url))
    assert audit.exit_code == 1
    return [line for line in audit.stdout.splitlines() if "Run `sabacc rebuild`" in line]


def test_each_wrong_column_is_found_and_mended(members, url):
    changes = [
        "outcome = jsonb_set(outcome::jsonb, '{1}', '\"ended\"')::text",
        "outcome = jsonb_set(outcome::jsonb, '{0}', '999')::text",
        "events = 'game_ended'",
        "events = ''",
        "on_turn = 'p9'",
        "at = at + interval '1 second'",
        "first_seq = 1",
        "first_seq = 999",
    ]
    played(members)
    harmed = {played(members): change for change in changes}
    harmed[members.start_tournament().id] = "outcome = jsonb_set(outcome::jsonb, '{2}', '7')::text"
    members.parts[Feed].catch_up()
    right = tables_of(url)["feed_items"]
    for game, change in harmed.items():
        change_last_item(url, game, change)

    found = failures(url)

    assert {line.split()[1] for line in found} == set(harmed)
    assert all("Its rows in feed_items do not match" in line for line in found)
    output_of("rebuild", env=environment(url))
    assert tables_of(url)["feed_items"] == right


def test_an_item_of_no_command_in_the_hosts_games_is_found_and_dropped(members, url):
    def items():
        return members.parts[Feed].page(members.host.scope, None, 1000, Wanted()).items

    another_hosts = played(Club(members.parts, "another"))
    harmed = {
        played(members): "first_seq = 999, outcome = '[]'",
        played(members): f"game = '{another_hosts}'",
        played(members): f"game = '{uuid4()}'",
    }
    before = items()
    dropped = {item.game: item for item in before if item.game in harmed}.values()
    for game, change in harmed.items():
        change_last_item(url, game, change)

    found = failures(url)

    assert len(found) == 3
    assert all("feed_items" in line for line in found)
    output_of("rebuild", env=environment(url))
    output_of("audit", "--all", env=environment(url))
    assert items() == [item for item in before if item not in dropped]
