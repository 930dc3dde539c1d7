import pytest

from sabacc_api.access.staff import MOST_STAFF
from tests.support.clients.commands import output_of
from tests.support.clients.streams import Stream
from tests.support.tables.known_hand import NORTH, SOUTH, dealt, folded

ENDED = (401, "unauthorized")
ADA = {"name": "Ada", "role": "referee"}


def test_a_member_is_listed_without_their_token_and_ends_when_deleted(new_host):
    api, other = new_host(), new_host()
    game, made = api.create(), api.post("/v1/staff", ADA, api.key).ok()
    token, path = made.pop("token"), f"/v1/staff/{made['id']}"

    assert api.get("/v1/staff", api.key).ok() == {"staff": [made]}
    assert api.get(path, api.key).ok() == made
    assert api.get("/v1/whoami", token).ok() == {"role": "referee", "game": None}
    assert api.delete(path, other.key).problem == (404, "not_found")
    ticket = game.post("/tickets", None, token).ok()["ticket"]

    assert api.delete(path, api.key).ok() == made

    assert (
        game.get("", token).problem == game.get(f"/events?ticket={ticket}", None).problem == ENDED
    )
    assert api.appoint("referee", "Ada") != token
    assert game.get("", token).problem == ENDED


def test_deleting_a_member_closes_their_stream(new_host, other_node):
    api = new_host()
    game, made = api.create(), api.post("/v1/staff", ADA, api.key).ok()

    with Stream(game, made["token"], url=other_node.url) as stream:
        stream.view()
        api.delete(f"/v1/staff/{made['id']}", api.key).ok()

        assert [m.data["code"] for m in stream if m.kind == "problem"] == ["unauthorized"]


@pytest.mark.parametrize("command", ["rotate", "revoke"])
def test_staff_end_with_their_app_key(new_host, server, command):
    api = new_host()
    host, token = api.key.split(".")[3], api.appoint("viewer", "Ada")
    assert api.get("/v1/whoami", token).ok()["role"] == "viewer"

    output_of("keys", command, host, env=server.env)

    assert api.get("/v1/games", token).problem == ENDED
    api.key = output_of("keys", "rotate", host, env=server.env).strip()
    assert api.get("/v1/games", token).problem == ENDED
    assert api.get("/v1/staff", api.key).ok() == {"staff": []}
    assert api.get("/v1/games", api.appoint("viewer", "Ada")).status == 200


def test_a_repeat_gives_the_same_token_and_a_name_is_used_once(new_host):
    api = new_host()
    first = api.post("/v1/staff", ADA, api.key, "once").ok()

    assert api.post("/v1/staff", ADA, api.key, "once").ok() == first
    assert api.post("/v1/staff", ADA | {"name": "Bo"}, api.key, "once").problem == (
        422,
        "key_reused",
    )
    assert api.post("/v1/staff", ADA | {"name": " Ada "}, api.key).problem == (409, "conflict")
    for bad in ({"name": "Host"}, {"name": " "}, {"name": "a\nb"}, {"role": "owner"}):
        assert api.post("/v1/staff", ADA | bad, api.key).json["field"] == next(iter(bad))
    assert len(api.get("/v1/staff", api.key).ok()["staff"]) == 1


@pytest.mark.thorough
def test_a_host_has_only_so_many_staff(new_host):
    api = new_host()
    for _ in range(MOST_STAFF):
        api.appoint("viewer")

    assert api.post("/v1/staff", ADA, api.key).problem == (409, "conflict")


def test_a_referee_settles_a_dispute_and_the_record_names_them(new_host):
    api, name = new_host(), "Zoë <b>: 2.0"
    game, referee = folded(api, reveal="referee"), api.appoint("referee", name)
    for _ in range(2):
        game.post("/disputes", {"hand": 1, "reason": "I never folded."}, 1).ok()
    [dispute, _] = api.get("/v1/disputes?status=open", referee).ok()["disputes"]
    hand = game.get("/hands/1", referee).ok()
    ruling = {"outcome": "adjusted", "transfers": [{"from": 0, "to": 1, "chips": 5}]}

    for action in ("pause", {"type": "disclose", "hand": 1}, "resume"):
        game.act(referee, action).ok()
    ruled = game.post(f"/disputes/{dispute['id']}/ruling", ruling, referee).ok()

    assert hand["events"] == game.get("/hands/1").ok()["events"]
    assert all(card in str(hand) for card in (*NORTH, *SOUTH))
    assert ruled["ruling"]["by"] == game.get("/disputes/1", 1).ok()["ruling"]["by"] == name
    assert {event["by"] for event in ruled["events"]} == {f"referee:{name}"}
    assert game.post("/disputes/2/ruling", {"outcome": "dismissed"}).ok()["ruling"]["by"] == "host"
    told = [line["text"] for line in game.get("/events?include=text", 1).ok()["history"]]
    assert [line for line in told if line.startswith(("Referee", "The host"))] == [
        f"Referee {name} pauses the game.",
        f"Referee {name} discloses hand 1.",
        f"Referee {name} resumes the game.",
        f"Referee {name} rules on dispute 1: adjusted.",
        "The host rules on dispute 2: dismissed.",
    ]
    for who in (referee, 0):
        report = api.post("/v1/audits", game.get("/export", who).raw, referee).ok()
        assert report["checks"]["signatures"] == report["checks"]["chain"] == "passed"
        assert {reason["check"] for reason in report["reasons"]} == {"shuffle"}  # it is scripted


def test_a_referee_is_offered_no_deal_and_pays_no_empty_seat(new_host):
    api = new_host()
    game = folded(api, seats=[{}, {}, {"open": True}])
    referee = api.appoint("referee")
    game.post("/disputes", {"hand": 1, "reason": "Why?"}).ok()
    ruling = {"outcome": "adjusted", "transfers": [{"from": 0, "to": 2, "chips": 5}]}

    assert [len(game.view(who)["legal_actions"]) for who in ("host", referee)] == [1, 0]
    assert "Nobody had seat 2" in game.post("/disputes/1/ruling", ruling, referee).json["detail"]


def test_a_referee_reports_and_withdraws_a_hand_of_real_cards(new_host):
    api = new_host()
    game, referee = api.create(cards="real"), api.appoint("referee", "Ada")

    game.act(referee, {"type": "report_stacks", "hand": 1, "stacks": [990, 1010]}).ok()
    game.act(referee, {"type": "withdraw_report", "hand": 1}).ok()

    told = " ".join(line["text"] for line in game.get("/events?include=text").ok()["history"])
    assert "Referee Ada reports" in told
    assert "Referee Ada withdraws the report of hand 1" in told
    report = api.post("/v1/audits", game.get("/export", referee).raw, referee).ok()
    assert (report["checks"]["rules"], report["findings"]) == ("passed", [])


def test_two_referees_do_not_share_an_idempotency_key(new_host):
    api = new_host()
    game, one, other = dealt(api), api.appoint("referee"), api.appoint("referee")

    paused = game.act(one, "pause", "1").ok()

    assert game.act(one, "pause", "1").ok() == paused
    assert game.act(other, "pause", "1").problem == (409, "conflict")


def test_a_viewer_reads_a_game_as_a_spectator_but_with_its_accounts(new_host):
    api = new_host()
    game = folded(api, reveal="referee", seats=[{"account": "chat:1"}, {}])
    viewer = api.appoint("viewer")

    assert game.events(viewer) == game.events("spectator") != game.events()
    assert game.get("/results", viewer).ok() == game.get("/results").ok()
    assert "chat:1" in game.get("/results", viewer).text
