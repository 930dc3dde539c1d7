"""A new game `like` an earlier one: its rules as it was created, and its players as they sit."""

from collections.abc import Callable
from typing import Any

from sabacc.commands.create import CreateGame
from sabacc.model.options import carried_over
from sabacc.play.rules import Rules
from sabacc.record.codec import replay
from sabacc.results import Results
from sabacc.rulesets import rules_of
from sabacc_api.access.tokens import game_id
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.games.results import GameResults
from sabacc_api.history.reading import Reader
from sabacc_api.problems import Problem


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
    rules, created = rules_of(earlier.state), CreateGame.that_made(replay(earlier.entries(1, 1)))
    copied = _copied(rules, created, given)
    options = copied["options"] | given.get("options", {})
    seats = given.get("seats") or _seats(rules, earlier, results.of(earlier), created)
    if len(seats) < 2:
        raise Problem(
            "invalid", "That game has under two players left, so give the seats.", field="seats"
        )
    return {**copied, **given, "seats": seats, "options": options}


def _copied(rules: Rules, created: CreateGame, given: dict[str, Any]) -> dict[str, Any]:
    """The earlier game's fields, less those that only made sense with what is now replaced."""
    names = ["ends", "cards"]
    if given.get("cards", created.cards) == created.cards:
        names += ["reveal", "turn_seconds", "auto_deal"]
    options = {}
    if "ruleset" not in given:
        names += ["ruleset", "levels", "sabacc_pot"]
        options = carried_over(rules.options, created.options)
        if created.ends and created.ends.players:
            options.pop("game_ends", None)  # it follows from that end (END-1)
            if "game_ends" in given.get("options", {}):
                names.remove("ends")
    return {name: getattr(created, name) for name in names} | {"options": options}


def _seats(
    rules: Rules, earlier: Reader, results: Results, created: CreateGame
) -> tuple[SeatRequest, ...]:
    """A claimed seat is open again, so that the host never holds its token."""
    accounts = {row.player: row.account for row in results.players}
    # A stack that the old rules chose is left for the new rules to choose.
    usual = rules.starting_stack(created.options, None)
    stacks = {
        n: None if seat.stack == usual else seat.stack for n, seat in enumerate(created.seats)
    }
    seats = []
    for number, recorded in enumerate(earlier.grant.state.table.seats):
        if recorded.kind != "empty":
            account = accounts.get(recorded.player or "")
            # With no account to keep it under, a name that the record left out stays out.
            name = earlier.state.table.seats[number].name if account else recorded.name
            is_open = recorded.kind in ("open", "claimed")
            stack = stacks.get(number, stacks[0])
            seats.append(SeatRequest(name, stack, recorded.bot, is_open, account))
    return tuple(seats)
