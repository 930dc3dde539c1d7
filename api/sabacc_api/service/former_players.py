"""Cutting a former player's token down to the hands of their stay.

A cut says who may call the API, not what happened in the game, so it is no event.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from math import inf

from sabacc.commands.disputes import OpenDispute
from sabacc.model.state import State
from sabacc.model.table import Table
from sabacc.model.view import View
from sabacc.play.command import Command
from sabacc.record.codec import replay
from sabacc.record.entries import Entry, PublicKey, Signer
from sabacc_api.auth.tokens import Caller
from sabacc_api.problems import Problem
from sabacc_api.service.pacing import paced
from sabacc_api.service.reading import Reader, Viewpoint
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
        self.cuts.add(game, player, Cut(*self._stay(game, table.hand, player), table.disputes))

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

        def table_of(hand: int) -> Table:
            return replay([next(self.listings.hands(game, hand - 1, 1)).started]).table

        hands = range(1, dealt + 1)
        before = bisect_left(hands, int(player[1:]), key=lambda hand: table_of(hand).players)
        last = bisect_left(hands, True, before, key=lambda h: table_of(h).seat_of(player) is None)
        return before + 1, last


class StayReader(Reader):
    """What a cut token reads: its hands, the disputes about them, and no later hand's secret."""

    def __init__(
        self, log: EventLog, listings: Listings, game: str, caller: Caller, state: State, cut: Cut
    ) -> None:
        super().__init__(log, listings, game, caller, state)
        self._cut = cut
        if cut.last_hand < state.table.hand:
            self.last_hand = cut.last_hand

    @property
    def hands(self) -> range:
        return self._cut.hands

    def view(self) -> View:
        raise _beyond(self._cut)

    def last_view(self) -> View:
        return self.view_at(self._seqs()[-1], None)

    def view_at(self, seq: int | None, seen_by: Viewpoint | None) -> View:
        self._require_events(seq or self.state.seq)
        return super().view_at(seq, seen_by)

    def entries(self, first: int, last: int, most_bytes: float = inf) -> list[Entry]:
        self._require_events(first, last)
        return super().entries(first, last, most_bytes)

    def dispute_records(self, status: str | None, after: int, limit: int) -> list[list[Entry]]:
        records = paced(self._listings.disputes(self.game, status, after))
        own = (record for record in records if record[0]["data"]["hand"] in self.hands)
        return self._known(islice(own, limit))

    def export(self, hand: int | None, keys: list[PublicKey], signer: Signer) -> Iterator[bytes]:
        if hand is None:
            raise _beyond(self._cut, " Export them one at a time, with `?hand=`.")
        return super().export(hand, keys, signer)

    def require_hand(self, number: int) -> None:
        if number not in self.hands:
            raise _beyond(self._cut)

    def _require_events(self, *seqs: int) -> None:
        own = self._seqs()
        if any(seq not in own for seq in seqs):
            raise _beyond(self._cut)

    def _seqs(self) -> range:
        """From the first deal of the stay to the end of its last hand."""
        if not self.hands:
            return range(0)
        ends = self.hands[0], self.hands[-1]
        first, last = (self._listings.spans(self.game, hand, hand)[hand] for hand in ends)
        return range(first[0], (last[1] or self.state.seq) + 1)


def _beyond(cut: Cut, advice: str = "") -> Problem:
    first, last = cut.first_hand, cut.last_hand
    hands = f"hands {first} to {last}" if first < last else f"hand {first}"
    stay = f"It reads, exports and disputes only {hands}." if cut.hands else "They played no hand."
    return Problem("forbidden", f"This token's player has left the table. {stay}{advice}")
