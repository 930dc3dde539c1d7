import random

import msgspec
import pytest

import sabacc
from tests.support.tables.known_hand import NEXT_CARD, NORTH, SOUTH, dealt, drawing, to_the_showdown
from tests.support.tables.sampling import each_family

FORBIDDEN, INVALID = (403, "forbidden"), (422, "invalid")


def stood(api, **settings):
    """A finished hand, and the step at which South stood instead of drawing."""
    game = drawing(api, **settings)
    at = game.view()["seq"]
    to_the_showdown(game)
    return game, at


def what_if(game, at, *plays, who="host", **more):
    plays = [{"type": play} if isinstance(play, str) else play for play in plays]
    return game.post("/hands/1/what-if", {"at": at, "plays": plays, **more}, who)


def test_what_if_draws_the_real_next_card_and_writes_nothing(api):
    game, at = stood(api, reveal="after_hand")
    events = game.events()

    asked = what_if(game, at, "draw", who=1).ok()

    assert [seat["cards"] for seat in asked["game"]["seats"]] == [NORTH, [*SOUTH, NEXT_CARD]]
    assert asked["history"] == [{"seq": at + 1, "text": "South draws the 4 of Sabres."}]
    assert game.events() == events


def test_what_if_can_be_played_on_from_its_own_legal_actions(api):
    game, at = stood(api)
    plays, view = [], what_if(game, at).ok()["game"]

    while view["turn"] is not None:
        assert view["you"] == view["turn"]
        plays.append(view["legal_actions"][0])
        view = what_if(game, at, *plays).ok()["game"]

    assert (view["last_hand"]["hand"], view["legal_actions"]) == (1, [])


def test_what_if_labels_its_legal_actions_on_request(api):
    game, at = stood(api)

    asked = game.post("/hands/1/what-if?include=text", {"at": at}).ok()

    legal = game.get(f"?at={at}&include=text", 1).ok()["legal_actions"]
    assert asked["game"]["legal_actions"] == legal
    assert what_if(game, at, legal[0]).ok()


def test_bots_finish_the_same_way_each_time_and_their_plays_can_be_posted_back(api):
    game, at = stood(api)

    finished = what_if(game, at, {"type": "trade", "card": "7"}, finish="hard").ok()

    assert finished["game"]["turn"] is None
    assert finished["plays"][0] == {"type": "trade", "card": "coins:7"}
    assert what_if(game, at, finished["plays"][0], finish="hard").ok() == finished
    assert what_if(game, at, *finished["plays"]).ok() == finished


def test_as_played_keeps_the_others_real_plays_around_the_one_that_is_changed(api):
    game, at = stood(api)
    real = what_if(game, at, finish="as_played").ok()

    changed = what_if(game, at, "draw", finish="as_played").ok()

    assert real["game"]["last_hand"] == game.view()["last_hand"]
    assert changed["plays"] == [{"type": "draw"}, *real["plays"][1:]]


def test_what_if_keeps_the_options_that_the_hand_was_dealt_with(api):
    game = dealt(api)
    at = game.view()["seq"]
    game.act("host", {"type": "change_options", "options": {"big_blind": 50}}).ok()
    game.act(1, "fold").ok()
    game.act("host", "deal").ok()

    view = what_if(game, at, {"type": "raise", "to": 20}).ok()["game"]

    assert (view["options"]["big_blind"], game.view()["options"]["big_blind"]) == (10, 50)


@each_family
def test_the_plays_in_the_seats_reviews_give_the_real_result(api, ruleset):
    game = api.create(3, ruleset=ruleset, reveal="after_hand")
    result = game.play_hands(1, random.Random(4))["last_hand"]
    reviews = [game.get("/hands/1/review", seat).ok() for seat in range(3)]
    decisions = sorted((d for one in reviews for d in one["decisions"]), key=lambda d: d["seq"])

    played = (decision["played"] for decision in decisions)
    asked = what_if(game, decisions[0]["seq"] - 1, *played, who="spectator").ok()

    assert asked["game"]["last_hand"] == result
    assert asked["history"][-1] in game.get("/hands/1", "spectator").ok()["history"]


