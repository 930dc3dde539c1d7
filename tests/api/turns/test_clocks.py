import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime

import psycopg

from sabacc.play.command import Deal
from sabacc_api.db.database import Database
from sabacc_api.db.pulse import beat
from sabacc_api.games.service import Games, Intent
from sabacc_api.settings import Settings
from sabacc_api.startup import prepared
from tests.support.clients.client import Client, Game
from tests.support.clients.commands import output_of
from tests.support.clients.streams import Stream
from tests.support.servers.server import SECRET, Server, environment


def of_type(game, kind):
    return [event for event in game.events() if event["type"] == kind]


def instant(text):
    return datetime.fromisoformat(text).timestamp()


def time_outs(game):
    """Each of them by the clock, and not before its own turn's deadline."""
    found, deadline = [], None
    for event in game.events():
        deadline = event["data"].get("deadline", deadline)
        if event["type"] == "turn_timed_out":
            assert event["by"] == "clock"
            assert instant(event["at"]) >= instant(deadline)
            found.append(event)
    return found


def test_an_empty_table_times_out_once_a_turn_sits_out_and_stops(api, other_node):
    game = api.create(ruleset="celebration", turn_seconds=1, auto_deal=True)
    game.act(0, "deal").ok()
    with Stream(game, url=other_node.url) as stream:
        view = stream.view(lambda view: view["last_hand"] and not view["deadline"])

    assert [event["data"]["seat"] for event in time_outs(game)] == [1, 0, 1, 0]
    assert of_type(game, "seat_checked")  # a free check is not folded
    assert not of_type(game, "seat_folded")
    assert [seat["state"] for seat in view["seats"]] == ["sitting_out"] * 2
    assert (view["hand"], view["turn"]) == (1, None)
    assert game.get("/hands/1/audit").ok()["verdict"] == "verified"


def test_a_move_at_the_deadline_or_its_time_out_counts_never_both(api, other_api):
    def race(late_by):
        game = api.create(3, turn_seconds=1)
        view = game.act(0, "deal").ok()["game"]
        time.sleep(max(0, instant(view["deadline"]) + late_by - time.time()))
        move = Game(other_api, game.created).act(0, {"type": "call", "seen_seq": view["seq"]})
        game.act("host", "pause").ok()
        return move.status, [event["data"]["seat"] for event in time_outs(game)].count(0)

    with ThreadPoolExecutor(12) as pool:
        outcomes = set(pool.map(race, [n * 0.025 - 0.05 for n in range(12)]))

    assert outcomes <= {(200, 0), (409, 1)}


def test_a_pause_freezes_the_clock(api):
    game = api.create(3, turn_seconds=2)
    game.act(0, "deal").ok()
    paused = game.act("host", "pause").ok()

    assert paused["game"]["deadline"] is None
    assert game.get(f"/events?after={paused['game']['seq']}&wait=3").ok()["events"] == []
    assert game.act(paused["game"]["turn"], "call").problem == (409, "conflict")

    resumed = game.act("host", "resume").ok()
    left = instant(resumed["game"]["deadline"]) - instant(resumed["events"][0]["at"])
    assert round(left * 1000) == paused["events"][0]["data"]["frozen_ms"]
    with Stream(game) as stream:
        stream.view(lambda view: view["turn"] != paused["game"]["turn"])
    assert time_outs(game)


def test_auto_deal_waits_for_the_result_to_be_read(api):
    game = api.create(auto_deal=True)
    game.act(0, "deal").ok()
    ended = game.act(game.view()["turn"], "fold").ok()["events"][-1]

    with Stream(game) as stream:
        stream.view(lambda view: view["hand"] == 2)

    dealt = of_type(game, "hand_started")[1]
    assert dealt["by"] == "clock"
    assert instant(dealt["at"]) - instant(ended["at"]) >= 1.999


def test_after_an_outage_the_player_gets_a_fresh_turn_and_a_due_bot_acts_once(new_database):
    env = environment(new_database())
    with Server(env) as first, Client(first.url, first.key) as api:
        timed = api.create(3, turn_seconds=2)
        unhurried = api.create(3, turn_seconds=86400)
        far_off = unhurried.act(0, "deal").ok()["game"]["deadline"]
        with_bot = api.create([{"name": "North"}, {"bot": "hard"}])
        timed.act(0, "deal").ok()
        first.kill()
    deal_with_no_server(env, with_bot)
    time.sleep(2)

    with Server(env, workers=2) as second, Client(second.url, first.key) as api:
        timed, with_bot = Game(api, timed.created), Game(api, with_bot.created)
        with Stream(timed) as stream:
            stream.view(lambda view: view["turn"] != 0)
        with Stream(with_bot) as stream:
            stream.view(lambda view: view["turn"] != 1 or view["last_hand"])
        timed.act("host", "pause").ok()

        restarted, timed_out = of_type(timed, "clock_restarted"), time_outs(timed)
        assert instant(timed_out[0]["at"]) - instant(restarted[0]["at"]) >= 1.999
        assert [event["data"]["seat"] for event in timed_out].count(0) == 1
        assert Game(api, unhurried.created).view()["deadline"] == far_off
        plays = [e["command"]["type"] for e in with_bot.events() if e["by"] == 1 and "command" in e]
        assert len([play for play in plays if play != "protect"]) == 1
    assert "3 verified" in output_of("audit", "--all", env=env)


def deal_with_no_server(env, game):
    """Leaves a bot's turn in the log, as a server killed just after the deal would."""
    with prepared(Settings(env["SABACC_DATABASE_URL"], env["SABACC_SECRET"])) as parts:
        assert parts[Games].submit(game.id, lambda state: Intent(Deal(), 0)).state.turn == 1


def test_a_turn_that_ran_out_while_no_move_could_be_stored_starts_afresh(api, server):
    game = api.create(3, turn_seconds=3)
    view = game.act(0, "deal").ok()["game"]

    with no_room_for(server.env["SABACC_DATABASE_URL"], game.id):
        assert game.act(view["turn"], "call").problem == (503, "unavailable")
        time.sleep(max(0, instant(view["deadline"]) + 1 - time.time()))

    with Stream(game) as stream:
        restarted = stream.view(lambda later: later["seq"] > view["seq"])
        assert (restarted["turn"], stream.events[-1]["type"]) == (view["turn"], "clock_restarted")
        stream.view(lambda later: later["turn"] != view["turn"])
    assert time_outs(game)


@contextmanager
def no_room_for(url, game):
    """The game's appends fail as on a full disk, where rows can still be updated in place."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"""
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN RAISE disk_full; END $$;
            CREATE TRIGGER no_room BEFORE INSERT ON events
            FOR EACH ROW WHEN (NEW.game = '{game}') EXECUTE FUNCTION no_room()""")
        try:
            yield
        finally:
            connection.execute("DROP FUNCTION no_room CASCADE")


def test_workers_that_come_back_together_all_know_of_the_outage(new_database):
    url = new_database()
    with (
        prepared(Settings(url, SECRET)) as parts,
        psycopg.connect(url, autocommit=True) as first,
        ThreadPoolExecutor() as pool,
    ):
        first.execute("INSERT INTO pulse VALUES (true, now() - interval '1 min', '2020-01-01')")
        with first.transaction():
            [(back,)] = first.execute(
                "UPDATE pulse SET beat_at = now(), up_since = now() RETURNING up_since"
            )
            second = pool.submit(beat, parts[Database], parts[Database].clock)
            blocked = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))"
            while not (second.done() or first.execute(blocked).rowcount):
                time.sleep(0.01)

        assert second.result().since >= back
