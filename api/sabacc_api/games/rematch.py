"""A new game `like` an earlier one: its rules as it was created, and its players as they sit."""

from collections.abc import Callable
from typing import Any

from sabacc.commands.create import CreateGame
from sabacc.model.options import carried_over
from sabacc.record.codec import replay
from sabacc.results import Results
from sabacc.rulesets import rules_of
from sabacc_api.access.tokens import game_id
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.games.results import GameResults
from sabacc_api.history.reading import Reader
from sabacc_api.problems import Problem

_RULES = ("ruleset", "options", "levels")
_SETTINGS = ("ends", "cards", "reveal", "turn_seconds", "auto_deal", "sabacc_pot")


def rematch(
    read: Callable[[str], Reader], results: GameResults, like: str, given: dict[str, Any]
) -> dict[str, Any]:
    """The fields of the new game. Those that were `given` win, and given options are added."""
    try:
        earlier = read(game_id(like))
    except Problem as problem:
        if problem.details.code != "not_found":
            raise
        raise Problem("invalid", "You have no game with this id.", field="like") from None
    created = CreateGame.that_made(replay(earlier.entries(1, 1)))
    names = _SETTINGS if "ruleset" in given else (*_RULES, *_SETTINGS)
    copied = {name: getattr(created, name) for name in names}
    options = given.get("options", {})
    if "options" in copied:
        options = carried_over(rules_of(earlier.state).options, created.options) | options
    seats = given.get("seats") or _seats(earlier, results.of(earlier), created)
    if len(seats) < 2:
        raise Problem(
            "invalid", "That game has under two players left, so give the seats.", field="seats"
        )
    return {**copied, **given, "seats": seats, "options": options}


def _seats(earlier: Reader, results: Results, created: CreateGame) -> tuple[SeatRequest, ...]:
    """A claimed seat is open again, so that the host never holds its token."""
    accounts = {row.player: row.account for row in results.players}
    stacks = dict(enumerate(seat.stack for seat in created.seats))
    return tuple(
        SeatRequest(
            seat.name,
            stacks.get(number, stacks[0]),
            seat.bot,
            seat.kind in ("open", "claimed"),
            accounts.get(seat.player or ""),
        )
        for number, seat in enumerate(earlier.state.table.seats)
        if seat.kind != "empty"
    )
