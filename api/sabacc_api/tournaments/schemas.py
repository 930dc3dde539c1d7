"""Creating, entering, listing and viewing tournaments."""

from typing import get_args

from sabacc.model.table import BotLevel
from sabacc.tournament.state import MAX_ENTRANTS, MAX_ROUNDS, Round, Status
from sabacc.tournament.terms import MAX_STACK
from sabacc_api.games.schemas import GamesFilter, JoinCodeSchema, reveal_field
from sabacc_api.http.common_schemas import (
    after_field,
    cursor_field,
    limit_field,
    metadata_field,
    name_field,
    options_field,
    preset_field,
    ruleset_field,
    wait_field,
)
from sabacc_api.http.derived_schemas import schema_for
from sabacc_api.http.fields import Account, Digits, Flag, Items, Nested, WholeNumber, Word
from sabacc_api.http.loading import Strict
from sabacc_api.rules.schemas import levels_field
from sabacc_api.tournaments.entries import EntrantRequest

_MONTH = 30 * 86400  # seconds


class NewEntrantSchema(Strict):
    """A person or a `bot`."""

    name = name_field()
    bot = Word(get_args(BotLevel), allow_none=True)
    account = Account(
        allow_none=True, about="Your own id for the person, which puts them on your leaderboard."
    )


class GuestEntrySchema(JoinCodeSchema):
    """Enter an open tournament. It needs no token."""

    name = name_field()


class CreateTournamentRequestSchema(Strict):
    """Set up a tournament. It needs two `entrants`, or to be `open`."""

    name = name_field()
    entrants = Items(Nested(NewEntrantSchema(), EntrantRequest), 0, MAX_ENTRANTS)
    open = Flag(load_default=False, about="Anyone with its join code may enter.")
    ruleset = ruleset_field(load_default="standard")
    preset = preset_field()
    options = options_field()
    levels = levels_field()
    reveal = reveal_field()
    cards = Word(("dealt", "real"), about="With `real`, people deal, and report each hand.")
    turn_seconds = WholeNumber(
        1, _MONTH, allow_none=True, about="The time for each turn. By default 30, if it is dealt."
    )
    stack = WholeNumber(
        1, MAX_STACK, allow_none=True, about="By default 1,000, unless the rule set fixes it."
    )
    table_size = WholeNumber(2, 8, allow_none=True, about="By default 6, or as many as fit.")
    rounds = Items(
        Nested(schema_for(Round)(), Round),
        1,
        MAX_ROUNDS,
        allow_none=True,
        about="By default, ten hands at a time until one table is left, which plays to one player.",
    )
    points = Items(WholeNumber(0, 10**9), 0, MAX_ENTRANTS, about="For each place, from the first.")
    late_entry_until = WholeNumber(
        1, MAX_ROUNDS, load_default=1, about="Entries close when this round starts."
    )
    break_seconds = WholeNumber(
        0,
        _MONTH,
        allow_none=True,
        load_default=30,
        about="The time between rounds. With null, the host starts each.",
    )
    metadata = metadata_field(about="Your own labels, such as a season's. Its tables get them too.")


class TournamentsQuery(GamesFilter):
    status = Word(get_args(Status), about="Only those with this status.")
    after = cursor_field()
    limit = limit_field(50)


class TournamentQuery(Strict):
    after = Digits(0, about="With `wait`: the `seq` of the view that you have. By default, now.")
    wait = wait_field("later event")
    limit = Digits(0, about="List only the first so many `standings`, and an entrant's own.")


class TournamentEventsQuery(Strict):
    after = after_field()
    limit = limit_field(1000)
    include = Word(["text"], about="With `text`, a sentence for each event in `history`.")
