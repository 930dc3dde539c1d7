"""A client that knows only `legal_actions` plays every rule set, and the server is then killed."""

import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from sabacc.rulesets import RULESETS
from tests.support.clients.client import Game
from tests.support.clients.contract import CheckedClient
from tests.support.servers.server import Server, environment

PROSE = {"Accept": "text/plain"}


@dataclass
class Played:
    game: Game
    steps: list = field(default_factory=list)  # each seat that played, with the reply that it got
    histories: list = field(default_factory=list)


def history(game, hand):
    return game.get(f"/hands/{hand}", 0).ok(), game.get(f"/hands/{hand}", 0, PROSE).text


def play(api, ruleset, hands, rng):
    """At new tables, for as long as players go broke."""
    while hands:
        table = Played(api.create(3, ruleset=ruleset, reveal="after_hand"))
        view = table.game.play_hands(hands, rng, lambda *step, t=table: t.steps.append(step))
        table.histories = [history(table.game, n) for n in range(1, view["hand"] + 1)]
        hands -= view["hand"]
        yield table


def draw_until(game, done):
    view = game.view()
    while not done(view):
        own = view if view["you"] == view["turn"] else game.view(view["turn"])
        legal = {play["type"] for play in own["legal_actions"]}
        wanted = next(play for play in ("deal", "check", "draw", "stand") if play in legal)
        view = game.act(view["turn"], wanted).ok()["game"]
    return view


@pytest.fixture(scope="module")
def killed(new_database, sized):
    """What was seen before the kill. Its games now speak to the server that came after."""
    env, rng = environment(new_database()), random.Random(1)
    with Server(env) as first, CheckedClient(first.url, first.key) as api:
        tables = {name: list(play(api, name, sized(3, 100), rng)) for name in RULESETS}
        # The first shift refills the discards. The second roll brings none, and so ends the hand.
        options = {"max_hand_size": 76, "max_rounds": 2}
        dry = api.create(8, ruleset="hyperspace", options=options, script=[{"dice": [1, 1, 1, 2]}])
        draw_until(dry, lambda view: view["hand"] and view["piles"]["draw"]["count"] == 0)
        keyed = api.create()
        answer = keyed.act(0, "deal", "a key").ok()
        first.kill()
    with Server(env) as second, CheckedClient(second.url, first.key) as api:
        for game in (dry, keyed, *(table.game for some in tables.values() for table in some)):
            game.client = api
        yield {"tables": tables, "dry": dry, "keyed": (keyed, answer)}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_hand_reads_back(killed, ruleset, sized):
    tables = killed["tables"][ruleset]

    for table in tables:
        listed = table.game.get("/hands").ok()["hands"]
        assert [history(table.game, hand["hand"]) for hand in listed] == table.histories
        assert all(hand["finished"] for hand in listed)
    assert sum(len(table.histories) for table in tables) == sized(3, 100)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_step_replays_to_what_was_seen_live(killed, ruleset):
    for table in killed["tables"][ruleset]:
        hashes = {event["seq"]: event["hash"] for event in table.game.events()}
        for seat, reply in table.steps:
            live = reply["game"]
            assert table.game.get(f"?at={live['seq']}", seat).ok() == live
            assert hashes[live["seq"]] == reply["receipt"]["hash"]


def test_a_repeat_still_gets_the_first_answer(killed):
    game, answer = killed["keyed"]

    assert game.act(0, "deal", "a key").ok() == answer
    assert game.act(0, "sit_out", "a key").problem == (422, "key_reused")


def test_a_hand_whose_deck_ran_dry_goes_on_with_the_cards_of_its_seed(killed):
    game, deck = killed["dry"], RULESETS["hyperspace"].deck.codes
    dry_at, seat = game.view()["seq"], game.view()["turn"]
    assert game.act(seat, "draw").json["rule"] == "TBL-8"

    draw_until(game, lambda view: view["last_hand"])

    events = game.events()
    assert any(e["type"] == "pile_shuffled" and e["seq"] > dry_at for e in events)
    first_shown = next(event["seq"] for event in events if event["type"] == "cards_shown")
    for seq in (dry_at, first_shown):
        seats = game.get(f"?at={seq}&as=all").ok()["seats"]
        assert Counter(card for seat in seats for card in seat["cards"]) == Counter(deck)
    # Deciding each command again from the seed gives the cards that were recorded.
    assert game.get("/hands/1/audit").ok()["checks"]["rules"] == "passed"
