"""The sixteen shift tokens (KES-14 to KES-29)."""

from typing import Final, Literal, get_args

from sabacc.events.narrator import counted, listed
from sabacc.model.cards import Cards
from sabacc.model.state import State
from sabacc.model.types import HIDDEN

Token = Literal[
    "free-draw",
    "refund",
    "extra-refund",
    "embezzlement",
    "general-tariff",
    "target-tariff",
    "general-audit",
    "target-audit",
    "embargo",
    "exhaustion",
    "direct-transaction",
    "immunity",
    "markdown",
    "major-fraud",
    "cook-the-books",
    "prime-sabacc",
]
TOKENS: Final[tuple[Token, ...]] = get_args(Token)
RULE_OF: Final[dict[str, str]] = {token: f"KES-{number}" for number, token in enumerate(TOKENS, 14)}

# The tokens whose target the player names. An embargo's target is whoever acts next.
AIMED: Final = ("target-tariff", "target-audit", "exhaustion", "direct-transaction")
# The tokens that change how every hand is ranked.
BINDING: Final = ("markdown", "major-fraud", "cook-the-books", "prime-sabacc")


def held_tokens(state: State, seat: int) -> Cards:
    return state.kept.get(state.table.seats[seat].player or "", ())


def played_tokens(state: State, seat: int) -> list[str]:
    """The tokens that the seat has played in the whole game so far."""
    return list(state.table.own.get("played_tokens", {}).get(str(seat), ()))


def with_played(state: State, seat: int, token: str) -> State:
    played = state.table.own.get("played_tokens", {})
    played = {**played, str(seat): [*played_tokens(state, seat), token]}
    return state.with_table(own={"played_tokens": played})


def token_names(tokens: Cards) -> str:
    if HIDDEN in tokens:
        return "a shift token" if len(tokens) == 1 else counted(len(tokens), "shift token")
    return listed(token.replace("-", " ").title().replace(" The ", " the ") for token in tokens)
