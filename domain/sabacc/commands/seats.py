"""Joining, leaving, sitting out and adding chips (TBL-10)."""

from typing import Annotated

from msgspec import Meta

from sabacc.commands.accounts import Ciphertext, link_new_seat
from sabacc.commands.base import TableCommand, missing_seat, unknown_player
from sabacc.commands.keys import set_key
from sabacc.events.game import EntropyAdded
from sabacc.events.seats import (
    ChipsAdded,
    ChipsRequested,
    LeaveRequested,
    PlayerSeated,
    SeatOpened,
    SeatReclaimed,
    SeatSatIn,
    SeatSatOut,
    TokenReplaced,
)
from sabacc.model.proof import SeatKey
from sabacc.model.refusal import Refusal, conflict, illegal
from sabacc.model.table import BotLevel, Table
from sabacc.model.types import MAX_TABLE_CHIPS, Chips, Name, SeatNumber, Stack, about
from sabacc.play.command import GUEST, HOST
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules

SPECTATOR = "spectator"

NamedPlayer = Annotated[
    Annotated[str, Meta(min_length=1, max_length=20)] | None,
    about("A seated player's id, such as `p3`. Give this, `seat`, or both if they must agree."),
]


class AddEntropy(TableCommand, frozen=True, tag="entropy"):
    """Stir the next deal with any text. It is public, and replaces the seat's earlier value."""

    value: Annotated[str, Meta(min_length=1, max_length=256)]

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        context.emit(EntropyAdded(int(context.envelope.by), self.value))
        return None


class SitOut(TableCommand, frozen=True, tag="sit_out"):
    """Miss the hands after this one. In a knock-out, the server plays them for the seat."""

    @classmethod
    def ruled_out(cls, rules: Rules, table: Table) -> Refusal | None:
        """A knock-out allows sitting out and back in, as it deals the seat in anyway."""
        return None if table.is_knock_out else _table_closed(rules, table)

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        seat = int(context.envelope.by)
        if refusal := self.ruled_out(rules, context.state.table):
            return refusal
        if context.state.table.seats[seat].sitting_out:
            return conflict("You are already sitting out.")
        context.emit(SeatSatOut(seat))
        return None


class SitIn(TableCommand, frozen=True, tag="sit_in"):
    """Be dealt in again from the next hand."""

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        number = int(context.envelope.by)
        seat = context.state.table.seats[number]
        if not seat.sitting_out and not seat.timeouts:
            return conflict("You are not sitting out.")
        if seat.sitting_out and (refusal := SitOut.ruled_out(rules, context.state.table)):
            return refusal
        context.emit(SeatSatIn(number))
        return None


class Leave(TableCommand, frozen=True, tag="leave"):
    """Leave the table. The server plays out the seat's hand."""

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        context.emit(LeaveRequested(int(context.envelope.by)))
        return None


class RemovePlayer(TableCommand, frozen=True, tag="remove_player"):
    """Make a player or bot leave, or close an open seat."""

    SENDERS = (HOST,)

    seat: SeatNumber | None = None
    player: NamedPlayer = None

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        seat = _seat_named(context, self.seat, self.player)
        if isinstance(seat, Refusal):
            return seat
        if refusal := _seat_vacant(context, seat):
            return refusal
        context.emit(LeaveRequested(seat))
        return None


class AddChips(TableCommand, frozen=True, kw_only=True, tag="add_chips"):
    """Add to a seat's stack, after the hand in play if there is one."""

    SENDERS = (HOST,)

    seat: SeatNumber | None = None
    player: NamedPlayer = None
    chips: Chips

    @classmethod
    def ruled_out(cls, rules: Rules, table: Table) -> Refusal | None:
        if refusal := _table_closed(rules, table):
            return refusal
        if rule := rules.stacks_fixed_by:
            return illegal(rule, "This rule set fixes every stack, so no chips can be added")
        return None

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        seat = _seat_named(context, self.seat, self.player)
        if isinstance(seat, Refusal):
            return seat
        if (
            refusal := _seat_vacant(context, seat)
            or self.ruled_out(rules, context.state.table)
            or _over_chip_limit(context, self.chips)
        ):
            return refusal
        context.emit((ChipsRequested if context.state.hand else ChipsAdded)(seat, self.chips))
        return None


