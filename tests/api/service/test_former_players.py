import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from sabacc.audit import audit_export, read_export, read_keys
from tests.support.contract import specification
from tests.support.known_hand import dealt, open_secrets
from tests.support.streams import Stream

FORBIDDEN = (403, "forbidden")


def play(game, hands):
    for _ in range(hands):
        view = game.act("host", "deal").ok()["game"]
        while view["phase"] != "between_hands":
            view = game.act(view["turn"], "fold").ok()["game"]


def visited(api, before=1, during=2, after=2, **settings):
    """A game in which p3, whose token is `tokens[2]`, stayed for some of the hands."""
    game = api.create([{}, {}, {"open": True}], **settings)
    play(game, before)
    joined = game.post("/seats", {"join_code": game.created["join_codes"][2]}, None).ok()
    game.tokens[2] = joined["seat_token"]
    play(game, during)
    game.act("host", {"type": "remove_player", "seat": 2}).ok()
    play(game, after)
    return game


def cut(game, player="p3"):
    return game.post("/tokens", {"player": player})


def dispute(game, hand, who=2, key=None):
    return game.post("/disputes", {"hand": hand, "reason": "Why?"}, who, key)


def listed(game, query=""):
    page = game.get(f"/hands{query}", 2).ok()
    return [hand["hand"] for hand in page["hands"]], page["next"]


@pytest.mark.parametrize(
    ("before", "during", "after"), [(0, 1, 0), (0, 2, 1), (3, 1, 0), (0, 0, 0), (1, 0, 1)]
)
def test_the_stay_is_the_hands_dealt_while_the_player_had_a_seat(api, before, during, after):
    game = visited(api, before, during, after)
    stay = list(range(before + 1, before + during + 1))

    cut(game).ok()
    play(game, 1)

    assert listed(game) == (stay, None)
    for hand in range(1, before + during + after + 3):
        assert game.get(f"/hands/{hand}", 2).status == (200 if hand in stay else 403)
    assert game.get("?at=1", 2).problem == FORBIDDEN


def test_a_cut_token_reads_its_hands_as_before_and_no_other(api):
    game = visited(api, reveal="after_hand")
    seqs = {hand["hand"]: hand for hand in game.get("/hands").ok()["hands"]}

    def read(hand):
        paths = [f"/hands/{hand}", f"/hands/{hand}?as=all", f"/hands/{hand}/audit"]
        paths += [f"?at={seqs[hand][end]}" for end in ("first_seq", "last_seq")]
        return [game.get(path, 2) for path in (*paths, f"/export?hand={hand}")]

    before, events = read(2), game.events()
    reply = cut(game).ok()

    assert (reply["events"], reply["token"], reply["join_code"]) == ([], None, None)
    assert (game.events(), reply["receipt"]["hash"]) == (events, events[-1]["hash"])
    assert [r.ok() for r in read(2)[:-1]] == [r.ok() for r in before[:-1]]
    assert {reply.status for reply in read(3)} == {200}
    assert {reply.problem for hand in (1, 4, 5) for reply in read(hand)} == {FORBIDDEN}
    assert (listed(game, "?limit=1"), listed(game, "?after=2&limit=1")) == (([2], 2), ([3], None))
    assert "only hands 2 to 3" in game.get("", 2).json["detail"]
    assert game.get("/tokens").ok()["cut_down"] == ["p3"]


def test_no_route_but_those_of_its_hands_takes_a_cut_token(api):
    game = visited(api, before=0, during=1, after=1)
    dispute(game, 1).ok()
    cut(game).ok()
    export = game.get("/export").raw

    opened = {
        (method, path)
        for path, methods in specification()["paths"].items()
        for method, operation in methods.items()
        if "security" in operation
        for url in [re.sub(r"{\w+}", "1", path.replace("{id}", game.id))]
        for body in [export if path == "/v1/audits" else {} if method == "post" else None]
        if api.request(method.upper(), url, game.tokens[2], body).status < 400
    }

    assert {path.removeprefix("/v1/games/{id}") for _, path in opened} == {
        "/v1/whoami",
        "/hands",
        "/hands/{hand}",
        "/hands/{hand}/audit",
        "/disputes",
        "/disputes/{dispute}",
    }
    assert game.act(2, "sit_in").problem == FORBIDDEN