@pytest.mark.parametrize(
    ("plays", "code", "field"),
    [
        (["call"], "illegal_action", "plays.0"),
        (["stand", {"type": "trade", "card": "coins:7"}], "illegal_action", "plays.1"),
        (["drew"], "invalid", "plays.0.type"),
        (["deal"], "invalid", "plays.0.type"),
        (["stand", "void_hand"], "invalid", "plays.1.type"),
        ([{"type": "trade"}], "invalid", "plays.0.card"),
        ([7], "invalid", "plays.0"),
        (["stand", "stand", "fold", "check"], "invalid", "plays.3"),
        (["stand"] * 1001, "invalid", "plays"),
    ],
)
def test_a_bad_play_is_refused_by_its_place_in_the_list(api, plays, code, field):
    game, at = stood(api)

    refused = what_if(game, at, *plays)

    assert (refused.problem, refused.json["field"]) == ((422, code), field)
    assert ("legal_actions" in refused.json) == (code == "illegal_action")


def test_a_bad_step_is_refused_with_a_good_one(api):
    game, _ = stood(api)
    hand = game.get("/hands/1").ok()
    first_turn = next(e["seq"] for e in hand["events"] if e["type"] == "turn_started")

    for at in (1, hand["first_seq"], hand["last_seq"], hand["last_seq"] + 1):
        refused = what_if(game, at)
        assert (refused.problem, refused.json["field"]) == (INVALID, "at")
    assert f"nearest such step is {first_turn}." in what_if(game, hand["first_seq"]).json["detail"]


def test_what_if_needs_a_finished_hand_that_is_revealed(api):
    game = dealt(api, reveal="referee")
    at = game.view()["seq"]

    assert what_if(game, at).problem == (409, "conflict")
    assert what_if(game, at, "drew").problem == INVALID
    assert game.post("/hands/2/what-if", {"at": at}).problem == (404, "not_found")
    game.act(1, "fold").ok()
    assert {what_if(game, at, who=who).problem for who in (0, 1, "spectator")} == {FORBIDDEN}
    game.act("host", {"type": "disclose", "hand": 1}).ok()
    assert what_if(game, at, who=0).ok() == what_if(game, at).ok()


def test_a_kessel_rival_holds_only_the_tokens_that_it_played(api):
    game = api.create(ruleset="kessel", reveal="after_hand", options={"starting_chips": 20})
    picks = [["refund", "immunity", "markdown"], ["free-draw", "major-fraud", "embezzlement"]]
    for seat, tokens in enumerate(picks):
        for token in tokens:
            game.act(seat, {"type": "pick_token", "token": token}).ok()
    at = game.act("host", "deal").ok()["game"]["seq"]
    played = game.act(1, {"type": "play_token", "token": "free-draw"}).ok()["events"][0]["seq"]
    game.act("host", "void_hand").ok()
    dispute = {"hand": 1, "seq": played, "reason": "Why?"}

    view = what_if(game, at, who=0).ok()["game"]
    held, never_held = (
        what_if(game, at, {"type": "play_token", "token": token}, who=0).text.replace(token, "")
        for token in ("major-fraud", "cook-the-books")
    )
    replies = [
        what_if(game, at, finish="hard", who=0),
        game.get("/hands/1/review?as=1", 0),
        game.get(f"/odds?at={at}&as=1", 0),
        game.post("/disputes", dispute, 0),
    ]

    assert [seat["details"]["tokens"] for seat in view["seats"]] == [picks[0], ["free-draw"]]
    assert held == never_held
    for reply in replies:
        assert reply.ok()
        assert not any(word in reply.text.lower() for word in ("fraud", "embezzle"))


