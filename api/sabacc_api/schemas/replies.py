"""The bodies of replies, where they are not simply a value of the game's."""

from typing import Any, Literal

from sabacc.model.cards import Card
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.record.entries import Entry, PublicKey, Receipt
from sabacc_api.service.disputes import Dispute
from sabacc_api.service.reading import HandSummary
from sabacc_api.store.listings import GameRow


class Acted(Value, frozen=True):
    """The game after a command, the events that it appended, and the receipt for them."""

    game: View
    events: list[Entry]
    receipt: Receipt


class Created(Acted, frozen=True):
    """A new game. A bot's or an open seat's token is null; only an open seat has a join code."""

    seat_tokens: list[str | None]
    spectator_token: str
    join_codes: list[str | None]


class Seated(Acted, frozen=True):
    """A seat: with its token for whoever claimed it, or its join code for the host."""

    seat: int
    seat_token: str | None
    join_code: str | None


class NewToken(Acted, frozen=True):
    """What replaces a token. A claimed seat gets a join code, so the host never has its token."""

    token: str | None
    join_code: str | None


class DisputeActed(Dispute, frozen=True):
    """A dispute just opened or ruled on, with the game, the new events and their receipt."""

    game: View
    events: list[Entry]
    receipt: Receipt


class DisputesPage(Value, frozen=True):
    """Oldest first. For more, pass `next` as `after`; it is null on the last page."""

    disputes: list[Dispute]
    next: int | None


class GamesPage(Value, frozen=True):
    """Newest first. For more, pass `next` as `after`; it is null on the last page."""

    games: list[GameRow]
    next: str | None


class EventsPage(Value, frozen=True):
    """For more, pass `next` as `after`; it is null on the last page."""

    events: list[Entry]
    next: int | None


class HandsPage(Value, frozen=True):
    """Oldest first. For more, pass `next` as `after`; it is null on the last page."""

    hands: list[HandSummary]
    next: int | None


class Bearer(Value, frozen=True):
    """Whom a token stands for. An app key is good for all its host's games, so names none."""

    role: Literal["host", "seat", "spectator"]
    game: str | None


class Keys(Value, frozen=True):
    """The keys that have signed this server's records, oldest first."""

    keys: list[PublicKey]


class RuleSetSummary(Value, frozen=True):
    """`version` rises with each fix to the rules. Every hand records the one it was played by."""

    id: str
    name: str
    summary: str
    version: int
    min_seats: int
    max_seats: int


class Rule(Value, frozen=True):
    """A numbered rule, as verdicts and refusals cite it."""

    id: str
    text: str


class RuleSetDetail(RuleSetSummary, frozen=True):
    """`actions` are its plays, and `terms` are what a verdict takes besides the hands."""

    deck: list[Card]
    options: dict[str, dict[str, Any]]
    terms: dict[str, dict[str, Any]]
    actions: list[str]
    rules: list[Rule]


class RuleSets(Value, frozen=True):
    rulesets: list[RuleSetSummary]


class Health(Value, frozen=True):
    status: str