@pytest.mark.parametrize("after", [0, 2])
@pytest.mark.parametrize("reveal", ["after_hand", "after_game", "referee"])
def test_what_is_revealed_later_verifies_and_opens_nothing_of_a_later_hand(api, reveal, after):
    game = visited(api, before=0, after=after, reveal=reveal)
    cut(game).ok()
    for hand in range(1, 3 + after) if reveal == "referee" else ():
        game.act("host", {"type": "disclose", "hand": hand}).ok()
    game.act("host", "end_game").ok()
    keys = read_keys(api.get("/v1/keys").raw)

    for hand in (1, 2):
        export = game.get(f"/export?hand={hand}", 2).raw
        events = json.loads(export)["events"] + game.get(f"/hands/{hand}", 2).ok()["events"]

        assert audit_export(read_export(export), keys).verdict == "verified"
        assert game.get(f"/hands/{hand}/audit", 2).ok()["verdict"] == "verified"
        assert {secret["hand"] for secret in open_secrets(events)} <= {1, 2, None if after else 3}


def test_a_cut_token_disputes_each_of_its_hands_once_and_reads_the_ruling(api):
    game = visited(api)
    dispute(game, 2).ok()
    dispute(game, 5, 0).ok()
    cut(game).ok()
    dispute(game, 3, 0).ok()

    opened = dispute(game, 2, key="once").ok()
    game.post("/disputes/4/ruling", {"outcome": "dismissed"}).ok()
    cut(game).ok()

    assert (opened["id"], opened["party"], opened["game"]["hand"]) == (4, "p3", 3)
    assert dispute(game, 2, key="once").ok() == opened
    assert dispute(game, 2).problem == (409, "conflict")
    assert {dispute(game, hand).problem for hand in (1, 4, 9)} == {FORBIDDEN}
    assert game.get("/disputes/4", 2).ok()["status"] == "dismissed"
    assert game.get("/disputes/2", 2).problem == FORBIDDEN
    page = game.get("/disputes?limit=2", 2).ok()
    assert ([each["id"] for each in page["disputes"]], page["next"]) == ([1, 3], 3)
    game.act("host", "end_game").ok()
    with ThreadPoolExecutor(4) as threads:
        raced = threads.map(lambda _: dispute(game, 3).status, range(4))
    assert sorted(raced) == [201, 409, 409, 409]


def test_a_cut_ends_a_stream_before_it_shows_anything_more(api):
    game = visited(api, 0, 1, 0)
    seq = game.view()["seq"]
    with Stream(game, 2) as stream:
        stream.view()
        cut(game).ok()
        play(game, 1)

        assert list(stream)[-1].data["code"] == "forbidden"
    assert stream.events[-1]["seq"] == seq


def test_a_player_removed_in_a_hand_can_be_cut_at_once_and_sees_that_hand_out(api):
    game = dealt(api, seats=[{}, {}, {}])
    game.act("host", {"type": "remove_player", "seat": 2}).ok()

    cut(game).ok()

    assert game.view(2)["you"] == 2
    game.act(0, "fold").ok()
    game.act(1, "fold").ok()
    play(game, 1)
    assert (game.get("", 2).problem, listed(game)) == (FORBIDDEN, ([1], None))


@pytest.mark.parametrize(
    ("who", "body", "code"),
    [
        (0, {"player": "p3"}, "forbidden"),
        ("spectator", {"player": "p3"}, "forbidden"),
        ("host", {"player": "p1"}, "conflict"),
        *(("host", {"player": text}, "invalid") for text in ("p4", "p0", "p03", "host", "", 3)),
        ("host", {"player": "p3", "seat": 2}, "invalid"),
    ],
)
def test_a_bad_cut_is_refused(api, who, body, code):
    game = api.create(3)
    game.act(2, "leave").ok()

    assert game.post("/tokens", body, who).json["code"] == code
    assert game.get("/tokens").ok()["cut_down"] == []
