"""Deleting a game."""

from sabacc_api.history.reading import Reader
from sabacc_api.http.authentication import APP_KEY
from sabacc_api.http.declaration import Routes, Tag
from sabacc_api.retention.service import DeletedGame, Retention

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
