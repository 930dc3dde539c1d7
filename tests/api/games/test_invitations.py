"""Reading an invitation before taking its seat."""


def invite(api, **settings):
    created = api.post(
        "/v1/games", {"seats": [{"name": "North"}, {"open": True}], **settings}, api.key
    ).ok()
    return f"/v1/games/{created['game']['id']}", {"join_code": created["join_codes"][1]}


def test_an_invitation_tells_of_its_table_until_it_is_used(api):
    game, code = invite(api, turn_seconds=30, metadata={"name": "Friday", "channel": "private"})

    assert api.post(f"{game}/invitation", code, None).ok() == {
        "ruleset": "standard",
        "title": "Standard Sabacc",
        "name": "Friday",
        "reveal": "after_game",
        "turn_seconds": 30,
        "seat": 1,
        "stack": 1000,
        "players": [{"seat": 0, "display_name": "North"}],
    }
    api.post(f"{game}/seats", code, None).ok()
    assert api.post(f"{game}/invitation", code, None).json["code"] == "conflict"


def test_only_the_games_own_code_reads_it(api):
    (game, code), (_, other) = invite(api), invite(api)

    assert api.post(f"{game}/invitation", other, None).json["code"] == "unauthorized"
    assert api.post(f"{game}/invitation", {}, api.key).json["code"] == "invalid"
    api.post(f"{game}/actions", {"type": "end_game"}, api.key).ok()
    assert api.post(f"{game}/invitation", code, None).json["detail"] == "The game has ended."
