"""Replacing the seeds that a restore has brought back, since their cards may have been seen."""

from typing import Literal

from sabacc.commands.host import Reseed
from sabacc.play.command import OPERATOR
from sabacc_api.problems import Problem
from sabacc_api.service.games import Games, Intent
from sabacc_api.store.row_codec import DAMAGE


def reseed_game(games: Games, game: str) -> Literal["voided", "reseeded", "ended", "damaged"]:
    """Returns what became of the game. A damaged one raises nothing, so the rest are reseeded."""
    try:
        appended = games.submit(game, None, lambda _: Intent(Reseed(), OPERATOR))
    except Problem as problem:
        if problem.details.code == "conflict":
            return "ended"
        raise
    except DAMAGE:
        return "damaged"
    voided = any(entry["type"] == "hand_voided" for entry in appended.entries)
    return "voided" if voided else "reseeded"
