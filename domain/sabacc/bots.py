"""What a bot plays."""

from typing import Any

import msgspec

from sabacc.model.chance import Stream
from sabacc.model.table import BotLevel
from sabacc.model.view import View
from sabacc.play.command import Deal, Play
from sabacc.rulesets import RULESETS
from sabacc.strategy.bot_turn import BotTurn


def choose(view: View, level: BotLevel, stream: Stream) -> Play:
    """A legal play for the viewer, whose turn it must be. A turn may take several plays."""
    if view.you is None or not view.legal_actions:
        raise ValueError("A bot needs the view of a seat that can play.")
    legal = legal_in(view)
    if len(legal) == 1:
        return legal[0]
    return RULESETS[view.ruleset].bot_play(
        BotTurn(view, level, stream, view.seats[view.you], legal)
    )


def suggest(view: View, level: BotLevel) -> Play:
    """What a bot would play. Its chance comes from the step alone, so the answer never changes."""
    return choose(view, level, Stream(b"suggestions", f"{view.id}/{view.seq}"))


def legal_in(view: View) -> list[Play]:
    plays: list[type[Play]] = [Deal, *RULESETS[view.ruleset].plays]
    kinds = {kind.kind(): kind for kind in plays}
    return [
        msgspec.convert(_play_fields(action), kinds[action["type"]])
        for action in view.legal_actions
    ]


def _play_fields(action: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in action.items() if name not in ("seen_seq", "label")}
