"""What one viewer sees of a game: all that a client needs, so it never has to know a rule."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from sabacc.model.cards import Cards
from sabacc.model.table import (
    BotLevel,
    Ends,
    Level,
    Placing,
    Result,
    Reveal,
    SeatKind,
    StandingReport,
    Status,
    Timer,
)
from sabacc.model.types import ActionJson, OptionsJson, RuleSetId, Value, about

SeatState = Literal["in_hand", "all_in", "folded", "waiting", "sitting_out", "out", "open", "empty"]

DisplayName = Annotated[
    str,
    about(
        "What prose calls the seat: its `name`, with its number if that is repeated, or its "
        "number alone if that is missing or invisible."
    ),
]

Reclaimed = Annotated[
    bool,
    about(
        "The token of this `claimed` seat was replaced, and claimed again with a code that the "
        "host saw, so the host may hold it. It stays true for the rest of the player's stay."
    ),
]


class Stakes(Value, frozen=True):
    """What the seat on turn may put in. With no `min_to`, it may not bet or raise."""

    to_call: int
    min_to: int | None
    max_to: int | None
    step: Annotated[int, about("If present, `to` must be a multiple of it, or else `max_to`.")] = 1


class Pot(Value, frozen=True):
    chips: int
    seats: tuple[int, ...]  # the seats that can win it, from the dealer's left


class SeatView(Value, frozen=True):
    """`cards` are oldest first, and a hidden one is null. `stake` includes this round's `bet`."""

    seat: int
    name: str | None
    display_name: DisplayName
    player: Annotated[
        str | None,
        about("One person's stay in this seat, such as `p3`. Secrets are `for` a player."),
    ]
    kind: Annotated[
        SeatKind,
        about("The host got a `given` seat's token. A `claimed` seat's was got with a join code."),
    ]
    reclaimed: Reclaimed
    public_key: Annotated[str | None, about("If set, the seat signs every action with this key.")]
    bot: BotLevel | None
    state: SeatState
    sitting_out: bool
    leaving: bool
    stack: int
    bet: int
    stake: int
    cards: list[str | None]
    field: Annotated[
        list[str | None],
        about("The interference field, Spike's face-up cards, or a Coruscant Shift selection."),
    ]
    total: int | None
    hand_name: str | None
    details: Annotated[dict[str, Any], Meta(title="SeatDetails")]
    incoming: Annotated[
        int, about("Chips that the host has added, which arrive as this hand ends. Absent if 0.")
    ] = 0
    awaiting_claim: Annotated[
        bool, about("Its token was replaced, and its new join code is unused. Absent if false.")
    ] = False
    owes_blind: Annotated[
        bool, about("It sat out while the blinds passed, and pays on returning. Absent if false.")
    ] = False


class PileView(Value, frozen=True):
    """`cards`, top first, are there only for a pile that lies face up."""

    count: int
    cards: Cards | None


class ResultView(Result, frozen=True):
    """How a hand ended. `net` and `stacks` have one entry for each seat of the table."""

    explanation: str


class Line(Value, frozen=True):
    """One event in words."""

    seq: int
    text: str


History = Annotated[list[Line] | None, about("With `include=text`: a line for each of `events`.")]


class ReportView(Value, frozen=True):
    """A report of a hand, by this `seat` or, if that is null, by the host."""

    hand: int
    seat: int | None
    played_at: str | None

    @classmethod
    def of(cls, report: StandingReport) -> "ReportView":
        return cls(report.hand, report.seat, report.played_at)


class RealCards(Value, frozen=True):
    """What the next report needs, in a game with real cards."""

    next_hand: Annotated[int, about("The `hand` of the next report.")]
    dealer: Annotated[int | None, about("Who deals it. Null if no hand can be played.")]
    dealt_in: Annotated[tuple[int, ...], about("Who is due to play it, from the dealer's left.")]
    stakes: Annotated[dict[str, int], about("Its antes and blinds that are not 0, by option.")]
    blinds: Annotated[
        tuple[int, ...], about("For each of `seats`, its blind if the hand is dealt as is due.")
    ]
    playable: Annotated[
        tuple[int, ...],
        about("For each of `seats`, its `stake` and `spent` together if it goes all in."),
    ]
    chips_in_play: Annotated[int, about("What a count of the stacks and the sabacc pot must make.")]
    standing: Annotated[
        ReportView | None, about("The latest report that stands, while it can be withdrawn.")
    ]
    withdrawn: Annotated[tuple[int, ...], about("The hands whose reports have been withdrawn.")]
    end_due: Annotated[bool, about("By its rules the game is over, and waits for `end_game`.")]


