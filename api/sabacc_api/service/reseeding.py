"""Dropping the decks that a restore has brought back."""

from typing import Literal

import msgspec

from sabacc.commands.host import Reseed
from sabacc.play.command import OPERATOR
from sabacc_api.problems import Problem
from sabacc_api.service.games import Games, Intent


def reseed_game(games: Games, game: str) -> Literal["voided", "reseeded", "ended", "damaged"]:
    """One game's fault must not leave the others with their old decks."""
    try:
        appended = games.submit(game, None, lambda _: Intent(Reseed(), OPERATOR))
    except Problem as problem:
        if problem.details.code == "conflict":
            return "ended"
        raise
    except (msgspec.MsgspecError, LookupError, TypeError):
        return "damaged"
    voided = any(entry["type"] == "hand_voided" for entry in appended.entries)
    return "voided" if voided else "reseeded"
