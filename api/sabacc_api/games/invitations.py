"""What a join code tells its holder of the table, before they sit down."""

from typing import Annotated

from sabacc.commands.seats import invited_seat
from sabacc.events.narrator import seat_label
from sabacc.model.refusal import Refusal
from sabacc.model.state import State
from sabacc.model.table import Reveal
from sabacc.model.types import Value, about
from sabacc.rulesets import rules_of
from sabacc_api.problems import Problem


class SeatedPlayer(Value, frozen=True):
    seat: int
    display_name: str


class Invitation(Value, frozen=True):
    """The `seat` that a join code is for, with its `stack`, and the other `players`."""

    ruleset: str
    title: Annotated[str, about("The rule set's name, such as Standard Sabacc.")]
    name: Annotated[str | None, about("The `name` in the game's `metadata`.")]
    reveal: Reveal
    turn_seconds: int | None
    seat: int
    stack: int
    players: list[SeatedPlayer]


def invitation_to(state: State, number: int) -> Invitation:
    """Raises the Problem that a claim would, if the invitation is no longer good."""
    rules, table = rules_of(state), state.table
    seat = invited_seat(rules, table, number)
    if isinstance(seat, Refusal):
        raise Problem.of(seat)
    others = [n for n, other in enumerate(table.seats) if other.player and n != seat]
    return Invitation(
        rules.id,
        rules.title,
        table.settings.metadata.get("name"),
        table.settings.reveal,
        table.settings.turn_seconds,
        seat,
        state.stack(seat),
        [SeatedPlayer(n, seat_label(table, n)) for n in others],
    )