def test_the_odds_at_a_step_are_those_that_the_seat_had_then(api):
    game = drawing(api, reveal="referee")
    at, then = game.view()["seq"], game.get("/odds", 1).ok()
    game.act(1, "draw").ok()

    assert game.get(f"/odds?at={at}", 1).ok() == then != game.get("/odds", 1).ok()
    assert {game.get(f"/odds?at={at}&as=1", who).problem for who in (0, "host")} == {FORBIDDEN}
    game.act("host", "void_hand").ok()
    assert game.get(f"/odds?at={at}&as=1").ok() == then
    assert game.get(f"/odds?at={at}&as=1", 0).problem == FORBIDDEN
    assert game.get("/odds?at=1&as=1").problem == (409, "conflict")
    assert {game.get(f"/odds?{q}", 1).problem for q in ("at=999", "as=all", "as=5")} == {INVALID}


def test_a_review_gives_each_decision_with_its_odds_and_price(api):
    game = dealt(api, reveal="referee")
    odds, legal = game.get("/odds", 1).ok(), game.view(1)["legal_actions"]
    seq = game.act(1, "call").ok()["events"][0]["seq"]
    to_the_showdown(game)

    review = game.get("/hands/1/review", 1).ok()

    first, second, *_ = review["decisions"]
    assert (first["seq"], first["played"], first["odds"]) == (seq, {"type": "call"}, odds)
    assert first["price"] == {"to_call": 5, "pot": 15, "break_even": 0.25}
    assert first["suggested"]["type"] in [action["type"] for action in legal]
    assert (second["phase"], second["text"], second["price"]) == ("drawing", "South stands.", None)
    assert game.get("/hands/1/review?as=1").ok() == review
    page = game.get("/hands/1/review?limit=1", 1).ok()
    rest = game.get(f"/hands/1/review?after={page['next']}", 1).ok()
    assert (page["decisions"] + rest["decisions"], rest["next"]) == (review["decisions"], None)


def test_a_review_weighs_each_decision_as_the_library_does(api):
    game, _ = stood(api)

    review = game.get("/hands/1/review", 1).ok()

    from_export = sabacc.review(game.get("/export", 1).raw, 1, 1)
    assert review == msgspec.json.decode(msgspec.json.encode(from_export))
    for decision in review["decisions"]:
        assert 0 < decision["win_chance"] < 1
        assert decision["played"] in [choice["play"] for choice in decision["choices"]]
    assert "estimates" in review["assumptions"]


def test_the_library_takes_the_servers_own_json(api):
    game = drawing(api)
    view = game.get("?include=text", 1)

    assert 0 < sabacc.win_chance(view.raw) == sabacc.win_chance(view.json) < 1
    assert msgspec.to_builtins(sabacc.odds(view.json)) == game.get("/odds", 1).ok()
    assert game.act(1, sabacc.bot_play(view.json)).ok()


def test_a_short_stack_is_priced_on_what_it_can_win(api):
    game = dealt(api, seats=[{"stack": 30}, {"stack": 500}])
    game.act(1, {"type": "raise", "to": 200}).ok()
    game.act(0, "fold").ok()

    [decision] = game.get("/hands/1/review", 0).ok()["decisions"]

    own = game.get(f"?at={decision['seq'] - 1}", 0).ok()["seats"][0]
    assert decision["price"]["to_call"] == own["stack"]
    assert decision["price"]["pot"] == 2 * own["stake"] + own["stack"]


def test_a_review_of_another_seat_needs_the_hand_revealed(api):
    game, _ = stood(api, reveal="referee")

    assert {game.get("/hands/1/review?as=1", w).problem for w in (0, "spectator")} == {FORBIDDEN}
    assert {game.get(f"/hands/1/review{q}").problem for q in ("", "?as=5", "?as=all")} == {INVALID}
    assert game.get("/hands/2/review", 0).problem == (404, "not_found")
