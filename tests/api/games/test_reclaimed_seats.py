from sabacc.audit import audit_export, read_export
from sabacc_api.cli.report_text import report_lines

CAUTION = "The seat of South was reclaimed, so the host may hold its token."


def join(game, code):
    return game.post("/seats", {"join_code": code, "name": "South"}, None).ok()


def replaced(game, seat=1):
    return game.post("/tokens", {"seat": seat}).ok()["join_code"]


def with_a_guest(api):
    game = api.create([{"name": "North"}, {"open": True}])
    join(game, game.created["join_codes"][1])
    return game


def void_hand(game):
    game.act("host", "deal").ok()
    game.act("host", "void_hand").ok()


def flags(game, query=""):
    return [seat["reclaimed"] for seat in game.get(query, "spectator").ok()["seats"]]


def test_a_seat_is_reclaimed_from_its_second_claim_until_its_player_leaves(api):
    game = with_a_guest(api)
    replaced(game, 0)
    code = replaced(game)
    assert flags(game) == [False, False]

    seq = join(game, code)["events"][0]["seq"]

    assert (flags(game), game.view()["seats"][1]["kind"]) == ([False, True], "claimed")
    assert (flags(game, f"?at={seq - 1}")[1], flags(game, f"?at={seq}")[1]) == (False, True)
    replaced(game)
    assert flags(game) == [False, True]
    game.act("host", {"type": "remove_player", "seat": 1}).ok()
    join(game, game.post("/seats", {"open": True}).ok()["join_code"])
    assert flags(game) == [False, False]


def test_a_player_whose_token_is_replaced_and_who_is_removed_is_shut_out_in_plain_sight(api):
    game = api.create([{"name": "North"}, {"open": True}])
    token = join(game, game.created["join_codes"][1])["seat_token"]
    void_hand(game)

    replaced(game)
    game.act("host", {"type": "remove_player", "seat": 1}).ok()

    assert game.post("/disputes", {"hand": 1, "reason": "Misdeal."}, token).status == 401
    told = game.get("/events?include=text", "spectator").ok()["history"]
    assert "The host replaces the token of South." in [line["text"] for line in told]


def test_every_later_hand_says_so_in_its_history_and_its_audit(api):
    game = with_a_guest(api)
    void_hand(game)
    seq = join(game, replaced(game))["events"][0]["seq"]
    for _ in range(3):
        void_hand(game)

    for hand, reclaimed in ((1, False), (2, True), (4, True)):
        told = game.get(f"/hands/{hand}", 0).ok()
        listed = game.get(f"/hands/{hand}/audit", 0).ok()["reclaimed_seats"]

        assert flags(game, f"/hands/{hand}") == [False, reclaimed]
        assert told["history"][0]["text"].endswith(CAUTION) == reclaimed
        assert [(seat["seat"], seat["player"]) for seat in listed] == [(1, "p2")] * reclaimed
    report = audit_export(read_export(game.get("/export", 0).raw))
    assert ([seat.seq for seat in report.reclaimed_seats], report.counts.reclaimed_seats) == (
        [seq],
        1,
    )
    assert CAUTION in report_lines(report)
