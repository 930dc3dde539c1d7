"""What lasts from hand to hand. All of it is public, and each hand's first event carries it."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, field

from sabacc.model.cards import Cards
from sabacc.model.chance import Entropy
from sabacc.model.types import Chips, HandNumber, OptionsJson, RuleSetId, SeatNumber, Value, replace

MAX_LEVELS: Final = 100
MAX_MINUTES: Final = 1_000_000
MINUTE_MS: Final = 60_000
# Each hand's first event carries the reports that can be withdrawn, and lists those that were.
MOST_WITHDRAWABLE: Final = 10
MOST_WITHDRAWN: Final = 500

Reveal = Literal["after_hand", "after_game", "referee"]
Status = Literal["active", "paused", "ended"]
Outcome = Literal["showdown", "uncontested", "void", "counted"]
BotLevel = Literal["easy", "hard"]

# `given`: the host was given the seat's token. `claimed`: a join code was exchanged for it.
SeatKind = Literal["given", "claimed", "bot", "open", "empty"]


Minutes = Annotated[int, Meta(ge=1, le=MAX_MINUTES)]


class Ends(Value, frozen=True):
    """When a game ends: after so many `hands` or `minutes`, or at so many `players`. Give one."""

    hands: HandNumber | None = None
    minutes: Minutes | None = None
    players: Annotated[int, Meta(ge=1, le=7)] | None = None


class Timer(Value, frozen=True):
    """How long the game had been played at `read_at`, which is absent while the timer stands."""

    played_ms: int = 0
    read_at: str | None = None


class Citation(Value, frozen=True):
    """A tournament, and the event in its log that drew this table."""

    id: str
    seq: int
    hash: str


class Settings(Value, frozen=True):
    """What a game is created with. Only its options can change."""

    host: str
    ruleset: RuleSetId
    options: OptionsJson
    reveal: Reveal
    turn_seconds: int | None = None
    auto_deal: bool = False
    scripted: bool = False
    metadata: dict[str, str] = field(default_factory=dict)
    first_dealer: int | None = None
    wait_for_invited: bool = False
    ends: Ends | None = None
    real_cards: bool = False
    tournament: Citation | None = None


class Level(Value, frozen=True, kw_only=True):
    """A change of options that begins with hand `from_hand`, or after `from_minute` of play."""

    from_hand: HandNumber | None = None
    from_minute: Minutes | None = None
    options: OptionsJson

    @property
    def start(self) -> str:
        """Such as "hand 11" or "minute 20"."""
        return f"minute {self.from_minute:,}" if self.from_minute else f"hand {self.from_hand:,}"


class GoingOut(Value, frozen=True):
    """How a player went out of a tournament's table, which ranks it against other tables' (TRN-8).

    `hand` counts no void and no withdrawn report. `stack` is what the player still had, and
    `began_with` its stack as that hand began. `order` is 0 for going out in that hand, and counts
    up for each time that players went out before the next one was finished.
    """

    hand: int
    stack: int
    began_with: int
    left: bool = False
    order: int = 0


class Placing(Value, frozen=True):
    """Where a player finished Kessel or a knock-out, and after which `hand`. Equals tie."""

    place: int
    player: str
    seat: int
    name: str | None
    hand: int
    going_out: GoingOut | None = None


class Seat(Value, frozen=True):
    kind: SeatKind
    stack: int
    name: str | None = None
    player: str | None = None  # one person's stay in this seat, such as "p3"
    since: int = 0  # the first hand that this player could be dealt into
    bot: BotLevel | None = None
    invitation: int | None = None  # the number of the join code that claims this seat
    sitting_out: bool = False
    leaving: bool = False
    timeouts: int = 0  # how many turns in a row have timed out
    incoming: int = 0  # chips to add when the live hand ends
    kept: int = 0  # how many secrets that outlast a hand the player holds
    public_key: str | None = None  # with which the player signs every action
    key_reclaimed: bool = False  # whether the key was set after the seat had been reclaimed
    owes_blind: bool = False  # for sitting out while the blinds passed (BET-9)

    @property
    def away(self) -> bool:
        """Whether the player is leaving or has no token, so that the server plays (TBL-10)."""
        return self.leaving or self.invitation is not None

    def held_in(self, hand: int) -> bool:
        """Whether the seat's current player already had it in that hand."""
        return self.player is not None and self.since <= hand


class ShownHand(Value, frozen=True):
    """A hand as it was finally judged."""

    seat: int
    cards: Cards
    name: str
    total: int
    details: Annotated[dict[str, Any], Meta(title="HandDetails")] = field(default_factory=dict)


class Result(Value, frozen=True):
    """How a hand ended. `net` and `stacks` have one entry for each seat of the table."""

    hand: int
    outcome: Outcome
    dealt_in: tuple[int, ...]
    winners: tuple[int, ...]
    rule: str
    shown: tuple[ShownHand, ...]
    net: tuple[int, ...]
    stacks: tuple[int, ...]
    sabacc_pot: int


class Transfer(Value, frozen=True):
    """Chips between the players who had these seats in the disputed hand."""

    payer: SeatNumber = field(name="from")
    payee: SeatNumber = field(name="to")
    chips: Chips


class OpenDispute(Value, frozen=True):
    dispute: int
    hand: int
    party: str  # a player, or "host"


