"""Creating, listing, viewing and playing games."""

from typing import Any

from flask import Response, after_this_request, url_for

from sabacc.calculators.rule_sheets import RuleSheet, as_text, sheet_of_game
from sabacc.commands.create import CreateGame
from sabacc.model.view import View
from sabacc.strategy.probability import Odds
from sabacc.table_text import table_text
from sabacc_api.access.tokens import Caller
from sabacc_api.games.account_links import AccountLinks
from sabacc_api.games.actions import Action, ActionQuery, AnAction
from sabacc_api.games.dry_runs import tried
from sabacc_api.games.lobby import GamesPage, Lobby
from sabacc_api.games.rematch import rematch
from sabacc_api.games.replies import Acted, acted_with_text, outcome_of
from sabacc_api.games.results import GameResults
from sabacc_api.games.schemas import CreateGameRequestSchema, GamesQuery, OddsQuery, ViewQuery
from sabacc_api.games.seats import Created, Seats
from sabacc_api.games.service import Games
from sabacc_api.history import text_views
from sabacc_api.history.narration import Narration
from sabacc_api.history.reading import Reader, Readers, Viewpoint
from sabacc_api.http.authentication import APP_KEY, EVEN_A_SHARE, READS_LISTS
from sabacc_api.http.common_schemas import NoQuery
from sabacc_api.http.declaration import TEXT, Routes, Tag
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.rules.routes import example_sheet
from sabacc_api.scheduling.process_pool import in_pool

routes = Routes(__name__, Tag.GAMES)


@routes.post(
    "/v1/games",
    auth=APP_KEY,
    body=CreateGameRequestSchema,
    status=201,
    examples={
        "Two players": {"seats": [{"name": "North"}, {"name": "South"}]},
        "With an open seat": {
            "reveal": "after_hand",
            "metadata": {"channel": "42"},
            "seats": [{"name": "North", "stack": 500}, {"open": True}],
        },
        "Against the computer": {
            "ruleset": "corellian-spike",
            "options": {"betting": True, "hand_ante": 2},
            "turn_seconds": 30,
            "seats": [{"name": "North"}, {"bot": "hard"}],
        },
        "A published sheet": {"preset": "yarith-bespin", "seats": [{}, {"bot": "hard"}]},
        "Scripted": {
            "seats": [{"name": "North"}, {"name": "South"}],
            "script": [{"cards": ["idiot", "coins:15", "coins:2", "flasks:8"], "dice": [1, 1, 1]}],
        },
    },
    reply_example=lambda sample: sample.created.within(
        Created, [sample.token("p1"), sample.token("p2")], sample.token(), [None, None]
    ),
)
def create_game(
    seats: Seats,
    readers: Readers,
    results: GameResults,
    caller: Caller,
    body: dict[str, Any],
    key: IdempotencyKey | None,
) -> Created:
    """Create a game

    It needs an app key. Give each player their seat's token, or a join code.
    """
    if like := body.pop("like", None):
        body = rematch(lambda game: readers.of(game, caller), results, like, body)
    created = seats.create_game(caller, CreateGame(caller.scope, **body), key)

    @after_this_request
    def locate(response: Response) -> Response:
        response.location = url_for(".get_game", game=created.game.id)
        return response

    return created


@routes.get(
    "/v1/games",
    heavy=True,
    auth=READS_LISTS,
    query=GamesQuery,
    reply_example=lambda sample: GamesPage([sample.row], None),
)
def list_games(lobby: Lobby, caller: Caller, query: dict[str, Any]) -> GamesPage:
    """List the games of an app key"""
    return lobby.games(caller.scope, **query)


@routes.get(
    "/v1/games/<game>",
    auth=EVEN_A_SHARE,
    query=ViewQuery,
    media={TEXT: lambda sample: table_text(sample.raised.game)},
    refusals=("forbidden",),
    reply_example=lambda sample: sample.dealt.game,
)
def get_game(
    narration: Narration,
    reader: Reader,
    at: int | None,
    seen_by: Viewpoint | None,
    include: str | None,
    media_type: str,
) -> View | str:
    """View a game, now or at any earlier step

    The view is all that a client needs. When `turn` is `you`, post one of `legal_actions`.

    With `Accept: text/plain` it is the table in a few lines for a chat. A seat's names its cards.
    """
    if media_type == TEXT:
        return table_text(text_views.with_labels(reader, at, seen_by))
    if include:
        return text_views.with_history(narration, reader, at, seen_by)
    return reader.view_asked(at, seen_by)


@routes.post(
    "/v1/games/<game>/actions",
    query=ActionQuery,
    body=AnAction(),
    refusals=("unsigned", "not_your_turn", "stale", "conflict", "illegal_action"),
    examples={
        "Deal": {"type": "deal"},
        "Raise": {"type": "raise", "to": 20, "seen_seq": 13},
        "Trade a card": {"type": "trade", "card": "coins:7"},
        "Stir the next deal": {"type": "entropy", "value": "a word of my own"},
        "End the game": {"type": "end_game"},
    },
    reply_example=lambda sample: Acted(*sample.raised),
)
def act(
    links: AccountLinks,
    games: Games,
    narration: Narration,
    readers: Readers,
    game: str,
    caller: Caller,
    body: Action,
    key: IdempotencyKey | None,
    include: str | None,
    dry_run: bool,
) -> Acted:
    """Play, or run the table

    Steps that need no decision, such as a shift or the showdown, happen within the action that
    leads to them. A refused action changes nothing.

    After `set_key`, every action of that seat needs `seen_seq` and a `proof`.
    """
    if dry_run:
        return tried(readers.of(game, caller), body.command, games.log.database.clock.now())
    command, text = links.encrypt_link(game, caller, body.command), bool(include)
    done = games.play(game, caller, command, key, body.seen_seq, body.proof, labels=text)
    if text:
        return acted_with_text(done, caller, narration)
    return Acted(*outcome_of(done, caller))


@routes.get(
    "/v1/games/<game>/odds",
    heavy=True,
    query=OddsQuery,
    refusals=("forbidden", "conflict"),
    reply_example=lambda sample: sample.odds,
)
def get_odds(reader: Reader, at: int | None, seat: int | None) -> Odds:
    """Get the odds for your own cards

    It uses only what the seat can see. With `at` and `as`, they are the odds that a seat had then.
    """
    return reader.odds(at, seat)


@routes.get(
    "/v1/games/<game>/rules",
    heavy=True,
    query=NoQuery,
    media={TEXT: lambda _: as_text(example_sheet())},
    reply_example=lambda _: example_sheet(),
)
def get_game_rules(reader: Reader, media_type: str) -> RuleSheet | str:
    """Get a game's rule sheet

    It is for the hand in play, or else for the next one, and lists the changes still to come.
    With `Accept: text/plain` it is a page to print.
    """
    state = reader.state
    sheet = in_pool(sheet_of_game, state.table, state.hand is not None, state.rules_version)
    return as_text(sheet) if media_type == TEXT else sheet
