"""Players coming and going, and the chips that they bring."""

from typing import Literal

from sabacc.events.base import ChipsMoved, TableEvent
from sabacc.events.narrator import Narrator, ordinal
from sabacc.model.seat_labels import visible_part
from sabacc.model.state import State
from sabacc.model.table import BotLevel, GoingOut, Placing, Seat
from sabacc.model.types import replace


class SeatOpened(TableEvent, frozen=True, tag="seat_opened"):
    """A seat waits for whoever brings the join code of this invitation."""

    seat: int
    invitation: int
    name: str | None = None

    def apply(self, state: State) -> State:
        seat = Seat("open", 0, self.name, invitation=self.invitation)
        table = state.table.with_seat(self.seat, seat)
        return replace(state, table=replace(table, invitations=self.invitation))

    def tell(self, narrator: Narrator) -> str:
        return f"The host opens seat {self.seat}."


class PlayerSeated(TableEvent, frozen=True, tag="player_seated"):
    """A new player has the seat: a bot, or a person who claimed it or was given it by the host."""

    seat: int
    player: str
    name: str
    kind: Literal["claimed", "bot", "given"]
    bot: BotLevel | None = None

    def apply(self, state: State) -> State:
        table = state.table
        waiting = table.seats[self.seat] if self.seat < len(table.seats) else Seat("empty", 0)
        seat = Seat(self.kind, waiting.stack, self.name, self.player, table.hand + 1, self.bot)
        seat = replace(seat, incoming=waiting.incoming)
        table = replace(table.with_seat(self.seat, seat), players=table.players + 1)
        return replace(state, table=table)

    def tell(self, narrator: Narrator) -> str:
        name = self.name if visible_part(self.name) else "A new player"
        return f"{name} takes seat {self.seat}."


class TokenReplaced(TableEvent, frozen=True, tag="token_replaced"):
    """The token of a player, or of "spectator", ends. A claimed seat must be claimed again."""

    holder: str
    version: int
    invitation: int | None = None

    def apply(self, state: State) -> State:
        table = state.table
        state = state.with_table(token_versions={**table.token_versions, self.holder: self.version})
        seat = table.seat_of(self.holder)
        if self.invitation is None or seat is None:
            return state
        state = state.with_table(invitations=self.invitation)
        return state.with_seat(seat, invitation=self.invitation)

    def tell(self, narrator: Narrator) -> str:
        seat = narrator.state.table.seat_of(self.holder)
        holder = "the spectators" if seat is None else narrator.name(seat)
        return f"The host replaces the token of {holder}."


class SeatReclaimed(TableEvent, frozen=True, tag="seat_reclaimed"):
    """A replaced token's join code is used, by the seat's player or by the host, who saw it."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat(self.seat, invitation=None)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.seat)
        return f"The seat of {name} is reclaimed, with a join code that the host has seen."


class SeatSatOut(TableEvent, frozen=True, tag="seat_sat_out"):
    """A seat is not dealt in from the next hand on."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat(self.seat, sitting_out=True)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} sits out from the next hand."


class SeatSatIn(TableEvent, frozen=True, tag="seat_sat_in"):
    """A seat is dealt in again from the next hand on."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat(self.seat, sitting_out=False, timeouts=0)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} sits back in."


class LeaveRequested(TableEvent, frozen=True, tag="leave_requested"):
    """A player leaves, or is removed by the host, as soon as no hand is in play."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat(self.seat, leaving=True)

    def tell(self, narrator: Narrator) -> str | None:
        return (
            f"{narrator.name(self.seat)} is leaving after this hand."
            if narrator.state.hand
            else None
        )

    def tell_briefly(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} is leaving."


class PlayerLeft(ChipsMoved, frozen=True, tag="player_left"):
    """The seat is empty, and its stack leaves the table."""

    IN_PLAY = False
    SOURCE = "stack"
    TARGET = "outside"

    def apply(self, state: State) -> State:
        state = super().apply(state).with_kept(self.seat, ())
        state = state.with_proof(self.seat, state.seq)  # the key may come back, in another seat
        if state.table.settings.tournament:
            state = state.with_table(departures=(*state.table.departures, (self.seat, self.chips)))
        empty = Seat("empty", state.stack(self.seat))
        return replace(state, table=state.table.with_seat(self.seat, empty))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} leaves, and {self.chips:,} goes off the table."


class PlayerPlaced(TableEvent, frozen=True, tag="player_placed"):
    """A player of a knock-out or a Kessel game is out, or has won, and finishes in this place."""

    seat: int
    place: int
    going_out: GoingOut | None = None  # only at a tournament's table

    def apply(self, state: State) -> State:
        table, seat = state.table, state.table.seats[self.seat]
        player = seat.player or ""
        placing = Placing(self.place, player, self.seat, seat.name, table.hand, self.going_out)
        return state.with_table(places=(*table.places, placing))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} finishes in {ordinal(self.place)} place (HOU-26)."


class ChipsRequested(TableEvent, frozen=True, tag="chips_requested"):
    """The host adds chips to a seat, to arrive when the live hand ends."""

    seat: int
    chips: int

    def apply(self, state: State) -> State:
        incoming = state.table.seats[self.seat].incoming + self.chips
        return state.with_seat(self.seat, incoming=incoming)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} will get {self.chips:,} more after this hand."


class ChipsAdded(ChipsMoved, frozen=True, tag="chips_added"):
    """Chips come to the table."""

    IN_PLAY = False
    SOURCE = "outside"
    TARGET = "stack"

    def apply(self, state: State) -> State:
        return super().apply(state).with_seat(self.seat, incoming=0)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} brings {self.chips:,} to the table."