class View(Value, frozen=True):
    """A game as one viewer sees it. Each of `legal_actions` can be posted as it is."""

    id: str
    ruleset: RuleSetId
    options: Annotated[
        OptionsJson, about("Every option's value in the hand in play, or else in the last one.")
    ]
    pending_options: Annotated[
        OptionsJson, about("The values that change at the next deal, by a level or by the host.")
    ]
    next_level: Level | None
    wait_for_invited: bool
    reveal: Reveal
    turn_seconds: int | None
    auto_deal: bool
    metadata: dict[str, str]
    status: Status
    ending: Annotated[bool, about("The game will end after the hand in play.")]
    scripted: Annotated[bool, about("The host chose cards, dice or picks in advance.")]
    seq: Annotated[int, about("The last event that this view includes.")]
    head: Annotated[
        str | None,
        about(
            "The hash of event `seq`, which a proof signs. It is null where there is no such "
            "event, as in a what-if, and in the library until a seat has a key."
        ),
    ]
    hand: Annotated[int, about("The hand in play, or else the last one dealt; 0 before the first.")]
    round: int | None
    phase: Annotated[
        str, about("`between_hands`, `ended`, or one of the rule set's, such as `betting`.")
    ]
    dealer: int | None
    turn: Annotated[
        int | None,
        about("Who is to play. Between hands it is the next dealer, or null if there is none."),
    ]
    deadline: Annotated[
        str | None, about("When the server will play this turn, at a table with a clock.")
    ]
    hand_pot: Annotated[int, about("It includes this round's bets.")]
    sabacc_pot: int
    pots: Annotated[list[Pot], about("The hand pot, as the main pot and then the side pots.")]
    piles: dict[str, PileView]
    dice: Annotated[tuple[int, ...], about("The last roll of this hand.")]
    details: Annotated[dict[str, Any], Meta(title="ViewDetails")]
    seats: list[SeatView]
    you: Annotated[int | None, about("The viewer's seat; null for the host and for spectators.")]
    total: Annotated[
        int | None, about("Of the viewer's cards, those in the interference field included.")
    ]
    hand_name: str | None
    betting: Annotated[Stakes | None, about("Null unless it is the viewer's turn to bet.")]
    legal_actions: Annotated[
        list[ActionJson],
        about("The viewer's plays. A bet or raise is listed once, at its smallest."),
    ]
    last_hand: ResultView | None
    winners: Annotated[tuple[int, ...], about("Of the whole game, in Kessel and in a knock-out.")]
    places: Annotated[
        tuple[Placing, ...],
        about("In Kessel and in a knock-out, the players who have finished, best first."),
    ]
    history: Annotated[
        list[Line] | None,
        about(
            "From `GET /v1/games/{game}?include=text` only: a line for each event since the "
            "latest deal, or for the last 1,000 of them."
        ),
    ] = None
    ruled_out: Annotated[
        tuple[str, ...],
        about(
            "Those of `add_chips`, `change_options`, `sit_out` and `open_seat` (a new seat) that "
            "this game's rules refuse now, as in Kessel or a knock-out. Absent if there are none."
        ),
    ] = ()
    ruled_out_by_deal: Annotated[
        tuple[str, ...], about("Before the first deal, those that it will add to `ruled_out`.")
    ] = ()
    tournament: Annotated[str | None, about("The id of its tournament, if it has one.")] = None
    real_cards: Annotated[RealCards | None, about("Only in a game with real cards.")] = None
    rules_version: Annotated[
        int | None, about("Only in a game that plays by an earlier version of the rules.")
    ] = None
    ends: Ends | None = None
    hands_left: Annotated[
        int | None, about("If the game `ends` by hands, how many are still to be finished.")
    ] = None
    timer: Annotated[
        Timer | None, about("Only in a game that ends, or changes level, by the clock.")
    ] = None
