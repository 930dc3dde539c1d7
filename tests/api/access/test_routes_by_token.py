"""Every route, and every command, for every kind of token."""

from uuid import uuid4

import pytest

from sabacc_api.games.actions import POSTED_TABLE_ACTIONS
from tests.support.clients.contract import operations
from tests.support.tables.known_hand import folded

STAFF = {"referee", "viewer"}
AT_THE_TABLE = {"seat", "spectator", "share"}
STRANGERS = {"another host", "another host's referee"}
KINDS = {"nobody", "host", *STAFF, *AT_THE_TABLE, *STRANGERS}

KEYS = {"host", "another host"}
LIST_READERS = {"host", *STAFF, *STRANGERS}
READERS = {"host", *STAFF, "seat", "spectator"}

# Who gets past each route's check of the token, the status that they get, and any body or query.
# A body that the route goes on to refuse keeps the game the same for the next token.
ROUTES = {
    "create_game": (KEYS, 201, {"seats": [{}, {}]}),
    "list_games": (LIST_READERS, 200),
    "get_game": (READERS | {"share"}, 200),
    "delete_game": ({"host"}, 409),
    "act": ({"host", "referee"}, 409, {"type": "resume"}),
    "get_odds": (READERS, 409, "?as=1"),
    "get_game_rules": (READERS, 200),
    "add_seat": ({"host"}, 201, {"open": True}),
    "read_invitation": (set(), 200, {"join_code": "1-AAAA-AAAA-AAAA-AAAA"}),
    "get_tokens": ({"host"}, 200),
    "replace_token": ({"host"}, 422, {"player": "p99"}),
    "identify_token": (KINDS - {"nobody"}, 200),
    "appoint_staff": (KEYS, 201, {"name": "Ada", "role": "viewer"}),
    "list_staff": (KEYS, 200),
    "get_staff": (KEYS, 404),
    "delete_staff": (KEYS, 404),
    "list_events": (READERS, 200),
    "issue_ticket": (READERS, 201),
    "list_hands": (READERS | {"share"}, 200),
    "get_hand": (READERS | {"share"}, 200),
    "share_hand": (READERS - STAFF, 201),
    "review_hand": (READERS, 200, "?as=1"),
    "ask_what_if": (READERS, 422, {"at": 1}),
    "audit_hand": (READERS, 200),
    "export_game": (READERS, 200),
    "audit_upload": (READERS | STRANGERS, 422, {}),
    "open_dispute": ({"host", "seat"}, 201, {"hand": 1, "reason": "Why?"}),
    "list_disputes": (READERS, 200),
    "get_dispute": (READERS, 200),
    "rule_on_dispute": ({"host", "referee"}, 409, {"outcome": "dismissed"}),
    "get_results": (READERS, 200),
    "list_accounts": (LIST_READERS, 200),
    "get_account": (LIST_READERS, 404),
    "erase_account": (KEYS, 200),
    "list_account_hands": (LIST_READERS, 200),
    "list_all_disputes": (LIST_READERS, 200),
    "read_feed": (LIST_READERS, 200),
    "create_webhook": (KEYS, 422, {}),
    "list_webhooks": (KEYS, 200),
    "resume_webhook": (KEYS, 404),
    "delete_webhook": (KEYS, 404),
}

# Who may send each action that belongs to no turn, and its fields.
ACTIONS = {
    "deal": ({"host", "seat"}, {}),
    "entropy": ({"seat"}, {"value": "x"}),
    "set_key": ({"seat"}, {"public_key": "0" * 64}),
    "sit_out": ({"seat"}, {}),
    "sit_in": ({"seat"}, {}),
    "leave": ({"seat"}, {}),
    "add_chips": ({"host"}, {"seat": 0, "chips": 5}),
    "remove_player": ({"host"}, {"seat": 0}),
    "pause": ({"host", "referee"}, {}),
    "resume": ({"host", "referee"}, {}),
    "void_hand": ({"host", "referee"}, {}),
    "disclose": ({"host", "referee"}, {"hand": 9}),
    "end_game": ({"host"}, {}),
    "set_metadata": ({"host"}, {"metadata": {}}),
    "change_options": ({"host"}, {"options": {"hand_ante": 2}}),
    "report_hand": ({"host", "referee", "seat"}, {"hand": 2, "seats": [{"seat": 0}, {"seat": 1}]}),
    "report_stacks": ({"host", "referee", "seat"}, {"hand": 2, "stacks": [1, 1]}),
    "withdraw_report": ({"host", "referee"}, {"hand": 1}),
    "set_account": ({"host"}, {"player": "p99", "account": None}),
}


@pytest.fixture
def game(new_host):
    """It has a finished and revealed hand, a dismissed dispute, and a token of every kind."""
    api, other = new_host(), new_host()
    game = folded(api, reveal="after_hand")
    game.post("/disputes", {"hand": 1, "reason": "Why?"}).ok()
    game.post("/disputes/1/ruling", {"outcome": "dismissed"}).ok()
    game.tokens |= {role: api.appoint(role) for role in STAFF}
    game.tokens |= {"nobody": None, "seat": game.tokens[0]}
    game.tokens |= {"another host": other.key, "another host's referee": other.appoint("referee")}
    game.tokens["share"] = game.post("/hands/1/shares", None).ok()["token"]
    return game


def test_the_tables_have_every_route_that_takes_a_token_and_every_action():
    guarded = {
        name for name, (_, _, operation) in operations().items() if operation.get("security")
    }

    assert ROUTES.keys() == guarded
    assert ACTIONS.keys() == {action.kind() for action in POSTED_TABLE_ACTIONS}


def test_each_route_admits_its_tokens_and_refuses_all_others(game):
    ids = {"id": game.id, "hand": 1, "dispute": 1, "account": "chat:1"}
    ids |= {"webhook": uuid4(), "member": uuid4()}
    wrong = {}

    for name, (admitted, status, *given) in ROUTES.items():
        method, template, _ = operations()[name]
        path = template.format(**ids) + "".join(each for each in given if isinstance(each, str))
        body = next((each for each in given if isinstance(each, dict)), None)
        for kind in sorted(KINDS):
            if kind in admitted:
                wanted = status
            elif kind == "nobody" or name == "read_invitation":  # which takes only a join code
                wanted = 401
            else:
                wanted = 404 if kind in STRANGERS and game.id in path else 403
            reply = game.client.request(method.upper(), path, game.tokens[kind], body)
            if reply.status != wanted:
                wrong[name, kind] = reply.status, reply.text[:200]

    assert wrong == {}


def test_each_action_is_forbidden_to_all_but_its_senders(game):
    game.act("host", "end_game").ok()

    for action, (senders, fields) in ACTIONS.items():
        replies = {
            kind: game.act(kind, {"type": action, **fields})
            for kind in {"host", *STAFF, *AT_THE_TABLE}
        }

        assert {kind for kind, reply in replies.items() if reply.status != 403} == senders, action
