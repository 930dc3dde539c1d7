"""Deleting a game or a tournament."""

from sabacc_api.access.tokens import Caller
from sabacc_api.history.reading import Reader
from sabacc_api.http.authentication import APP_KEY
from sabacc_api.http.declaration import Routes, Tag
from sabacc_api.retention.service import DeletedGame, Retention
from sabacc_api.retention.tournaments import TournamentRetention
from sabacc_api.tournaments import examples

routes = Routes(__name__, Tag.GAMES)


@routes.delete(
    "/v1/games/<game>",
    auth=APP_KEY,
    refusals=("conflict",),
    reply_example=lambda sample: DeletedGame(sample.id, sample.ruled.receipt),
)
def delete_game(retention: Retention, reader: Reader) -> DeletedGame:
    """Delete a game for good

    It needs the app key. The game must have ended, have no open dispute, and be no table of a
    tournament. Its events, its results and its items in the feed all go, so export it first if you
    want a copy. From then on its tokens get `deleted`, with this same `receipt`.
    """
    return retention.delete_game(reader.game, reader.caller)


@routes.delete(
    "/v1/tournaments/<tournament>",
    auth=APP_KEY,
    refusals=("conflict",),
    reply_example=lambda _: DeletedGame(examples.sample().id, examples.sample().receipt),
)
def delete_tournament(
    retention: TournamentRetention, tournament: str, caller: Caller
) -> DeletedGame:
    """Delete a tournament for good, with all its tables

    It needs the app key. The tournament must have ended, and no table may have an open dispute.
    Its places and points leave the leaderboard. From then on its tokens get `deleted`.
    """
    return retention.delete(tournament, caller)
