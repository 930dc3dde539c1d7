"""A new game `like` an earlier one."""

LEVELS = [{"from_minute": 20, "options": {"hand_ante": 9}}]


def like(api, game, **fields):
    return api.post("/v1/games", {"like": game.id, **fields}, api.key)


def test_a_rematch_has_the_rules_levels_names_and_accounts(api):
    seats = [{"name": "North", "account": "chat:17", "stack": 300}, {"bot": "easy"}, {"open": True}]
    first = api.create(seats, ruleset="mobile", levels=LEVELS, ends={"hands": 3}, reveal="referee")
    first.post("/seats", {"join_code": first.created["join_codes"][2], "name": "Z"}, None).ok()
    created = like(api, first).ok()
    before, after = first.view(), created["game"]

    for name in ("ruleset", "options", "next_level", "ends", "reveal"):
        assert after[name] == before[name]
    assert (after["next_level"], after["hands_left"]) == (LEVELS[0], 3)
    assert [s["name"] for s in after["seats"]] == [s["name"] for s in before["seats"]]
    assert [s["kind"] for s in after["seats"]] == ["given", "bot", "open"]
    north = api.get(f"/v1/games/{after['id']}/results", api.key).ok()["players"][0]
    assert (north["account"], north["chips_in"]) == ("chat:17", 300)


def test_what_a_rematch_gives_wins(api):
    first = api.create(options={"hand_ante": 7}, ends={"hands": 3})
    given = {"options": {"big_blind": 60}, "ends": None, "seats": [{}] * 3}
    view = like(api, first, **given).ok()["game"]

    assert [view["options"][name] for name in ("hand_ante", "big_blind", "small_blind")] == [
        7,
        60,
        30,
    ]
    assert ("ends" in view, len(view["seats"])) == (False, 3)
    assert like(api, first, preset="yarith-bespin").ok()["game"]["ends"] == {"hands": 3}


def test_a_rematch_is_only_of_the_hosts_own_game(api, new_host):
    refused = like(new_host(), api.create())

    assert (refused.status, refused.json["field"]) == (422, "like")
    assert api.post("/v1/games", {"like": "soon"}, api.key).json["field"] == "like"
    assert api.post("/v1/games", {}, api.key).json["field"] == "seats"
