"""Share tokens, each of which reads one finished hand. None is stored."""

from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.play.command import HOST
from sabacc_api.auth.tokens import SHARE, Caller, SharedHand, Tokens
from sabacc_api.problems import Problem
from sabacc_api.service.former_players import FormerPlayers
from sabacc_api.service.hands_reader import HandsReader
from sabacc_api.service.reading import Reader, Viewpoint
from sabacc_api.store.app_keys import AppKeys
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.listings import Listings


class Share(Value, frozen=True):
    """A token that reads one hand of this game."""

    token: str
    game: str
    hand: int


class ShareReader(HandsReader):
    """Reads one hand as its sharer may, and opens no secret that serves anything else."""

    def __init__(
        self, log: EventLog, listings: Listings, game: str, sharer: Caller, state: State, hand: int
    ) -> None:
        super().__init__(log, listings, game, sharer, state, range(hand, hand + 1))
        self.only_hand = hand

    def view(self) -> View:
        return self.last_view()

    def view_at(self, seq: int | None, seen_by: Viewpoint | None) -> View:
        return super().view_at(seq or self._seqs()[-1], seen_by)

    def _beyond(self) -> Problem:
        return beyond_share(self.hands[0])


class Shares:
    def __init__(
        self, tokens: Tokens, app_keys: AppKeys, log: EventLog, former_players: FormerPlayers
    ) -> None:
        self._tokens, self._app_keys = tokens, app_keys
        self._log, self._former_players = log, former_players

    def create(self, reader: Reader, hand: int) -> Share:
        reader.require_finished(hand)
        sharer = reader.caller
        key_version = sharer.version if sharer.holder == HOST else self._key_version(reader.state)
        if key_version is None:
            raise Problem("conflict", "This game's app key has been revoked, so nothing is shared.")
        shared = SharedHand(hand, sharer.holder, sharer.version)
        share = Caller(SHARE, reader.game, key_version, shared)
        return Share(self._tokens.issue(share), reader.game, hand)

    def reader(self, game: str, share: Caller, state: State) -> ShareReader:
        """Refuses a share that has ended. `Caller.admit` has checked the token that made it."""
        assert share.shared is not None
        hand, sharer = share.shared.hand, share.sharer(state)
        if self._key_version(state) != share.version:
            raise _ended("the game's app key was rotated or revoked")
        cut = self._former_players.cut_of(game, sharer, state)
        if cut and hand not in cut.hands:
            raise _ended("the token that made it no longer reads that hand")
        if hand > state.finished_hands:
            raise _ended("the game was restored from before the end of that hand")
        return ShareReader(self._log, self._former_players.listings, game, sharer, state, hand)

    def _key_version(self, state: State) -> int | None:
        return self._app_keys.live_version(state.table.settings.host)


def beyond_share(hand: int) -> Problem:
    return Problem("forbidden", f"This token is a share. It only reads hand {hand} and its views.")


def _ended(cause: str) -> Problem:
    return Problem("unauthorized", f"This share has ended, as {cause}.")
