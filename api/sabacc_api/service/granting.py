"""Reading a caller's grant from the game. A share and a former player get only part of it.

A derived row only says where in the log to look. The events found there decide the grant, so a
wrong row can refuse a caller but never give it more.
"""

from sabacc.model.state import State
from sabacc.model.types import replace
from sabacc.play.command import HOST
from sabacc.record.codec import replay
from sabacc_api.auth.grants import Grant, admit, sharer_of, whole_game
from sabacc_api.auth.tokens import Caller, SharedHand
from sabacc_api.damage import Damaged
from sabacc_api.problems import Problem
from sabacc_api.service.pacing import heavy_work, paced
from sabacc_api.store.app_keys import AppKeys
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.listings import Listings
from sabacc_api.store.results import StoredResults


class Grants:
    def __init__(self, log: EventLog, listings: Listings, app_keys: AppKeys) -> None:
        self._log, self._listings, self._app_keys = log, listings, app_keys
        self._players = StoredResults(log.database)

    def require_unrevoked(self, caller: Caller) -> None:
        """Refuses an app key that has been revoked or rotated, which no game's events show."""
        if caller.holder != HOST:
            return
        version = self._app_keys.live_version(caller.scope)
        if version != caller.version:
            fate = "revoked" if version is None else "replaced by a new one"
            raise Problem("unauthorized", f"This app key has been {fate}.")

    def of(self, game: str, caller: Caller, state: State, *, refusable: bool = True) -> Grant:
        """The caller's grant in the game at this state. `refusable` is as for `heavy_work`."""
        admit(game, caller, state.table)
        grant = whole_game(game, caller, state)
        player = grant.viewer.player
        if caller.shared:
            with heavy_work(refusable=refusable):
                return self._of_share(grant, caller.shared)
        if player and state.table.seat_of(player) is None:
            with heavy_work(refusable=refusable):
                return self._of_former_player(grant, player)
        return grant

    def _of_former_player(self, whole: Grant, player: str) -> Grant:
        if int(player[1:]) > whole.state.table.players:
            raise Problem("unauthorized", "The game was restored from before this player joined.")
        left = self._state_on_leaving(whole, player)
        limit = f"This token's player has left the table, so it reads only up to event {left.seq}."
        return replace(whole, state=left, limit=limit)

    def _of_share(self, whole: Grant, shared: SharedHand) -> Grant:
        game, hand, now = whole.game, shared.hand, whole.state
        sharer = self.of(game, sharer_of(whole.caller, now.table), now)
        if self._app_keys.live_version(now.table.settings.host) != whole.caller.version:
            raise _share_ended("the game's app key was rotated or revoked")
        then = replay(paced(self._log.up_to(game, shared.seq))) if 0 < shared.seq < now.seq else now
        if hand > then.finished_hands or not (then.head or "").startswith(shared.head):
            raise _share_ended("the game was restored from before it was made")
        if hand not in sharer.hands:
            raise _share_ended("the token that made it no longer reads that hand")
        row = next(self._listings.hands(game, hand - 1, 1), None)
        if not (row and row.last_seq):
            raise Damaged.derived(game, "hands")
        ended = replay(paced(self._log.between(game, row.first_seq, row.last_seq)))
        limit = f"This token is a share. It only reads hand {hand} and its views."
        as_of = then if shared.seq else ended
        return Grant(game, whole.caller, sharer.viewer, ended, as_of, hand, limit)

    def _state_on_leaving(self, whole: Grant, player: str) -> State:
        """The state after the command in which the player lost their seat."""
        stay = self._players.stay_of(whole.game, player)
        last = min(stay.left_seq or 0, whole.state.seq) if stay else 0
        state, was_seated = None, False
        for entry in paced(self._log.up_to(whole.game, last)):
            state = replay([entry], state)
            if state.table.seat_of(player) is not None:
                was_seated = True
            elif was_seated and "signature" in entry:
                return state
        raise Damaged.derived(whole.game, "players")


def _share_ended(cause: str) -> Problem:
    return Problem("unauthorized", f"This share has ended, as {cause}.")