class OpenSeat(TableCommand, frozen=True, tag="open_seat"):
    """Open the lowest free seat to a join code, or give it to a bot or a `given` player."""

    SENDERS = (HOST,)

    bot: BotLevel | None = None
    name: Name | None = None
    stack: Stack | None = None
    given: bool = False
    ciphertext: Ciphertext | None = None  # of the seat's account

    @classmethod
    def ruled_out(cls, rules: Rules, table: Table) -> Refusal | None:
        return _table_closed(rules, table)

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        table = context.state.table
        stack = rules.starting_stack(rules.next_options(table), self.stack)
        if refusal := self.ruled_out(rules, table) or _over_chip_limit(context, stack):
            return refusal
        if self.bot and table.settings.real_cards:
            return Refusal("invalid", "A game with real cards has no bots (REA-1).", "REA-1", "bot")
        free = (number for number, seat in enumerate(table.seats) if seat.kind == "empty")
        seat = next(free, len(table.seats))
        if seat >= rules.max_seats:
            return conflict(f"The table is full: all {rules.max_seats} seats are taken.")
        if self.bot:
            name = self.name or bot_name(self.bot, seat)
            context.emit(PlayerSeated(seat, f"p{table.players + 1}", name, "bot", self.bot))
        elif self.given:
            name = self.name or f"Seat {seat}"
            context.emit(PlayerSeated(seat, f"p{table.players + 1}", name, "given"))
        else:
            context.emit(SeatOpened(seat, table.invitations + 1, self.name))
        if stack:
            context.emit(ChipsAdded(seat, stack))
        link_new_seat(context, seat, self.ciphertext)
        return None


class ClaimSeat(TableCommand, frozen=True, tag="claim_seat"):
    """Take the seat that a join code was made for."""

    SENDERS = (GUEST,)
    AFTER_THE_END = True  # a player whose token was replaced still needs one to dispute a hand

    invitation: int
    name: Name | None = None
    public_key: SeatKey | None = None
    ciphertext: Ciphertext | None = None  # of the seat's account, with the name that was given

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        state, table = context.state, context.state.table
        seat = invited_seat(rules, table, self.invitation)
        if isinstance(seat, Refusal):
            return seat
        if table.seats[seat].player is None:
            name = self.name or table.name(seat)
            context.emit(PlayerSeated(seat, f"p{table.players + 1}", name, "claimed"))
            link_new_seat(context, seat, self.ciphertext)
        elif state.hand and seat in state.hand.seats:
            # The host has seen this code, so it must not open the seat's live cards.
            return conflict("This seat is in the hand in play. Claim it when the hand ends.")
        else:
            context.emit(SeatReclaimed(seat))
        if self.public_key and self.public_key != table.seats[seat].public_key:
            return set_key(context, seat, self.public_key)
        return None


class ReplaceToken(TableCommand, frozen=True, tag="replace_token"):
    """End a seat's or a player's token or, with neither, the spectators'."""

    SENDERS = (HOST,)
    AFTER_THE_END = True

    seat: SeatNumber | None = None
    player: NamedPlayer = None

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        table = context.state.table
        holder, invitation = SPECTATOR, None
        if self.seat is not None or self.player is not None:
            number = _seat_named(context, self.seat, self.player)
            if isinstance(number, Refusal):
                return number
            seat = table.seats[number]
            if seat.player is None or seat.bot:
                return conflict(f"Seat {number} has no token to replace.")
            holder = seat.player
            invitation = table.invitations + 1 if seat.kind == "claimed" else None
        context.emit(TokenReplaced(holder, table.token_versions.get(holder, 0) + 1, invitation))
        return None


def invited_seat(rules: Rules, table: Table, invitation: int) -> int | Refusal:
    """The seat that an invitation is for, or why it can no longer be claimed."""
    invited = [n for n, seat in enumerate(table.seats) if seat.invitation == invitation]
    if not invited or table.seats[invited[0]].leaving:
        return conflict("This join code has been used or withdrawn. Ask the host for another.")
    if table.seats[invited[0]].player is None:
        if table.status == "ended":
            return conflict("The game has ended.")
        if refusal := _table_closed(rules, table):
            return refusal
    return invited[0]


def bot_name(level: BotLevel, seat: int) -> str:
    return f"{level.title()} bot {seat}"


def _table_closed(rules: Rules, table: Table) -> Refusal | None:
    rule = rules.closed_by(table)
    return illegal(rule, "Once this game starts, its seats and chips are fixed") if rule else None


def _seat_named(context: DecisionContext, seat: int | None, player: str | None) -> int | Refusal:
    """The seat that a host's command is for. A player's id never passes on to someone else."""
    table = context.state.table
    if seat is not None and (refusal := missing_seat(context, seat)):
        return refusal
    if player is None:
        return (
            Refusal("invalid", "Give a seat or a player.", field="seat") if seat is None else seat
        )
    if refusal := unknown_player(table, player):
        return refusal
    own = table.seat_of(player)
    if own is None:
        return Refusal("stale", f"Player {player} has left the table.")
    if seat not in (None, own):
        return Refusal("invalid", f"Player {player} has seat {own}, not {seat}.", field="seat")
    return own


def _seat_vacant(context: DecisionContext, number: int) -> Refusal | None:
    seat = context.state.table.seats[number]
    if seat.kind == "empty" or seat.leaving:
        return conflict(f"The player in seat {number} has left.")
    return None


def _over_chip_limit(context: DecisionContext, chips: int) -> Refusal | None:
    state = context.state
    held = sum(seat.stack + seat.incoming for seat in state.table.seats) + state.table.sabacc_pot
    if held + (state.hand.pot if state.hand else 0) + chips > MAX_TABLE_CHIPS:
        return conflict(f"A table holds at most {MAX_TABLE_CHIPS:,} chips.")
    return None
