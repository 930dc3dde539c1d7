"""What an audit answers."""

from typing import Annotated, Literal

from sabacc.model.table import Outcome
from sabacc.model.types import Value, about

Check = Literal["chain", "signatures", "shuffle", "rules", "chips"]
CheckResult = Literal["passed", "failed", "not_checked"]
KeySetOn = Literal["claimed", "given", "reclaimed"]


class Checks(Value, frozen=True):
    """A check has `passed` only if it could be made on everything in scope."""

    chain: CheckResult
    signatures: CheckResult
    shuffle: CheckResult
    rules: CheckResult
    chips: CheckResult


class Finding(Value, frozen=True):
    """Something that is wrong, at the event numbered `seq`."""

    seq: int
    check: Check
    message: str


class Reason(Value, frozen=True):
    """Why a check could not be made in full. `seq` is the first event that this affects."""

    seq: int
    check: Check
    message: str


class SeatAccount(Value, frozen=True):
    """What a seat paid and received in a hand, and its stack afterwards."""

    seat: int
    name: str
    paid: int
    received: int
    net: int
    stack: int


class HandAccount(Value, frozen=True):
    """A finished hand as the record tells it: who beat whom, and where the chips went."""

    hand: int
    outcome: Outcome
    winners: tuple[int, ...]
    rule: str
    explanation: str
    seats: tuple[SeatAccount, ...]


class Stirring(Value, frozen=True):
    """The seats whose entropy went into a deal. The last of them had the last word."""

    hand: int
    seats: tuple[int, ...]


class ReplacedSeed(Value, frozen=True):
    """At event `seq`, the operator withdrew its commitment for this hand and made another."""

    seq: int
    hand: int


class ReclaimedSeat(Value, frozen=True):
    """A claimed seat whose token the host may hold. `seq` is the first event here to show it."""

    seq: int
    seat: int
    player: str
    name: str


class SeatPlays(Value, frozen=True):
    """Who made a player's actions in the audited hands.

    If the key was `set_on` a `given` or `reclaimed` seat, the host could have set it. `signed`
    actions have a proof by that key. `unsigned` ones are the server's word, and so are the turns
    played `by_server`: for a bot, an absent player or one whose time ran out.
    """

    seat: int
    player: str
    name: str
    public_key: str | None
    set_on: KeySetOn | None
    signed: int
    unsigned: int
    by_server: int


class Counts(Value, frozen=True):
    """How many there were in all. The report lists only the latest 100 of each kind."""

    events: int
    hands: int
    entropy: int
    replaced_seeds: int
    voided_hands: int
    reclaimed_seats: int
    seats: int


class Report(Value, frozen=True):
    """`verified` if every check passed, `failed` if any failed, otherwise `partly_verified`.

    `hand` is the one hand in scope, or null for the whole game. The earliest finding comes first.
    """

    verdict: Literal["verified", "partly_verified", "failed"]
    checks: Checks
    findings: tuple[Finding, ...]
    reasons: tuple[Reason, ...]
    game: str | None
    hand: int | None
    first_seq: int
    last_seq: int
    scripted: bool
    hands: tuple[HandAccount, ...]
    entropy: tuple[Stirring, ...]
    replaced_seeds: tuple[ReplacedSeed, ...]
    voided_hands: tuple[int, ...]
    reclaimed_seats: tuple[ReclaimedSeat, ...]
    seats: tuple[SeatPlays, ...]
    counts: Counts
    real_cards: Annotated[bool, about("People dealt the cards. Absent if the server did.")] = False
    withdrawn_hands: Annotated[
        tuple[int, ...], about("The `hands` whose reports were withdrawn, and so moved no chips.")
    ] = ()
    compromised: Annotated[
        tuple[str, ...], about("The ids of leaked keys that signed part of it. Absent if none did.")
    ] = ()
