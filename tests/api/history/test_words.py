"""`include=text`, labels, and a table as text."""

import random

import pytest

from tests.support.clients.streams import Stream
from tests.support.tables.sampling import each_family

TEXT = {"Accept": "text/plain"}
SEATS = [{"name": "North"}, {"name": "South"}]
SCRIPT = [{"cards": ["coins:7", "flasks:9", "star", "staves:12"]}]


def act(game, who, action, key=None):
    return game.post("/actions?include=text", action, who, key)


def told(game, who, query=""):
    return game.get(f"/events?include=text{query}", who).ok()["history"]


def texts(history):
    return [line["text"] for line in history]


def labels(view):
    return [action["label"] for action in view["legal_actions"]]


@pytest.fixture
def game(api):
    game = api.create(SEATS, script=SCRIPT, reveal="referee")
    game.act(0, "deal").ok()
    return game


@each_family
def test_a_game_is_played_by_its_labels_and_told_alike_wherever_it_is_read(api, ruleset):
    game, rng = api.create(SEATS, ruleset=ruleset, reveal="referee"), random.Random(ruleset)
    view, replies = game.view(), []
    while not view["last_hand"]:
        seat = view["turn"]
        view = game.get("?include=text", seat).ok()
        assert labels(view)[0] in game.get("", seat, TEXT).text
        reply = act(game, seat, rng.choice(view["legal_actions"])).ok()
        replies.append((seat, reply))
        view = reply["game"]

    whole = [told(game, seat) for seat in range(2)]
    for seat, reply in replies:
        first, last = reply["events"][0]["seq"], reply["events"][-1]["seq"]
        assert reply["history"] == whole[seat][first - 1 : last]
    hand = game.get("/hands/1", 0).ok()
    assert [line for line in whole[0] if line in hand["history"]] == hand["history"]
    assert game.get("?include=text", 0).ok()["history"] == whole[0][hand["first_seq"] - 1 :]
    for after in rng.sample(range(view["seq"]), 3):
        assert told(game, 1, f"&after={after}&limit=3") == whole[1][after : after + 3]


def test_words_are_only_added_and_only_when_asked_for(game):
    plain, worded = game.view(1), game.get("?include=text", 1).ok()
    page = game.get("/events?include=text", 1).ok()

    assert labels(worded)[:3] == ["Fold", "Call 5", "Raise to 20"]
    del worded["history"], page["history"]
    for action in worded["legal_actions"]:
        del action["label"]
    assert worded == plain
    assert page == game.get("/events", 1).ok()
    reply = game.act(1, {"type": "call", "label": "Anything"}).ok()
    assert list(reply) == ["game", "events", "receipt"]
    assert reply["events"][0]["command"] == {"type": "call"}


def test_events_between_hands_are_told(game):
    after = game.act(1, "fold").ok()["game"]["seq"]
    game.act("host", {"type": "add_chips", "seat": 0, "chips": 50}).ok()
    game.act(1, "leave").ok()
    game.act("host", "end_game").ok()

    assert texts(told(game, "spectator", f"&after={after - 1}")) == [
        "It is South's turn to deal.",
        "North brings 50 to the table.",
        "South is leaving.",
        "South leaves, and 990 goes off the table.",
        "No hand can be dealt for now.",
        "The host ends the game.",
        "North takes 10 from the sabacc pot (TBL-11).",
        "The game ends after 1 hand.",
    ]
    assert told(game, 0, "&after=1000") == []


def test_a_repeated_action_is_told_again_and_a_refusal_has_labels(game):
    refused = act(game, 1, {"type": "check"})
    first = act(game, 1, {"type": "protect", "card": "star"}, "once").ok()
    game.act(1, "fold").ok()

    assert labels(refused.json)[:2] == ["Fold", "Call 5"]
    assert texts(first["history"]) == ["South puts the Star in the interference field."]
    assert labels(first["game"]) == ["Fold", "Call 5", "Raise to 20"]
    assert act(game, 1, {"type": "protect", "card": "star"}, "once").ok() == first


def test_a_stream_tells_each_event_before_it_comes_and_labels_its_views(game):
    with Stream(game, 0, "?include=text&after=5") as stream:
        heard = []
        for message in stream:
            if message.kind == "history":
                heard += message.data
            elif message.kind == "message":
                assert message.id in [line["seq"] for line in heard]
            elif message.kind == "view" and message.data["turn"] == 1:
                game.act(1, "call").ok()
            elif message.kind == "view":
                break

    assert heard == told(game, 0, "&after=5")
    assert texts(heard)[-2:] == ["South calls 5.", "It is North's turn."]
    assert labels(message.data)[:2] == ["Fold", "Check"]


def test_an_earlier_view_has_the_words_of_its_step_and_viewpoint(game):
    then = game.get("?include=text", 1).ok()
    table = game.get("", 1, TEXT)
    game.act(1, "fold").ok()
    step = f"?at={then['seq']}&as=1"

    assert table.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert game.get(f"{step}&include=text").ok() == then
    assert game.get(step, "host", TEXT).text == table.text
    assert game.get(step, 0, TEXT).problem == (403, "forbidden")


def test_nobody_is_told_a_card_or_token_that_is_not_theirs(api, game):
    kessel = api.create(SEATS, ruleset="kessel")
    kessel.act(0, {"type": "pick_token", "token": "markdown"}).ok()
    act(game, 1, {"type": "protect", "card": "star"}).ok()

    def all_words(game, who):
        paths = ("?include=text", "/events?include=text", "/events?include=text&after=7")
        return "".join(game.get(path, who).text for path in paths) + game.get("", who, TEXT).text

    assert "Star" in all_words(game, 1)
    assert "Markdown" in all_words(kessel, 0)
    for who in ("host", "spectator"):
        assert "Star" not in all_words(game, who) + all_words(game, 0)
        assert "Markdown" not in all_words(kessel, who) + all_words(kessel, 1)
        assert "Pick " not in kessel.get("?as=0", who, TEXT).text


def test_a_token_for_one_hand_is_told_that_hand_and_no_later_one(game):
    game.act(1, "fold").ok()
    share = game.post("/hands/1/shares", {}, 1).ok()["token"]
    then = game.get("?include=text", 1).ok()
    game.act(1, "deal").ok()

    assert game.get("?include=text", share).ok()["history"] == then["history"]
    assert game.get("", share, TEXT).text.startswith("Standard Sabacc, after hand 1")
    assert game.get(f"?include=text&at={then['seq'] + 1}", share).problem == (403, "forbidden")
    assert game.get("/events?include=text", share).problem == (403, "forbidden")


def test_bad_words_are_refused_and_other_parameters_of_an_action_still_ignored(game):
    assert game.get("?include=html").json["detail"] == "include: Must be one of text."
    assert game.post("/actions?include=html", {"type": "call"}, 1).json["field"] == "include"
    assert game.act(1, {"type": "call", "label": 7}).json["field"] == "label"
    assert game.post("/actions?trace=1&trace=2", {"type": "call"}, 1).status == 200
