"""Presets over HTTP."""

import random

import pytest

from sabacc.rulesets import RULESETS
from sabacc.rulesets.presets import PRESETS

BODIES = {
    "/v1/games": {"seats": [{}, {}]},
    "/v1/rules": {},
    "/v1/verdicts": {"hands": [[4, -4], [0, 2, 3]]},
    "/v1/odds": {"hand": [4, -3]},
    "/v1/settlements": {"seats": [{"cards": c, "stack": 9} for c in ([4, -4], [0, 2, 3])]},
}
BAD_INPUT = [
    ({"preset": "yarith-bespn"}, "preset", "Did you mean 'yarith-bespin'?"),
    ({"preset": ["legends"]}, "preset", "Must be one of"),
    ({"preset": "three-en", "ruleset": "standard"}, "ruleset", "is for black-spire"),
    ({"preset": "three-en", "ruleset": 7}, "ruleset", "string"),
    ({"preset": "three-en", "options": []}, "options", "object"),
    ({"options": {"round": ["drawing", "shfit"]}}, "options.round.1", "Did you mean 'shift'?"),
    ({"options": {"ranking": [{"name": "x", "values": [[0, 0, 0]]}]}}, "options.ranking.0", "2"),
    ({"options": {"ranking": ["pure_sabacc"] * 2}}, "options.ranking.1", "pure_sabacc"),
    ({"options": {"ranking": ["pure_sabacc"] * 41}}, "options.ranking", "40"),
    ({"options": {"round": ["drawing"] + ["shift"] * 6}}, "options.round", "6"),
    ({"preset": "zabbac", "options": {"after_call": ["finish_drawing"]}}, "options.after", "round"),
    ({"preset": "legends", "options": {"bet_step": 30}}, "options.min_bet", "bet_step"),
]


def test_each_rule_set_lists_its_presets(api):
    listed = [p for name in RULESETS for p in api.get(f"/v1/rulesets/{name}").ok()["presets"]]

    assert sorted(preset["id"] for preset in listed) == sorted(PRESETS)
    assert all(preset["source"] and preset["options"] for preset in listed)
    assert api.get("/v1/rulesets/standard?preset=legends").status == 200
    assert api.get("/v1/rulesets/kessel?preset=legends").problem == (422, "invalid")


@pytest.mark.parametrize("path", list(BODIES)[1:])
def test_a_preset_answers_as_its_rule_set_and_options_do(api, path):
    preset = PRESETS["yarith-bespin"]
    spelled_out = {"ruleset": preset.ruleset, "options": preset.options | {"hand_ante": 3}}

    named = api.post(path, BODIES[path] | {"preset": preset.id, "options": {"hand_ante": 3}})

    assert named.ok() == api.post(path, BODIES[path] | spelled_out).ok()


@pytest.mark.parametrize("path", BODIES)
def test_bad_options_are_refused_by_entry_and_cause_before_any_game_exists(new_host, path):
    host = new_host()
    for fields, field, cause in BAD_INPUT:
        refused = host.post(path, BODIES[path] | fields, host.key)

        assert refused.problem == (422, "invalid")
        assert refused.json["field"].startswith(field)
        assert cause in refused.json["detail"]
    assert host.get("/v1/games", host.key).ok()["games"] == []


@pytest.mark.parametrize("preset", PRESETS)
def test_a_client_that_knows_only_legal_actions_plays_a_preset_that_verifies(api, preset, sized):
    game = api.create([{"stack": 100_000}] * 3, preset=preset, reveal="after_hand")

    view = game.play_hands(sized(2, 30), random.Random(preset))

    assert view["ruleset"] == PRESETS[preset].ruleset
    for hand in range(1, view["last_hand"]["hand"] + 1):
        assert game.get(f"/hands/{hand}/audit").ok()["verdict"] == "verified"
