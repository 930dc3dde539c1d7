import copy
import re

import pytest
import schemathesis

from sabacc.rulesets import RULESETS
from sabacc_api.app import create_app
from sabacc_api.openapi.document import document
from sabacc_api.openapi.examples import GAME
from sabacc_api.openapi.layout import as_yaml
from sabacc_api.settings import Settings
from tests.support.clients.contract import faults, operations, resolved, specification
from tests.support.servers.server import ROOT, SECRET

OPERATIONS = operations()


def request_examples(name):
    content = OPERATIONS[name][2]["requestBody"]["content"]["application/json"]
    return [example["value"] for example in content["examples"].values()]


def test_the_file_is_up_to_date():
    fresh = (ROOT / "openapi.yaml").read_text(encoding="utf-8") == as_yaml(document())

    assert fresh, "openapi.yaml is stale. Run `python -m sabacc_api.openapi`."


def test_it_is_valid_openapi():
    schemathesis.openapi.from_dict(specification()).validate()

    assert specification()["openapi"] == "3.1.0"


def test_it_has_every_route_and_no_other():
    app = create_app(Settings("postgresql://", SECRET))
    served = {
        (method.lower(), re.sub(r"<.+?>", "{}", rule.rule), rule.endpoint.partition(".")[2])
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.rule.startswith(("/web/", "/docs/"))  # the files that a page loads
    }

    described = {
        (m, re.sub(r"{\w+}", "{}", path), name) for name, (m, path, _) in OPERATIONS.items()
    }
    assert described == served


@pytest.mark.parametrize("name", OPERATIONS)
def test_all_json_has_an_example_that_fits_its_schema(name):
    operation = OPERATIONS[name][2]
    replies = [reply for status, reply in operation["responses"].items() if status != "default"]
    parts = [*replies, operation.get("requestBody", {"content": {}})]

    for part in parts:
        for kind, content in resolved(part)["content"].items():
            if kind.endswith("json"):
                several = [resolved(one)["value"] for one in content.get("examples", {}).values()]
                for example in several or [content["example"]]:
                    assert faults(content["schema"], example) == []


@pytest.mark.parametrize("name", ["create_game", "give_verdict", "give_odds", "settle_hand"])
def test_the_server_accepts_the_examples_that_need_no_game(api, name):
    for example in request_examples(name):
        api.post(OPERATIONS[name][1], example, api.key).ok()


def test_the_server_can_read_the_examples_that_need_a_game(api):
    for name, (method, path, operation) in OPERATIONS.items():
        if method == "post" and "/games/{id}" in path and "requestBody" in operation:
            for example in request_examples(name):
                game = api.create(script=[{"cards": ["coins:7"]}])
                game.act(0, "deal").ok()
                game.act(1, "fold").ok()
                game.post("/disputes", {"hand": 1, "reason": "Why?"}).ok()

                reply = api.post(path.format(id=game.id, dispute=1, hand=1), example, api.key)

                assert reply.json.get("code") not in ("invalid", "malformed", "not_found")


def test_the_server_accepts_the_examples_for_a_tournament(api):
    for example in request_examples("create_tournament"):
        api.post("/v1/tournaments", example, api.key).ok()
    for name in ("enter_tournament", "act_in_tournament"):
        for example in request_examples(name):
            made = api.tournament(2, open=True, cards="real")
            code = {"join_code": made.created["join_code"]} if "join_code" in example else {}

            api.post(OPERATIONS[name][1].format(id=made.id), example | code, api.key).ok()


def test_the_first_examples_work_one_after_the_other(api):
    created = api.post("/v1/games", request_examples("create_game")[0], api.key).ok()

    dealt = api.post(
        f"/v1/games/{created['game']['id']}/actions", request_examples("act")[0], api.key
    )

    assert dealt.ok()["game"]["hand"] == 1


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_generator_sees_one_type_of_reply_and_who_may_call(name):
    operation = OPERATIONS[name][2]

    assert operation.get("security", specification()["security"])
    for reply in operation["responses"].values():
        assert len(resolved(reply).get("content", ())) <= 1


def test_the_example_export_is_a_record(api):
    [export] = request_examples("audit_upload")

    report = api.post("/v1/audits", export, api.key).ok()

    assert (report["game"], report["checks"]["chain"]) == (GAME, "passed")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_options_schema_takes_every_default(ruleset):
    assert faults({"$ref": "#/components/schemas/Options"}, RULESETS[ruleset].pin({})) == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda reply: reply["game"].update(undocumented=1),
        lambda reply: reply["game"].pop("turn"),
        lambda reply: reply["game"]["details"].update(undocumented=1),
        lambda reply: reply["events"][0]["data"].update(chips="many"),
        lambda reply: reply["events"][0]["data"].update(undocumented=1),
        lambda reply: reply["events"][0].update(type="unheard_of"),
        lambda reply: reply["game"]["legal_actions"].append({"type": "trade"}),
    ],
)
def test_the_check_of_replies_notices_a_wrong_one(spoil):
    content = OPERATIONS["act"][2]["responses"]["200"]["content"]["application/json"]
    reply = copy.deepcopy(content["example"])

    spoil(reply)

    assert faults(content["schema"], reply)
