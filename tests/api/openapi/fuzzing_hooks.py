"""Loaded by Schemathesis, so that its requests reach games in play with each kind of token."""

import json
import os
import re
import uuid

import requests
import schemathesis

from tests.api.openapi.fuzzing_games import (
    ACCOUNT,
    REPORTS,
    RNG,
    Games,
    fitting_body,
    of_one_ruleset,
    only_what_changed,
    playable,
    without_strays,
)
from tests.api.openapi.fuzzing_tournaments import (
    STAGES,
    Tournaments,
    fitting_tournament_body,
    senders_of,
    stage_for,
)
from tests.api.openapi.fuzzing_urls import aimed, require_aimed
from tests.support.clients.client import Client

API = Client(os.environ["FUZZED_URL"], os.environ["FUZZED_KEY"])
RECEIVER = os.environ["FUZZED_RECEIVER"]
GAMES, TOURNAMENTS = Games(API), Tournaments(API)
STAFF = {role: API.appoint(role) for role in ("referee", "viewer")}
API.close()
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)

TAKE_A_SHARE = {"get_game", "list_hands", "get_hand"}
FOR_A_FORMER_PLAYER = TAKE_A_SHARE | {"audit_hand", "export_game"}
FOR_A_FORMER_PLAYER |= {"open_dispute", "list_disputes", "get_dispute", "get_results"}
LISTS = {"list_games", "list_tournaments", "list_all_disputes", "read_feed", "identify_token"}
LISTS |= {"list_accounts", "get_account", "list_account_hands"}

_send, _roles, _last_drawn = requests.Session.send, {}, {}


def _guarded_send(session, request, **options):
    require_aimed(request, RECEIVER)
    return _send(session, request, **options)


# Schemathesis sends its probes and retries past the hooks, but nothing past this.
requests.Session.send = _guarded_send


@schemathesis.hook
def before_call(context, case, kwargs):
    if (body := aimed(case.body, RECEIVER)) is not case.body:
        case.body = body
    if getattr(case.meta.phase.data, "parameter", None) == "Authorization":
        return  # it is about to try with no token
    name, query = name_of(case), case.query or {}
    if str(query.get("wait")) in map(str, range(1, 61)):
        query["wait"] = 0
    valid = case.meta.generation.mode.is_positive
    # The rest stay as they were drawn, to try the server's refusals.
    helped = valid and RNG.random() < 0.7
    # The coverage phase draws each boundary once, so its bodies stay, but no drawn report adds up.
    covering = case.meta.phase.name == "coverage"
    new_body = helped and (not covering or action_of(case) in REPORTS)
    if "Idempotency-Key" in (case.headers or {}) and valid:
        case.headers["Idempotency-Key"] = uuid.uuid4().hex
    if helped:
        fit_query(name, query)
    if case.operation.path.startswith("/v1/tournaments/{id}"):
        fit_to_tournament(name, case, kwargs, helped or covering or not valid, new_body)
    elif game := game_for(case, helped or not valid):
        # Only the app key is sure to be refused for the fault that a bad request was given.
        role = RNG.choice(roles_for(name, case)) if valid else "host"
        token = send_as(role, STAFF.get(role) or game.token_of(role), case, kwargs)
        if new_body and isinstance(case.body, dict):
            case.body = fitting_body(name, game, token, case.body)
    elif valid:
        fit_to_host(name, case, helped, new_body)
        if name in LISTS:
            role = RNG.choice(["host", *STAFF])
            send_as(role, STAFF.get(role), case, kwargs)
    API.close()  # or the server would, while it idled


@schemathesis.hook
def after_call(context, case, response):
    name, succeeded = name_of(case), response.status_code < 300
    declared = case.method.upper() == case.operation.method.upper()
    if name == "create_game" and response.status_code == 201:
        GAMES.add(response.json())
        API.close()
    if name == "create_tournament" and response.status_code == 201:
        TOURNAMENTS.add(response.json())
    if succeeded and case.method.upper() != "GET":
        TOURNAMENTS.forget((case.path_parameters or {}).get("id"))
    if succeeded and case.method.upper() == "DELETE" and "id" in (case.path_parameters or {}):
        GAMES.forget(case.path_parameters["id"])
    if succeeded and declared and name in ("act", "add_seat"):
        GAMES.find(case.path_parameters["id"]).writes += 1
    role = _roles.pop(case.id, "host")
    if declared:
        with open(os.environ["FUZZED_ANSWERS"], "a") as answers:
            print(json.dumps([name, role, action_of(case), response.status_code]), file=answers)


def name_of(case):
    return case.operation.definition.raw["operationId"]


def action_of(case):
    action = case.body.get("type") if isinstance(case.body, dict) else None
    return action if isinstance(action, str) else None


def send_as(role, token, case, kwargs):
    """Gives the token that will be sent, which is the app key if nobody has the role."""
    role, token = (role, token) if token else ("host", API.key)
    _roles[case.id], kwargs["auth"] = role, lambda request: sent_with(token, request)
    return token


