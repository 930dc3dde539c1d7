"""A tournament on the leaderboards, and what keeps its entrants from being erased."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select

from sabacc.tournament.state import Tournament
from sabacc_api.accounts.keeping import Finish, KeptGame, record_tournament
from sabacc_api.accounts.totals import LOCK
from sabacc_api.db.tables import (
    counted,
    game_standings,
    kept_games,
    players,
    tournament_entrants,
    tournament_tables,
    tournaments,
)
from sabacc_api.log.people import HOLD_OFF_ERASING
from sabacc_api.problems import Problem
from sabacc_api.tournaments.service import Tournaments

_uncounted = (tournaments.c.game == bindparam("id")) & ~tournaments.c.counted
_UNCOUNTED = select(tournaments.c.game).where(_uncounted)
_MARK_COUNTED = (
    tournaments.update().where(_uncounted).values(counted=True).returning(tournaments.c.created_at)
)
_COUNTED = (
    select(*counted.c["digest", "games_won", "points", "ended_at"])
    .add_columns(*kept_games.c["ruleset", "metadata"])
    .join(kept_games, kept_games.c.game == counted.c.game)
    .where(counted.c.game == bindparam("id"))
)
# A table with no report, such as a walkover, ends when it is typed up and so says nothing.
_LAST_PLAYED = (
    select(func.max(game_standings.c.ended_at))
    .join(tournament_tables, tournament_tables.c.game == game_standings.c.game)
    .join(players, players.c.game == game_standings.c.game)
    .where(tournament_tables.c.tournament == bindparam("id"), players.c.hands > 0)
)
_STILL_RUNNING = (
    select(tournaments.c.game)
    .join(tournament_entrants, tournament_entrants.c.game == tournaments.c.game)
    .where(tournament_entrants.c.digest == bindparam("whose"), tournaments.c.status != "ended")
    .limit(1)
)


def count_results(service: Tournaments, state: Tournament) -> None:
    """Adds an ended tournament to its entrants' totals, unless that has been done."""
    database, terms = service.log.database, state.terms
    if not database.read(_UNCOUNTED, id=state.id):
        return
    ended_at = _ended_at(service, state)
    finishes = _best_finishes(service, state)
    with database.transaction() as connection:
        connection.execute(HOLD_OFF_ERASING)
        connection.execute(LOCK)
        if created_at := connection.scalar(_MARK_COUNTED, {"id": state.id}):
            linked = select(tournament_entrants.c.digest).filter_by(game=state.id)
            unerased = set(connection.scalars(linked))
            kept = KeptGame(
                game=state.id,
                host=terms.host,
                created_at=created_at,
                ruleset=terms.ruleset,
                metadata=terms.metadata,
            )
            finishes = [each for each in finishes if each.digest in unerased]
            record_tournament(connection, kept, ended_at, finishes)


def is_miscounted(service: Tournaments, state: Tournament) -> bool:
    """Whether what the leaderboards hold for an ended tournament differs from its log."""
    database, terms = service.log.database, state.terms
    if state.status != "ended" or database.read(_UNCOUNTED, id=state.id):
        return False
    shared = _ended_at(service, state), terms.ruleset, terms.metadata
    right = {
        each.digest: (each.games_won, each.points, *shared)
        for each in _best_finishes(service, state)
    }
    return right != {row[0]: row[1:] for row in database.read(_COUNTED, id=state.id)}


def refuse_if_entered(connection: Connection, digest: bytes) -> None:
    if tournament := connection.scalar(_STILL_RUNNING, {"whose": digest}):
        raise Problem(
            "conflict",
            f"This person has entered tournament {tournament}, which has not ended. "
            "End it, and try again.",
        )


def _ended_at(service: Tournaments, state: Tournament) -> datetime:
    """With real cards it is when the last table was played, which may be typed up later."""
    if state.terms.real_cards:
        [(played_at,)] = service.log.database.read(_LAST_PLAYED, id=state.id)
        if isinstance(played_at, datetime):
            return played_at
    return service.time_of(state, state.seq)


def _best_finishes(service: Tournaments, state: Tournament) -> list[Finish]:
    """Of one account's entries, only the best counts (TRN-9), and none that was never seated."""
    if not state.hands:
        return []
    finishes = [
        Finish(f"e{number}", person.digest, entrant.ciphertext, entrant.place, entrant.points)
        for number, person in service.people(state).items()
        if (entrant := state.entrant(number)).round and entrant.place and entrant.ciphertext
    ]
    finishes.sort(key=lambda each: (-each.place, each.points))
    return list({each.digest: each for each in finishes}.values())
