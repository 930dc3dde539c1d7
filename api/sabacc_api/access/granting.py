"""Reading a caller's grant from the game. A share and a former player get only part of it.

A derived row only says where in the log to look. The events found there decide the grant, so a
wrong row can refuse a caller but never give it more.
"""

from functools import lru_cache, partial

from sabacc.commands.seats import SPECTATOR
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.model.types import replace
from sabacc.play.command import HOST
from sabacc.record.codec import replay
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.grants import Grant, admit, role_of, sharer_of, whole_game
from sabacc_api.access.players import StoredResults
from sabacc_api.access.staff import StoredStaff
from sabacc_api.access.tokens import Caller, SharedHand
from sabacc_api.access.tournament_access import TournamentTokens
from sabacc_api.damage import Damaged
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.listings import Listings
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.log.token_nonces import nonce_of
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_work, paced

REMEMBERED_NONCES = 50_000


class Grants:
    def __init__(self, log: EventLog, listings: Listings, app_keys: AppKeys) -> None:
        self._log, self._listings, self._app_keys = log, listings, app_keys
        self._players = StoredResults(log.database)
        self._staff = StoredStaff(log.database)
        self.tournaments = TournamentTokens(log.database)
        # Only a restore or a failover changes a nonce. The heartbeat then empties this cache.
        self.nonce_of = lru_cache(REMEMBERED_NONCES)(partial(nonce_of, log.database))

    def admit(self, game: str, caller: Caller, table: Table) -> None:
        """As `admit`, and also refuses a token from a part of the game that a restore has lost."""
        admit(game, caller, table)
        holder = caller.holder
        if role_of(caller).replaceable and (
            # This is asked first, or the cache would keep that a future player has no nonce.
            (holder != SPECTATOR and int(holder[1:]) > table.players)
            or caller.nonce != self.nonce_of(game, holder, caller.version)
        ):
            lost = "The game was restored from before this token was issued."
            raise Problem("unauthorized", f"{lost} Ask the host for another.")

    def require_unrevoked(self, caller: Caller) -> None:
        """Refuses a token that has ended in a way that no game's events show."""
        if is_tournament(caller.scope):
            self.tournaments.require_current(caller)
        if caller.name and not self._staff.is_appointed(caller.nonce):
            cause = "The host has deleted this member of staff, or the app key has ended."
            raise Problem("unauthorized", f"{cause} Ask the host for another token.")
        if caller.holder != HOST:
            return
        version = self._app_keys.live_version(caller.scope)
        if version != caller.version:
            fate = "revoked" if version is None else "replaced by a new one"
            raise Problem("unauthorized", f"This app key has been {fate}.")

    def of(self, game: str, caller: Caller, state: State, *, refusable: bool = True) -> Grant:
        """The caller's grant in the game at this state. `refusable` is as for `heavy_work`."""
        self.admit(game, caller, state.table)
        return self._of_admitted(game, caller, state, refusable)

    def _of_admitted(self, game: str, caller: Caller, state: State, refusable: bool) -> Grant:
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
        left = self._state_on_leaving(whole, player)
        limit = f"This token's player has left the table, so it reads only up to event {left.seq}."
        return replace(whole, state=left, limit=limit)

    def _of_share(self, whole: Grant, shared: SharedHand) -> Grant:
        game, hand, now = whole.game, shared.hand, whole.state
        maker = sharer_of(whole.caller, now.table)
        admit(game, maker, now.table)
        if self._app_keys.live_version(now.table.settings.host) != whole.caller.version:
            raise _share_ended("the game's app key was rotated or revoked")
        then = replay(paced(self._log.up_to(game, shared.seq))) if 0 < shared.seq < now.seq else now
        if hand > then.finished_hands or not (then.head or "").startswith(shared.head):
            raise _share_ended("the game was restored from before it was made")
        sharer = self._of_admitted(game, maker, now, refusable=True)
        if hand not in sharer.hands:
            raise _share_ended("the token that made it no longer reads that hand")
        row = next(self._listings.hands(game, hand - 1, 1), None)
        if not (row and row.last_seq):
            raise Damaged.derived(game, "hands")
        # Release 1.1's shares name no event, but they are all of hands that it or 1.0 stored.
        if not (shared.seq or self._log.is_from_earlier_release(game, row.last_seq)):
            raise _share_ended("the game was restored from before it was made")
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