def roles_for(name, case):
    if (action := action_of(case)) in REPORTS:
        return ["host", "referee", *["seat"] * (action != "withdraw_report")]
    if case.meta.phase.name == "coverage" and isinstance(case.body, dict):
        return ["host", "seat"] if name == "act" else ["host"]  # who may get as far as the body
    narrow = ["share"] * (name in TAKE_A_SHARE) + ["former"] * (name in FOR_A_FORMER_PLAYER)
    outsiders = [] if name == "share_hand" else [*STAFF, "entrant"]
    return [*["host", "seat"] * 3, "spectator", *outsiders, *narrow * 3]


def fit_to_tournament(name, case, kwargs, suited, new_body):
    """Turns the path to a real tournament, and if `suited` to a stage and a role that will do."""
    path, action = case.path_parameters or {}, action_of(case)
    if not UUID.fullmatch(str(path.get("id"))):
        return
    stage = stage_for(name, action) if suited else RNG.choice(STAGES)
    linked = TOURNAMENTS.find(path["id"]) if stage == "registering" or not suited else None
    tournament = linked or TOURNAMENTS.spare(stage)
    path["id"] = tournament.id
    roles = ["host", "entrant", "tournament spectator", *STAFF]
    if suited and action:
        roles = senders_of(action)
    elif name in ("get_tournament_tokens", "delete_tournament", "enter_tournament"):
        roles = ["host"]
    role = RNG.choice(roles) if case.meta.generation.mode.is_positive else "host"
    own = {
        "entrant": tournament.tokens.get(1),
        "tournament spectator": tournament.tokens["spectator"],
    }
    send_as(role, (STAFF | own).get(role), case, kwargs)
    if new_body and isinstance(case.body, dict):
        case.body = fitting_tournament_body(tournament, role, case.body)


def game_for(case, at_its_first):
    """Turns the path to a real game, and if asked to its first hand or an open dispute."""
    path = case.path_parameters or {}
    if not UUID.fullmatch(str(path.get("id"))):
        return None
    if name_of(case) == "delete_game" and at_its_first:
        game = API.create()
        game.act("host", "end_game").ok()
        path["id"] = game.id
        return None  # so the app key sends it
    game = GAMES.find(path["id"])
    if at_its_first and action_of(case) in REPORTS:
        game = GAMES.spare("real")
        path["id"] = game.id
    elif game is None or not (game.has_a_hand or path.keys() == {"id"}):
        game = GAMES.spare()
        path["id"] = game.id
    for part in ("hand", "dispute"):
        if at_its_first and type(path.get(part)) is int and path[part] > 1:
            path[part] = 1
    if at_its_first and name_of(case) == "rule_on_dispute" and path["dispute"] == 1:
        path["dispute"] = game.dispute().json.get("id", 1)
    return game


def fit_query(name, query):
    """A cursor, step or hand that is drawn at random seldom exists."""
    if isinstance(query.get("after"), str):
        del query["after"]
    if query.get("dry_run") and RNG.random() < 0.7:
        del query["dry_run"]  # only a report can be tried
    for part, real in {"at": 12, "hand": 1, "as": 1, "options": "{}"}.items():
        if part in query:
            query[part] = real


def fit_to_host(name, case, helped, new_body):
    match name:
        case "create_webhook":
            for webhook in API.get("/v1/webhooks", API.key).ok()["webhooks"][1:]:
                API.request("DELETE", f"/v1/webhooks/{webhook['id']}", API.key).ok()
        case "delete_webhook" | "resume_webhook" if helped and not UUID.fullmatch(
            case.path_parameters["webhook"]
        ):
            added = API.post("/v1/webhooks", {"url": RECEIVER}, API.key).ok()
            case.path_parameters["webhook"] = added["id"]
        case "get_staff" | "delete_staff" if helped:
            member = {"name": uuid.uuid4().hex, "role": "viewer"}
            case.path_parameters["member"] = API.post("/v1/staff", member, API.key).ok()["id"]
        case "create_tournament" if new_body and isinstance(case.body, dict):
            kept = {"name", "entrants", "reveal", "break_seconds", "metadata"} & case.body.keys()
            case.body = {"open": True, **{field: case.body[field] for field in kept}}
        case "create_game" if new_body:
            case.body = playable(case.body)
        case "create_game" | "write_rule_sheet" | "give_verdict" | "give_odds" | "settle_hand":
            fit_to_a_ruleset(name, case, helped)
        case "erase_account" if helped:
            account = case.path_parameters["account"] = uuid.uuid4().hex
            API.create([{"account": account, "name": "North"}, {}]).act("host", "end_game").ok()
        case "get_account" | "list_account_hands" if helped:
            GAMES.spare("standard")  # where the account has played
            case.path_parameters["account"] = ACCOUNT
        case "audit_upload" if new_body:
            case.body = GAMES.spare().get("/export?hand=1").ok()


def fit_to_a_ruleset(name, case, helped):
    body = case.body
    if case.meta.phase.name == "coverage":
        body, _last_drawn[name] = only_what_changed(body, _last_drawn.get(name, {})), body
    elif not helped:
        return
    body = of_one_ruleset(body)
    case.body = body if name == "create_game" else without_strays(API, case.path, body)


def sent_with(token, request):
    """The app key gives way to the token. A missing or wrong one stays so."""
    if request.headers.get("Authorization") == f"Bearer {API.key}":
        request.headers["Authorization"] = f"Bearer {token}"
    return request
