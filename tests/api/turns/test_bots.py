import random

import gevent

from sabacc.commands.create import CreateGame, NewSeat
from sabacc.play.command import Deal
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.games.service import Games, Intent
from sabacc_api.log.keyring import Keyring
from sabacc_api.scheduling.background import Background
from sabacc_api.settings import Settings
from sabacc_api.startup import prepared
from sabacc_api.turns import bots
from sabacc_api.turns.bots import Bots
from tests.support.clients.client import Game
from tests.support.clients.streams import Stream
from tests.support.servers.server import SECRET
from tests.support.tables.sampling import each_family


def play_beside_bots(game, stream, hands, rng):
    """As seat 0, with a host who deals for the bots rather than wait."""
    view = stream.view()
    while view["status"] != "ended" and (view["last_hand"] or {}).get("hand", 0) < hands:
        if view["legal_actions"]:
            assert game.act(0, rng.choice(view["legal_actions"])).status in (200, 409)
        elif view["phase"] == "between_hands":
            if view["turn"] is None:
                return
            game.act("host", {"type": "deal", "seen_seq": view["seq"]})
        view = stream.view()


@each_family
def test_bots_play_auditable_hands_whichever_node_is_called(api, other_api, ruleset):
    game = api.create([{"name": "North"}, {"bot": "easy"}, {"bot": "hard"}], ruleset=ruleset)

    with Stream(game, 0) as stream:
        play_beside_bots(Game(other_api, game.created), stream, 2, random.Random(2))

    assert {1, 2} & {event["by"] for event in game.events() if "command" in event}
    game.act("host", "end_game")
    assert game.get("/hands/1/audit").ok()["verdict"] != "failed"


def test_a_table_of_bots_finishes_its_hand_and_deals_no_more(api):
    game = api.create([{"bot": "easy"}, {"bot": "hard"}], auto_deal=True, turn_seconds=1)
    dealt = game.act("host", "deal").ok()

    assert {event["by"] for event in dealt["events"]} == {"host"}  # no thinking in the request
    with Stream(game) as stream:
        view = stream.view(lambda view: view["last_hand"])
    assert (view["hand"], view["deadline"]) == (1, None)
    assert game.get("/hands/1/audit").ok()["verdict"] == "verified"


def test_a_game_with_joins_leaves_time_outs_and_bots_verifies(api, other_node):
    game = api.create([{"name": "North"}, {"bot": "hard"}], ruleset="celebration", turn_seconds=1)
    with Stream(game, 0, url=other_node.url) as stream:
        game.act(0, "deal").ok()
        code = game.post("/seats", {}).ok()["join_code"]
        game.tokens[2] = game.post("/seats", {"join_code": code}, None).ok()["seat_token"]
        game.post("/seats", {"bot": "easy"}).ok()
        stream.view(lambda view: view["hand"] == 2)
        game.act(2, "leave").ok()
        game.act("host", "end_game").ok()
        stream.view(lambda view: view["status"] == "ended")

    assert {"player_seated", "player_left", "turn_timed_out"} <= {e["type"] for e in stream.events}
    report = api.post("/v1/audits", game.get("/export", 0).raw, api.key).ok()
    assert report["verdict"] == "verified"


def test_a_bot_that_cannot_think_still_plays(new_database, monkeypatch, caplog):
    def broken(view, level, stream):
        raise LookupError(view.seats[1].cards)

    monkeypatch.setattr(bots, "choose", broken)
    with prepared(Settings(new_database(), SECRET)) as parts:
        play_next = Bots(parts[Games], parts[Keyring], parts[Background]).play_next
        host = parts[AppKeys].create("host")
        seats = NewSeat("North"), NewSeat(bot="hard")
        game = parts[Games].create(CreateGame(host, seats), None).game
        dealt = parts[Games].submit(game, lambda state: Intent(Deal(), 0))
        with gevent.Timeout(10):
            play_next()

        assert parts[Games].state(game).seq > dealt.state.seq
    assert [record.getMessage() for record in caplog.records] == ["Unexpected fault."]
