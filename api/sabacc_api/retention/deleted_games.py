"""Telling a deleted game's tokens how it ended."""

from sqlalchemy import select

from sabacc.record.entries import Receipt, Signature
from sabacc_api.access.tokens import Caller
from sabacc_api.db.changes import GAME
from sabacc_api.db.database import Database
from sabacc_api.db.tables import deleted_games
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.problems import game_deleted

_END = select(deleted_games).where(deleted_games.c.game == GAME)


def require_undeleted(database: Database, game: str, caller: Caller) -> None:
    """Refuses a deleted game's own tokens. To anyone else it is a game that does not exist."""
    for row in database.read(_END, game=game):
        if caller.scope in (game, row.host, row.part_of):
            signature = Signature(row.signing_key, row.signature.hex())
            end = Receipt(game, row.seq, row.hash.hex(), signature)
            raise game_deleted(end, "tournament" if is_tournament(game) else "game")
