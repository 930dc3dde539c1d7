"""The tables that are derived from the log. To add one, write its module and list it here."""

from sabacc.model.state import BLANK
from sabacc.record.codec import replay
from sabacc.rulesets import EVENTS
from sabacc_api.store.projections.base import StreamType
from sabacc_api.store.projections.deadlines import DEADLINES, bot_to_play
from sabacc_api.store.projections.debts import DEBTS
from sabacc_api.store.projections.disputes import DISPUTES
from sabacc_api.store.projections.games import GAMES
from sabacc_api.store.projections.hands import HANDS
from sabacc_api.store.projections.players import PLAYER_HANDS, PLAYERS
from sabacc_api.store.projections.seat_accounts import SEAT_ACCOUNTS
from sabacc_api.store.projections.summaries import SUMMARIES

__all__ = ["GAME_STREAM", "PROJECTIONS", "SINCE_1_0", "TABLES", "bot_to_play", "changes"]

SINCE_1_0 = (SUMMARIES, SEAT_ACCOUNTS, PLAYERS, PLAYER_HANDS, DEBTS)
PROJECTIONS = (GAMES, HANDS, DISPUTES, DEADLINES, *SINCE_1_0)
TABLES = tuple(projection.table for projection in PROJECTIONS)

GAME_STREAM = StreamType(BLANK, replay, EVENTS, PROJECTIONS)
changes = GAME_STREAM.changes  # most plays change only the summary
