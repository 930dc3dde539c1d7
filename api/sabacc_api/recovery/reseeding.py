"""Replacing the seeds that others may know, as after a restore."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from sabacc.commands.host import Reseed
from sabacc.events.narrator import counted
from sabacc.model.types import Value
from sabacc.play.command import OPERATOR
from sabacc.record.entries import Entry
from sabacc.tournament import commands
from sabacc_api.db.database import Database
from sabacc_api.db.migrate import migration_lock
from sabacc_api.games.service import Games, Intent
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.parts import Parts
from sabacc_api.problems import Problem
from sabacc_api.recovery import exposed_seeds
from sabacc_api.telemetry.progress import with_progress
from sabacc_api.tournaments.service import Tournaments

Outcome = Literal["voided", "reseeded", "ended", "damaged"]


class Recovery(Value, frozen=True):
    """What was done, in sentences for the operator, and the games that could not be reseeded."""

    said: list[str]
    damaged: list[str]


def recover(parts: Parts, *, reseed: bool) -> Recovery:
    """Reseeds every game and tournament if asked, and then adopts the database if it is a copy."""
    with migration_lock(parts[Database]):
        return _recover(parts, reseed)


def recover_if_copy(parts: Parts, *, reseed: bool) -> Recovery:
    """Of nodes that start together one does it, and the others wait."""
    database = parts[Database]
    if exposed_seeds.is_copy(database):
        with migration_lock(database):
            if exposed_seeds.is_copy(database):
                return _recover(parts, reseed)
    return Recovery([], [])


def replace_clear_seeds(games: Games) -> None:
    """Replaces each next seed that release 1.0 stored unencrypted. Hands in play go on."""
    exposed = exposed_seeds.games_with_clear_seeds(games.log.database)
    for game in with_progress("Replacing unencrypted seeds", exposed):
        reseed_game(games, game, keep_hand=True)


def _recover(parts: Parts, reseed: bool) -> Recovery:
    games, database, said, damaged = parts[Games], parts[Database], [], []
    if reseed:
        stored = [each.game for each in games.log.games() if each.last_seq]
        played = [game for game in stored if not is_tournament(game)]
        outcomes = {game: reseed_game(games, game) for game in with_progress("Reseeding", played)}
        tally = Counter(outcomes.values())
        reseeded, voided = tally["reseeded"] + tally["voided"], tally["voided"]
        said += [
            f"Reseeded {counted(reseeded, 'game')}, and voided {counted(voided, 'live hand')}."
        ]
        draws = {each: _reseed_draw(parts, each) for each in stored if is_tournament(each)}
        if drawn := Counter(draws.values())["reseeded"]:
            said += [f"Reseeded the next draw of {counted(drawn, 'tournament')}."]
        damaged = [each for each, outcome in (outcomes | draws).items() if outcome == "damaged"]
    # This comes last, so that after an interruption the database is still seen to be a copy.
    if exposed_seeds.is_copy(database) and (paused := exposed_seeds.adopt_copy(database)):
        said.append(f"Paused {counted(paused, 'webhook')}. Each waits for its host to resume it.")
    return Recovery(said, damaged)


def _reseed_draw(parts: Parts, tournament: str) -> Outcome:
    return _reseeded(
        lambda: parts[Tournaments].submit(tournament, commands.Reseed(), OPERATOR).entries
    )


def reseed_game(games: Games, game: str, *, keep_hand: bool = False) -> Outcome:
    return _reseeded(
        lambda: games.submit(game, lambda _: Intent(Reseed(keep_hand), OPERATOR)).entries
    )


def _reseeded(reseed: Callable[[], list[Entry]]) -> Outcome:
    """What became of a stream. A damaged one raises nothing, so the rest are reseeded."""
    try:
        entries = reseed()
    except Problem as problem:
        if problem.details.code in ("conflict", "not_found"):  # it has ended, or has been deleted
            return "ended"
        raise
    except DAMAGE:
        return "damaged"
    voided = any(entry["type"] == "hand_voided" for entry in entries)
    return "voided" if voided else "reseeded"
