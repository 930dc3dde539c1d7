"""Replacing the seeds that others may know, as after a restore."""

from collections import Counter
from typing import Literal

from sabacc.commands.host import Reseed
from sabacc.events.narrator import counted
from sabacc.model.types import Value
from sabacc.play.command import OPERATOR
from sabacc_api.db.migrate import migration_lock
from sabacc_api.games.service import Games, Intent
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.problems import Problem
from sabacc_api.recovery import exposed_seeds
from sabacc_api.telemetry.progress import with_progress


class Recovery(Value, frozen=True):
    """What was done, in sentences for the operator, and the games that could not be reseeded."""

    said: list[str]
    damaged: list[str]


def recover(games: Games, *, reseed: bool) -> Recovery:
    """Reseeds every game if asked, and then adopts the database if it is a copy."""
    with migration_lock(games.log.database):
        return _recover(games, reseed)


def recover_if_copy(games: Games, *, reseed: bool) -> Recovery:
    """Of nodes that start together one does it, and the others wait."""
    database = games.log.database
    if exposed_seeds.is_copy(database):
        with migration_lock(database):
            if exposed_seeds.is_copy(database):
                return _recover(games, reseed)
    return Recovery([], [])


def replace_clear_seeds(games: Games) -> None:
    """Replaces each next seed that release 1.0 stored unencrypted. Hands in play go on."""
    exposed = exposed_seeds.games_with_clear_seeds(games.log.database)
    for game in with_progress("Replacing unencrypted seeds", exposed):
        reseed_game(games, game, keep_hand=True)


def _recover(games: Games, reseed: bool) -> Recovery:
    database, said, damaged = games.log.database, [], []
    if reseed:
        stored = [each.game for each in games.log.games() if each.last_seq]
        outcomes = {game: reseed_game(games, game) for game in with_progress("Reseeding", stored)}
        tally = Counter(outcomes.values())
        reseeded, voided = tally["reseeded"] + tally["voided"], tally["voided"]
        said += [
            f"Reseeded {counted(reseeded, 'game')}, and voided {counted(voided, 'live hand')}."
        ]
        damaged = [game for game, outcome in outcomes.items() if outcome == "damaged"]
    # This comes last, so that after an interruption the database is still seen to be a copy.
    if exposed_seeds.is_copy(database) and (paused := exposed_seeds.adopt_copy(database)):
        said.append(f"Paused {counted(paused, 'webhook')}. Each waits for its host to resume it.")
    return Recovery(said, damaged)


def reseed_game(
    games: Games, game: str, *, keep_hand: bool = False
) -> Literal["voided", "reseeded", "ended", "damaged"]:
    """Returns what became of the game. A damaged one raises nothing, so the rest are reseeded."""
    try:
        appended = games.submit(game, lambda _: Intent(Reseed(keep_hand), OPERATOR))
    except Problem as problem:
        if problem.details.code == "conflict":
            return "ended"
        raise
    except DAMAGE:
        return "damaged"
    voided = any(entry["type"] == "hand_voided" for entry in appended.entries)
    return "voided" if voided else "reseeded"