class DueTransfer(Value, frozen=True):
    dispute: int
    hand: int
    transfer: Transfer


class StandingReport(Value, frozen=True):
    """Who reported a hand (a `seat`, or else the host), and what a withdrawal must put back."""

    hand: int
    seat: int | None = None
    played_at: str | None = None
    last_result: Result | None = None
    sabacc_pot: int = 0
    anted: tuple[str, ...] | None = None
    yet_to_deal: tuple[str, ...] = ()
    places: int = 0  # how many there were
    played_ms: int = 0
    levels: tuple[Level, ...] = ()  # those that the hand brought in
    replaced_options: OptionsJson = field(default_factory=dict)
    took_host_change: bool = False


class Table(Value, frozen=True):
    settings: Settings
    status: Status
    seats: tuple[Seat, ...]
    hand: int
    dealer: int | None
    sabacc_pot: int
    players: int  # how many players have ever had a seat
    invitations: int = 0
    disputes: int = 0
    ending: bool = False
    entropy: tuple[Entropy, ...] = ()  # what seats have added to the next deal's seed
    token_versions: dict[str, int] = field(default_factory=dict)  # by holder, once replaced
    open_disputes: tuple[OpenDispute, ...] = ()
    due_transfers: tuple[DueTransfer, ...] = ()
    last_result: Result | None = None
    winners: tuple[int, ...] = ()  # the winners of the whole game
    own: dict[str, Any] = field(default_factory=dict)  # the rule set's own data, as plain JSON
    levels: tuple[Level, ...] = ()  # those still to come (HOU-28)
    # Every option of the next deal, once the host has changed any. A deal clears it (HOU-27).
    changed_options: OptionsJson | None = None
    # During a hand, the values that its deal replaced: those of `last_result`'s hand.
    replaced_options: OptionsJson = field(default_factory=dict)
    anted: tuple[str, ...] | None = None  # the players who have paid into this sabacc pot (HOU-24)
    yet_to_deal: tuple[str, ...] = ()  # as the latest hand began, under `all_have_dealt` (HOU-26)
    places: tuple[Placing, ...] = ()  # in the order of going out (HOU-26)
    timer: Timer | None = None  # only where the game ends or changes level by the clock
    voids: int = 0  # counted only where the game has `ends`
    # With real cards (REA-5):
    reports: tuple[StandingReport, ...] = ()  # those that can be withdrawn, latest last
    withdrawn: tuple[int, ...] = ()  # the numbers of the hands whose reports were
    end_due: bool = False
    withdrawn_ms: int = 0  # the time that chose the level of the hand last withdrawn
    # The latest level to become part of a host's change, after which it cannot be taken back.
    merged_level: Level | None = None

    @property
    def played_ms(self) -> int:
        """How long a timed game had been played when its timer was last read (END-1)."""
        return self.timer.played_ms if self.timer else 0

    @property
    def level_ms(self) -> int:
        """The time that chooses the next hand's level. A correction keeps the withdrawn hand's."""
        return self.withdrawn_ms if self.hand in self.withdrawn else self.played_ms

    @property
    def standing_hands(self) -> int:
        """How many hands have begun, less those whose reports were withdrawn."""
        return self.hand - len(self.withdrawn)

    def is_due(self, level: Level) -> bool:
        hand, minute = self.standing_hands + 1, self.level_ms // MINUTE_MS
        return (level.from_hand or 0) <= hand and (level.from_minute or 0) <= minute

    @property
    def due_levels(self) -> tuple[Level, ...]:
        """The levels that the next deal brings in. By the clock, several may have come due."""
        return tuple(filter(self.is_due, self.levels)) if self.levels else ()

    @property
    def later_levels(self) -> tuple[Level, ...]:
        return self.levels[len(self.due_levels) :]

    # Only at a tournament's table: whether its pause holds the deals (TRN-11), and each seat whose
    # player has left, with the chips that went too (TRN-10).
    held: bool = False
    departures: tuple[tuple[int, int], ...] = ()

    @property
    def has_begun(self) -> bool:
        """Whether a hand has been dealt. A tournament's table has begun once it exists (TRN-3)."""
        return self.standing_hands > 0 or self.settings.tournament is not None

    @property
    def is_knock_out(self) -> bool:
        """Whether this is a game of `one_left` that has begun (HOU-26)."""
        return self.has_begun and self.settings.options.get("game_ends") == "one_left"

    @property
    def awaits_invited(self) -> bool:
        """Whether an open seat keeps clocks and bots from starting the game (HOU-30)."""
        waits = self.settings.wait_for_invited and not self.hand
        return waits and any(seat.kind == "open" for seat in self.seats)

    def is_placed(self, seat: int) -> bool:
        return any(placing.seat == seat for placing in self.places)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def seat_of(self, player: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if player is not None and seat.player == player:
                return number
        return None

    def reclaimed(self, number: int) -> bool:
        """Whether a claimed seat may have been claimed again, with a code that the host saw.

        A table shows only how often a token was replaced. So a second replacement counts even
        while its code is unused, or the host could hide a takeover by making one.
        """
        seat = self.seats[number]
        replacements = self.token_versions.get(seat.player or "", 0)
        return seat.kind == "claimed" and replacements > (seat.invitation is not None)

    def name(self, seat: int) -> str:
        return self.seats[seat].name or f"Seat {seat}"
