"""Creating a game."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from sabacc.commands.accounts import Metadata, link_new_seat
from sabacc.commands.base import TableCommand
from sabacc.commands.ruled_out import ruled_out_by_deal
from sabacc.commands.seats import OpenSeat, bot_name
from sabacc.events.game import GameCreated, carry
from sabacc.model.cards import Deck
from sabacc.model.chance import Script
from sabacc.model.refusal import Invalid, Refusal
from sabacc.model.state import BLANK, State
from sabacc.model.table import (
    MAX_LEVELS,
    BotLevel,
    Citation,
    Ends,
    Level,
    Reveal,
    Seat,
    Settings,
    Table,
    Timer,
)
from sabacc.model.types import Name, SeatNumber, Stack, Value, replace
from sabacc.play.command import HOST
from sabacc.play.context import DecisionContext
from sabacc.play.game_end import check_ends, options_for_ends
from sabacc.play.option_changes import checked_levels
from sabacc.play.rules import Rules


class NewSeat(Value, frozen=True):
    """A named player, a `bot`, or an `open` seat that a join code claims."""

    name: Name | None = None
    stack: Stack | None = None
    bot: BotLevel | None = None
    open: bool = False


class CreateGame(TableCommand, frozen=True, tag="create_game"):
    """Set up a table. No cards are dealt yet."""

    SENDERS = (HOST,)

    host: str
    seats: Annotated[tuple[NewSeat, ...], Meta(min_length=2, max_length=8)]
    ruleset: str = "standard"
    options: dict[str, Any] = field(default_factory=dict)
    reveal: Reveal = "after_game"
    turn_seconds: Annotated[int, Meta(ge=1, le=30 * 86400)] | None = None
    auto_deal: bool = False
    metadata: Metadata = field(default_factory=dict)
    # An entry is None only in a record whose reader may not see it.
    script: Annotated[tuple[Script | None, ...], Meta(max_length=200)] = ()
    sabacc_pot: Stack = 0
    dealer: SeatNumber | None = None
    levels: Annotated[tuple[Level, ...], Meta(max_length=MAX_LEVELS)] = ()
    wait_for_invited: bool | None = None  # None: only if nobody can join later (HOU-30)
    ciphertexts: tuple[str | None, ...] = ()  # of the seats' accounts, if any has one
    ends: Ends | None = None
    cards: Literal["dealt", "real"] = "dealt"
    tournament: Citation | None = None

    @classmethod
    def that_made(cls, state: State) -> "CreateGame":
        """Rebuilds the command that created a game from the state after its first event."""
        settings = state.table.settings
        return cls(
            settings.host,
            tuple(NewSeat(s.name, s.stack, s.bot, s.kind == "open") for s in state.table.seats),
            settings.ruleset,
            settings.options,
            settings.reveal,
            settings.turn_seconds,
            settings.auto_deal,
            settings.metadata,
            tuple(state.scripts.values()),
            state.table.sabacc_pot,
            settings.first_dealer,
            state.table.levels,
            settings.wait_for_invited,
            ends=settings.ends,
            cards="real" if settings.real_cards else "dealt",
            tournament=settings.tournament,
        )

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if not 2 <= len(self.seats) <= rules.max_seats:
            raise Invalid("seats", f"{rules.title} takes 2 to {rules.max_seats} seats.")
        if self.dealer is not None and self.dealer >= len(self.seats):
            raise Invalid("dealer", f"This table has seats 0 to {len(self.seats) - 1}.")
        if self.sabacc_pot and not any(option.name == "sabacc_ante" for option in rules.options):
            raise Invalid("sabacc_pot", f"{rules.title} has no sabacc pot.")
        if real_cards := self.cards == "real":
            self._refuse_dealing()
        version = context.envelope.rules_version or rules.version
        settings = Settings(
            self.host,
            rules.id,
            rules.pin(options_for_ends(rules, self.options, self.ends), version),
            "after_hand" if real_cards else self.reveal,  # all that a report says is public
            self.turn_seconds,
            self.auto_deal,
            bool(self.script),
            self.metadata,
            self.dealer or None,
            bool(self.wait_for_invited),
            self.ends,
            real_cards=real_cards,
            tournament=self.tournament,
        )
        levels = checked_levels(rules, settings.options, self.levels, version)
        table = Table(settings, "active", (), 0, None, self.sabacc_pot, 0, levels=levels)
        check_ends(self.ends, rules.next_options(table))
        if (self.ends and self.ends.minutes) or any(level.from_minute for level in levels):
            table = replace(table, timer=Timer())
        if (
            self.wait_for_invited is None
            and version > 1
            and OpenSeat.kind() in ruled_out_by_deal(rules, table)
        ):
            table = replace(table, settings=replace(settings, wait_for_invited=True))
        for seat in self.seats:
            table = _with_new_seat(rules, table, seat)
        deck = rules.deck_for(settings.options)
        unused = replace(
            BLANK,
            scripts={
                n + 1: _with_card_codes(deck, n, script) for n, script in enumerate(self.script)
            },
            game_seed=context.envelope.game_seed
            if rules.keeps_secrets and not real_cards
            else None,
        )
        context.emit(GameCreated(table, carry(unused, 1, context.envelope.seed), version))
        for number, ciphertext in enumerate(self.ciphertexts):
            link_new_seat(context, number, ciphertext)
        return None

    def _refuse_dealing(self) -> None:
        asked = {name: getattr(self, name) for name in ("turn_seconds", "auto_deal", "script")}
        asked |= {f"seats.{number}.bot": seat.bot for number, seat in enumerate(self.seats)}
        if name := next((name for name, value in asked.items() if value), None):
            raise Invalid(name, "A game with real cards has no deals, clocks or bots (REA-1).")


def _with_new_seat(rules: Rules, table: Table, new: NewSeat) -> Table:
    number = len(table.seats)
    stack = rules.starting_stack(table.settings.options, new.stack)
    if new.open and new.bot:
        raise Invalid(f"seats.{number}", "A seat is open or a bot, not both.")
    if new.open:
        table = replace(table, invitations=table.invitations + 1)
        return table.with_seat(number, Seat("open", stack, new.name, invitation=table.invitations))
    table = replace(table, players=table.players + 1)
    name = new.name or (bot_name(new.bot, number) if new.bot else f"Seat {number}")
    seat = Seat("bot" if new.bot else "given", stack, name, f"p{table.players}", 1, new.bot)
    return table.with_seat(number, seat)


def _with_card_codes(deck: Deck, index: int, script: Script | None) -> Script | None:
    if script is None:
        return None
    return replace(script, cards=deck.supply([script.cards], f"script.{index}.cards")[0])
