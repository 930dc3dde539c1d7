"""Whatever is stored can be read, exported and audited, by a worker of bounded size."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from sabacc.audit import read_export
from sabacc.commands.create import CreateGame, NewSeat
from sabacc.commands.host import VoidHand
from sabacc.commands.seats import RemovePlayer, SitOut
from sabacc.model.canonical import canonical
from sabacc.model.chance import Script
from sabacc.model.table import OpenDispute
from sabacc.play.command import Deal
from sabacc_api.access.tokens import Caller
from sabacc_api.games.command_limits import MOST_OPEN_DISPUTES, MOST_PLAYERS
from sabacc_api.games.service import Games
from sabacc_api.history.reading import LARGEST_PAGE, Readers
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.log.state_cache import CACHED_STREAMS
from sabacc_api.pool_jobs import UPLOADED_EVENT
from sabacc_api.recovery.inspection import inspect_game
from sabacc_api.scheduling import pacing
from sabacc_api.settings import Settings
from tests.benchmarks.rig import megabytes
from tests.support.clients.client import Client
from tests.support.clients.streams import Stream
from tests.support.crowds import large_games
from tests.support.crowds.club import club
from tests.support.records.exports import exported
from tests.support.servers.server import Server, environment
from tests.support.tables.table import Table

WIDEST = "🃏"
MOST_METADATA = {f"{key:02}" + WIDEST * 62: WIDEST * 500 for key in range(20)}


@pytest.fixture(scope="module")
def host(new_database):
    with club(new_database()) as made:
        yield made


@pytest.fixture(scope="module")
def node(host):
    with Server(environment(host.parts[Settings].database_url)) as running:
        yield running


@pytest.fixture
def api(host, node):
    with Client(node.url, host.key) as client:
        yield client


def faults_found(host, game):
    """By `sabacc audit --all`, and by the server in each hand and in its own export of it."""
    [stored] = (stored for stored in host.parts[EventLog].games() if stored.game == game.id)
    _, faults = inspect_game(host.parts[EventLog], stored, host.parts[SigningKeys].public(), int)
    for hand in {1, game.view()["hand"]}:
        export = game.get(f"/export?hand={hand}").raw
        faults += game.get(f"/hands/{hand}/audit").ok()["findings"]
        faults += game.client.post("/v1/audits", export, game.client.key).ok()["findings"]
    return faults


def test_a_hand_stored_past_the_limit_on_repeats_reads_and_audits(host, api, sized):
    times = sized(600, 5000)
    game = large_games.over_http(host, large_games.stirred(host, times), api)

    with ThreadPoolExecutor(8) as threads:
        hands = list(threads.map(lambda _: game.get("/hands/1", 0).ok(), range(8)))
    with Stream(game, 0) as stream:
        view = stream.view()

    events = game.events(0)
    assert [event["type"] for event in events].count("entropy_added") == times
    for hand in hands:
        assert hand["events"] == events[hand["first_seq"] - 1 :]
    assert stream.events == events
    assert game.get(f"?at={view['seq']}", 0).ok() == view
    assert faults_found(host, game) == []


@pytest.mark.parametrize("rulings", [35, pytest.param(270, marks=pytest.mark.thorough)])
def test_a_hand_stored_with_more_transfers_than_may_now_wait_audits(host, api, rulings):
    game = large_games.over_http(host, large_games.ruled(host, rulings), api)

    disputes = game.get("/disputes?limit=100").ok()["disputes"]

    assert [dispute["id"] for dispute in disputes] == list(range(1, min(rulings, 100) + 1))
    assert faults_found(host, game) == []


def test_the_longest_script_is_listed_paged_and_audited_in_little_memory(host, api, node, sized):
    hands = sized(3, 200)
    game = large_games.over_http(host, large_games.scripted(host, hands), api)
    game.act("host", "end_game").ok()
    before = max(megabytes(node, "VmHWM"))

    listed = game.get("/hands?limit=1000").ok()["hands"]

    assert [hand["hand"] for hand in listed] == list(range(1, hands + 1))
    # That is room to decode the first deal, however many follow it.
    assert max(megabytes(node, "VmHWM")) < before + 50
    page = game.get("/events?limit=1000")
    assert len(page.raw) < LARGEST_PAGE + UPLOADED_EVENT.length
    assert page.json["next"] == len(page.json["events"]) < game.view()["seq"]
    assert [event["seq"] for event in game.events()] == list(range(1, game.view()["seq"] + 1))
    assert faults_found(host, game) == []
    assert max(megabytes(node, "VmHWM")) < 250


def test_commands_that_read_an_old_deal_of_a_script_queue_as_heavy_work(host, monkeypatch):
    parts, places = host.parts, []
    game = host.create("scripted", seats=(NewSeat(),) * 3, script=(Script(),) * 3, turn_seconds=600)
    for command in (Deal(), VoidHand()):
        dealer = host.send(game, command).turn
    table = host.send(game, RemovePlayer((dealer + 1) % 3)).table
    seat = Caller(table.seats[dealer].player, game)
    decode = parts[EventLog].codec.to_entry

    def noting_the_place(body):
        if '"type":"hand_started"' in body or '"type":"game_created"' in body:
            places.append(pacing._has_place.get())
        return decode(body)

    monkeypatch.setattr(parts[EventLog].codec, "to_entry", noting_the_place)
    for command in (
        lambda: host.create("scripted"),
        lambda: parts[Games].play(game, seat, SitOut(), None),
        lambda: parts[Readers].of(game, Caller(f"p{(dealer + 1) % 3 + 1}", game)),
    ):
        places.clear()
        command()
        assert set(places) == {True}


def test_the_cache_of_games_counts_their_scripts(host):
    games = [host.create(script=(Script(),) * 200) for _ in range(CACHED_STREAMS // 100 + 1)]

    assert host.parts[Games].last_seen(games[0]) is None
    assert len(host.parts[Games].state(games[0]).scripts) == 200


def test_the_largest_deal_that_the_limits_allow_fits_an_upload():
    seats = (NewSeat(WIDEST * 64, 10**11),) * 8
    create = CreateGame("host", seats, script=large_games.longest_script(), metadata=MOST_METADATA)
    table = Table(**json.loads(canonical(create)))
    players = [f"p{MOST_PLAYERS}"] * (MOST_PLAYERS + MOST_OPEN_DISPUTES)
    table.state = table.state.with_table(
        token_versions={f"p{number}": 10**6 for number in range(MOST_PLAYERS)},
        open_disputes=tuple(OpenDispute(10**7, 10**6, player) for player in players),
    )

    table.send("host", {"type": "deal"})

    assert max(len(canonical(entry)) for entry in table.entries) < UPLOADED_EVENT.length
    assert len(read_export(exported(table), UPLOADED_EVENT).events) == len(table.entries)


def test_a_game_at_the_limit_of_every_text_audits(host, api):
    game = api.create([{"name": WIDEST * 64}] * 8, metadata=MOST_METADATA, reveal="after_hand")
    for seat in range(8):
        game.act(seat, {"type": "entropy", "value": WIDEST * 256}).ok()
    game.play_hands(1, random.Random(0))
    game.post("/disputes", {"hand": 1, "reason": WIDEST * 2000}).ok()
    game.post("/disputes/1/ruling", {"outcome": "dismissed", "note": WIDEST * 2000}).ok()
    game.play_hands(1, random.Random(0))

    assert faults_found(host, game) == []
    assert game.post("/disputes", {"hand": 1, "reason": "x" * 2001}).status == 422
    assert game.act(0, {"type": "entropy", "value": "x" * 257}).status == 422


def test_a_list_of_games_is_whole_across_reads_and_short_pages(host, api):
    metadata = {**{str(key): WIDEST * 500 for key in range(19)}, "list": "long"}
    made = {host.create(metadata=metadata) for _ in range(140)}

    first = api.get("/v1/games?limit=1000&metadata.list=long", api.key).ok()
    rest = api.get(f"/v1/games?limit=1000&metadata.list=long&after={first['next']}", api.key).ok()

    assert sorted(game["id"] for game in first["games"] + rest["games"]) == sorted(made)
    assert rest["next"] is None


@pytest.mark.thorough
def test_a_game_of_a_thousand_hands_pages_exports_and_audits(host, api):
    made = host.create(seats=(NewSeat(stack=10**9),) * 4, reveal="after_hand")
    for _ in range(1001):
        host.send(made, Deal())
        host.send(made, VoidHand())
    game = large_games.over_http(host, made, api)

    page = game.get("/hands?limit=1000").ok()

    assert ([hand["hand"] for hand in page["hands"]], page["next"]) == ([*range(1, 1001)], 1000)
    assert api.post("/v1/audits", game.get("/export").raw, api.key).ok()["verdict"] == "verified"
    assert faults_found(host, game) == []
