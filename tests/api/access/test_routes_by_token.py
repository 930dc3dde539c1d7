"""Every route, and every command, for every kind of token."""

import random
from uuid import uuid4

import pytest

from sabacc.tournament.engine import ACTIONS as TOURNAMENT_ACTIONS
from sabacc_api.games.actions import POSTED_TABLE_ACTIONS
from tests.support.clients.contract import operations
from tests.support.tables.known_hand import folded

STAFF = {"referee", "viewer"}
IN_THE_TOURNAMENT = {"entrant", "tournament's spectator"}
AT_THE_TABLE = {"seat", "spectator", "share"}
STRANGERS = {"another host", "another host's referee"}
KINDS = {"nobody", "host", *STAFF, *AT_THE_TABLE, *IN_THE_TOURNAMENT, *STRANGERS}

KEYS = {"host", "another host"}
LIST_READERS = {"host", *STAFF, *STRANGERS}
READERS = {"host", *STAFF, "seat", "spectator"}
FOLLOWERS = {"host", *STAFF, *IN_THE_TOURNAMENT}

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
    "create_tournament": (KEYS, 201, {"open": True}),
    "list_tournaments": (LIST_READERS, 200),
    "get_tournament": (FOLLOWERS, 200),
    "delete_tournament": ({"host"}, 409),
    "enter_tournament": ({"host"}, 422, {"name": "Too late"}),
    "act_in_tournament": ({"host", "referee"}, 409, {"type": "resume"}),
    "get_tournament_tokens": ({"host"}, 200),
    "list_tournament_events": (FOLLOWERS, 200),
    "export_tournament": (FOLLOWERS, 200),
    "audit_tournament": (FOLLOWERS, 200),
    "list_events": (READERS, 200),
    "issue_ticket": (READERS, 201),
    "list_hands": (READERS | {"share"}, 200),
    "get_hand": (READERS | {"share"}, 200),
    "share_hand": (READERS - STAFF, 201),
    "review_hand": (READERS, 200, "?as=1"),
    "ask_what_if": (READERS, 422, {"at": 1}),
    "audit_hand": (READERS, 200),
    "export_game": (READERS, 200),
    "audit_upload": (READERS | STRANGERS | IN_THE_TOURNAMENT, 422, {}),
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
    tournament = game.tournament = api.tournament(2, turn_seconds=3600, reveal="after_hand")
    [game.table] = tournament.start()
    game.tokens["entrant"] = tournament.tokens[1]
    game.tokens["tournament's spectator"] = tournament.tokens["spectator"]
    game.tokens["share"] = game.post("/hands/1/shares", None).ok()["token"]
    return game


def test_the_tables_have_every_route_that_takes_a_token_and_every_action():
    guarded = {
        name for name, (_, _, operation) in operations().items() if operation.get("security")
    }

    assert ROUTES.keys() == guarded
    assert ACTIONS.keys() == {action.kind() for action in POSTED_TABLE_ACTIONS}


def request_for(name, game, tournament):
    """The route's method, path and body."""
    method, template, _ = operations()[name]
    given = ROUTES[name][2:]
    ids = {"id": (tournament if "tournaments" in template else game).id, "hand": 1, "dispute": 1}
    ids |= {"account": "chat:1", "webhook": uuid4(), "member": uuid4()}
    path = template.format(**ids) + "".join(each for each in given if isinstance(each, str))
    return method.upper(), path, next((each for each in given if isinstance(each, dict)), None)


def test_each_route_admits_its_tokens_and_refuses_all_others(game):
    wrong = {}

    for name, (admitted, status, *_) in ROUTES.items():
        method, path, body = request_for(name, game, game.tournament)
        outsiders = STRANGERS | IN_THE_TOURNAMENT if game.id in path else set()
        outsiders |= STRANGERS | AT_THE_TABLE if game.tournament.id in path else set()
        for kind in sorted(KINDS):
            if kind in admitted:
                wanted = status
            elif kind == "nobody" or name == "read_invitation":  # which takes only a join code
                wanted = 401
            else:
                wanted = 404 if kind in outsiders else 403
            reply = game.client.request(method, path, game.tokens[kind], body)
            if reply.status != wanted:
                wrong[name, kind] = reply.status, reply.text[:200]

    assert wrong == {}


def test_a_tournaments_tokens_get_what_a_spectator_does_at_its_tables_but_share_nothing(game):
    table = game.table
    table.play_hands(1, random.Random(1))
    table.act("host", "end_game").ok()
    table.post("/disputes", {"hand": 1, "reason": "Why?"}).ok()
    own = table.get("/tokens").ok()["spectator_token"]

    for name in ROUTES:
        method, path, body = request_for(name, table, game.tournament)
        if table.id in path:
            wanted = table.client.request(method, path, own, body).status
            for kind in IN_THE_TOURNAMENT:
                got = table.client.request(method, path, game.tokens[kind], body).status
                assert got == (403 if name == "share_hand" else wanted), (name, kind)


def test_each_action_of_a_tournament_is_forbidden_to_all_but_its_senders(game):
    game.tournament.act("host", "end").ok()
    game.tournament.until(status="ended")
    senders = {action.kind(): {"host"} for action in TOURNAMENT_ACTIONS}
    senders |= {"entropy": {"entrant"}, "withdraw": {"host", "entrant"}}
    senders |= {"pause": {"host", "referee"}, "resume": {"host", "referee"}}

    for action, allowed in senders.items():
        body = {"type": action, **({"value": "x"} if action == "entropy" else {})}
        statuses = {kind: game.tournament.act(game.tokens[kind], body).status for kind in FOLLOWERS}

        assert statuses == {kind: 409 if kind in allowed else 403 for kind in FOLLOWERS}, action


def test_each_action_is_forbidden_to_all_but_its_senders(game):
    game.act("host", "end_game").ok()

    for action, (senders, fields) in ACTIONS.items():
        replies = {
            kind: game.act(kind, {"type": action, **fields})
            for kind in {"host", *STAFF, *AT_THE_TABLE}
        }

        assert {kind for kind, reply in replies.items() if reply.status != 403} == senders, action
