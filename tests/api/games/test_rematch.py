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


def test_a_stack_that_the_old_rules_chose_is_not_copied_to_new_rules(api):
    kessel = api.create(ruleset="kessel")
    stacks = {seat["stack"] for seat in like(api, kessel, ruleset="standard").ok()["game"]["seats"]}

    assert stacks == {1000}
    assert like(api, api.create(sabacc_pot=40), ruleset="kessel").ok()["game"]["sabacc_pot"] == 0


def test_a_rematch_with_another_end_is_no_knock_out(api):
    first = api.create(ends={"players": 1})

    def ending(**given):
        view = like(api, first, **given).ok()["game"]
        return view.get("ends"), view["options"]["game_ends"]

    assert ending() == ({"players": 1}, "one_left")
    assert ending(ends={"hands": 3}) == ({"hands": 3}, "host")
    assert ending(ends=None) == ending(options={"game_ends": "host"}) == (None, "host")


def test_a_rematch_with_other_cards_has_its_own_clock_and_reveal(api):
    real = like(api, api.create(turn_seconds=600), cards="real").ok()["game"]
    dealt = api.post("/v1/games", {"like": real["id"], "cards": "dealt"}, api.key).ok()["game"]

    assert (real["turn_seconds"], real["reveal"]) == (None, "after_hand")
    assert dealt["reveal"] == "after_game"
