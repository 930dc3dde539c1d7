"""`sabacc audit --all` finds a feed item that does not match the log, and `rebuild` mends it."""

from uuid import uuid4

import pytest

from sabacc_api.feed import mending
from sabacc_api.feed.service import Feed, Wanted
from tests.support.clients.commands import command, output_of
from tests.support.crowds.club import Club, tables_of
from tests.support.servers.embedded import sql
from tests.support.servers.server import environment


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(mending, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(mending, "_FIRST", mending._FIRST.limit(2))
    monkeypatch.setattr(mending, "_AFTER", mending._AFTER.limit(2))


def played(local_node):
    game = local_node.create()
    local_node.play_hand(game)
    local_node.parts[Feed].catch_up()
    return game


def change_last_item(local_url, game, change):
    last = f"SELECT max(position) FROM feed_items WHERE game = '{game}'"
    sql(local_url, f"UPDATE feed_items SET {change} WHERE game = '{game}' AND position = ({last})")


def failures(local_url):
    audit = command("audit", "--all", env=environment(local_url))
    assert audit.exit_code == 1
    return [line for line in audit.stdout.splitlines() if "Run `sabacc rebuild`" in line]


def test_each_wrong_column_is_found_and_mended(local_node, local_url):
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
    played(local_node)
    harmed = {played(local_node): change for change in changes}
    tournament = local_node.start_tournament().id
    harmed[tournament] = "outcome = jsonb_set(outcome::jsonb, '{2}', '7')::text"
    local_node.parts[Feed].catch_up()
    right = tables_of(local_url)["feed_items"]
    for game, change in harmed.items():
        change_last_item(local_url, game, change)

    found = failures(local_url)

    assert {line.split()[1] for line in found} == set(harmed)
    assert all("Its rows in feed_items do not match" in line for line in found)
    output_of("rebuild", env=environment(local_url))
    assert tables_of(local_url)["feed_items"] == right


def test_an_item_of_no_command_in_the_hosts_games_is_found_and_dropped(local_node, local_url):
    def items():
        return local_node.parts[Feed].page(local_node.host.scope, None, 1000, Wanted()).items

    another_hosts = played(Club(local_node.parts, "another"))
    harmed = {
        played(local_node): "first_seq = 999, outcome = '[]'",
        played(local_node): f"game = '{another_hosts}'",
        played(local_node): f"game = '{uuid4()}'",
    }
    before = items()
    dropped = {item.game: item for item in before if item.game in harmed}.values()
    for game, change in harmed.items():
        change_last_item(local_url, game, change)

    found = failures(local_url)

    assert len(found) == 3
    assert all("feed_items" in line for line in found)
    output_of("rebuild", env=environment(local_url))
    output_of("audit", "--all", env=environment(local_url))
    assert items() == [item for item in before if item not in dropped]
