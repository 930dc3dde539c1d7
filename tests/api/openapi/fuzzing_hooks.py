"""Loaded by Schemathesis, so that its requests reach games in play with each kind of token."""

import os
import random
import re
from contextlib import suppress
from functools import cache

import schemathesis

from sabacc.rulesets import RULESETS
from tests.support.client import Client, Game

API = Client(os.environ["FUZZED_URL"], os.environ["FUZZED_KEY"])
CREATE = "POST /v1/games"
GAMES = {}
UUID = re.compile(r"[0-9a-f-]{36}", re.IGNORECASE)
RNG = random.Random(1)


def under_way(game):
    """With a hand to read, a dispute to rule on, and another hand in play."""
    GAMES[game.id] = game
    with suppress(AssertionError, IndexError):  # a bot or a clock has played instead
        game.play_hands(1, RNG)
        game.post("/disputes", {"hand": 1, "reason": "To have one to read."})
        game.act("host", "deal")
    API.close()  # or the server would, while it idled
    return game


def playable(body):
    kept = {name: body[name] for name in ("ruleset", "reveal", "auto_deal") if name in body}
    return {**kept, "seats": [{}, {}, {"open": True}]}


@cache
def spare_game(ruleset):
    """In place of a made-up id, which would only ever be not found."""
    return under_way(API.create(3, ruleset=ruleset))


@schemathesis.hook
def after_call(context, case, response):
    if case.operation.label == CREATE and response.status_code == 201:
        under_way(Game(API, response.json()))


@schemathesis.hook
def before_call(context, case, kwargs):
    if getattr(case.meta.phase.data, "parameter", None) == "Authorization":
        return  # it is about to try with no token
    if case.operation.label == CREATE and case.meta.generation.mode.is_positive:
        # Options, scripts and seats drawn at random seldom make a game, and links need one.
        case.body = playable(case.body) if RNG.random() < 0.7 else case.body
    query = case.query or {}
    if str(query.get("wait")) in map(str, range(1, 61)):
        query["wait"] = 0
    path = case.path_parameters or {}
    if UUID.fullmatch(str(path.get("id"))) and path["id"] not in GAMES and RNG.random() < 0.9:
        ruleset = RNG.choice([*RULESETS])
        path["id"] = spare_game(ruleset).id
    if game := GAMES.get(str(path.get("id"))):
        kwargs["auth"] = lambda request: from_anyone_at(game, request)


def from_anyone_at(game, request):
    """The app key gives way to any of the game's tokens. A missing or wrong one stays so."""
    if request.headers.get("Authorization") == f"Bearer {API.key}":
        tokens = [API.key, *filter(None, game.tokens.values())]
        request.headers["Authorization"] = f"Bearer {RNG.choice(tokens)}"
    return request
