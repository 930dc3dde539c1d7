"""Sabacc as a library: the server's own engine and auditor, with no server.

What this module exports is the whole interface. Every other module is internal.
"""

from sabacc.audit.report import Report
from sabacc.library.functions import audit, bot_play, odds, review, settle, verdict, win_chance
from sabacc.library.game import Game
from sabacc.library.player_key import PlayerKey
from sabacc.library.refused import Refused
from sabacc.model.view import View

__all__ = [
    "Game",
    "PlayerKey",
    "Refused",
    "Report",
    "View",
    "audit",
    "bot_play",
    "odds",
    "review",
    "settle",
    "verdict",
    "win_chance",
]
