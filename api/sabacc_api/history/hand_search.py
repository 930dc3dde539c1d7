"""Finding a game's hands by their net, or by whether they had a showdown."""

from sqlalchemy import bindparam, func, select, true, tuple_

from sabacc.model.types import Value
from sabacc_api.db.changes import GAME
from sabacc_api.db.database import Database
from sabacc_api.db.tables import scores
from sabacc_api.problems import bad_cursor

_RANKINGS = {
    None: func.min(scores.c.hand),
    "net": -func.max(scores.c.net),
    "-net": func.min(scores.c.net),
}


class HandSearch(Value, frozen=True):
    """With no `player`, a hand is sorted by the most that anyone won, or lost, in it."""

    sort: str | None = None
    showdown: bool | None = None
    player: str | None = None


def find_hands(
    database: Database, game: str, search: HandSearch, among: range, after: int, limit: int
) -> list[int]:
    """The numbers of the hands that match, from the one that follows hand `after`, or from 0."""
    found = (
        select(_RANKINGS[search.sort].label("ranking"), scores.c.hand)
        .where(scores.c.game == GAME, scores.c.hand.between(among.start, among.stop - 1))
        .where(true() if search.player is None else scores.c.player == search.player)
        .where(true() if search.showdown is None else scores.c.showdown == search.showdown)
        .group_by(scores.c.hand)
        .subquery()
    )
    page = select(found.c.hand).order_by(*found.c).limit(bindparam("limit"))
    if after and search.sort:
        if not (last := database.read(select(found).filter_by(hand=after), game=game)):
            raise bad_cursor()
        page = page.where(tuple_(*found.c) > tuple(last[0]))
    else:
        page = page.where(found.c.hand > after)
    return [hand for (hand,) in database.read(page, game=game, limit=limit)]
