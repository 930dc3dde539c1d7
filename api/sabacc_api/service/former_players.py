"""Cutting a former player's token down to the hands of their stay.

A cut says who may call the API, not what happened in the game, so it is no event.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from sabacc.commands.disputes import OpenDispute
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.play.command import Command
from sabacc.record.codec import replay
from sabacc.record.entries import Entry, PublicKey, Signer
from sabacc_api.auth.tokens import Caller
from sabacc_api.problems import Problem
from sabacc_api.service.hands_reader import HandsReader
from sabacc_api.service.pacing import Pacer, heavy_work, paced
from sabacc_api.store.cut_tokens import Cut, CutTokens
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.listings import Listings


class FormerPlayers:
    def __init__(self, cuts: CutTokens, listings: Listings) -> None:
        self.cuts, self.listings = cuts, listings

    def cut_down(self, game: str, state: State, player: str) -> None:
        """For a player who is leaving, the cut takes effect when the hand in play ends."""
        table = state.table
        if player not in (f"p{number + 1}" for number in range(table.players)):
            known = f"p1 to p{table.players}" if table.players else "none"
            raise Problem("invalid", f"This game's players so far are {known}.", field="player")
        seat = table.seat_of(player)
        if seat is not None and not table.seats[seat].leaving:
            advice = f'Remove them first, or replace their token with "seat": {seat}.'
            raise Problem("conflict", f"{player} still has a seat. {advice}")
        with heavy_work():
            stay = self._stay(game, table.hand, player)
        self.cuts.add(game, player, Cut(*stay, table.disputes))

    def cut_of(self, game: str, caller: Caller, state: State) -> Cut | None:
        """Only the token of a player with no seat costs a query."""
        player = caller.viewer.player
        if player is None or state.table.seat_of(player) is not None:
            return None
        return self.cuts.find(game, player)

    def require_uncut(self, game: str, caller: Caller, state: State) -> None:
        if cut := self.cut_of(game, caller, state):
            raise _beyond(cut)

    def guard(self, game: str, caller: Caller, state: State, command: Command) -> None:
        """A cut token disputes each of its hands once, whatever was disputed before the cut."""
        if not (cut := self.cut_of(game, caller, state)):
            return
        if not isinstance(command, OpenDispute) or command.hand not in cut.hands:
            raise _beyond(cut)
        for record in paced(self.listings.disputes(game, None, cut.earlier_disputes)):
            opened = record[0]["data"]
            if (opened["party"], opened["hand"]) == (caller.holder, command.hand):
                which = f"hand {command.hand}, in dispute {opened['dispute']}"
                raise Problem("conflict", f"You have already disputed {which}.")

    def _stay(self, game: str, dealt: int, player: str) -> tuple[int, int]:
        """The first and last hand dealt while the player had a seat. Ids are given out in order."""
        pause = Pacer()

        def table_of(hand: int) -> Table:
            pause()
            return replay([next(self.listings.hands(game, hand - 1, 1)).started]).table

        hands = range(1, dealt + 1)
        before = bisect_left(hands, int(player[1:]), key=lambda hand: table_of(hand).players)
        last = bisect_left(hands, True, before, key=lambda h: table_of(h).seat_of(player) is None)
        return before + 1, last


class StayReader(HandsReader):
    """What a cut token reads: its hands, the disputes about them, and no later hand's secret."""

    def __init__(
        self, log: EventLog, listings: Listings, game: str, caller: Caller, state: State, cut: Cut
    ) -> None:
        super().__init__(log, listings, game, caller, state, cut.hands)
        self._cut = cut
        if cut.last_hand < state.table.hand:
            self.last_hand = cut.last_hand

    def dispute_records(self, status: str | None, after: int, limit: int) -> list[list[Entry]]:
        records = paced(self._listings.disputes(self.game, status, after))
        own = (record for record in records if record[0]["data"]["hand"] in self.hands)
        return self._known(islice(own, limit))

    def export(self, hand: int | None, keys: list[PublicKey], signer: Signer) -> Iterator[bytes]:
        if hand is None:
            raise _beyond(self._cut, " Export them one at a time, with `?hand=`.")
        return super().export(hand, keys, signer)

    def _beyond(self) -> Problem:
        return _beyond(self._cut)


def _beyond(cut: Cut, advice: str = "") -> Problem:
    first, last = cut.first_hand, cut.last_hand
    hands = f"hands {first} to {last}" if first < last else f"hand {first}"
    stay = f"It reads, exports and disputes only {hands}." if cut.hands else "They played no hand."
    return Problem("forbidden", f"This token's player has left the table. {stay}{advice}")
