"""Creating, listing and viewing games, and their seats."""

from functools import partial
from typing import Any, get_args

from marshmallow import ValidationError, post_load, validates_schema

from sabacc.model.chance import Script
from sabacc.model.table import BotLevel, Ends, Reveal, Status
from sabacc.model.types import MAX_CHIPS
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.http.common_schemas import (
    cursor_field,
    include_field,
    limit_field,
    metadata_field,
    name_field,
    options_field,
    own_viewpoint_field,
    preset_field,
    ruleset_field,
    seat_field,
    viewpoint_field,
)
from sabacc_api.http.derived_schemas import schema_for
from sabacc_api.http.fields import (
    Account,
    Digits,
    Flag,
    Hex,
    Instant,
    Items,
    Nested,
    Text,
    WholeNumber,
    Word,
)
from sabacc_api.http.loading import Strict
from sabacc_api.rules.schemas import levels_field

reveal_field = partial(
    Word,
    sorted(get_args(Reveal)),
    load_default="after_game",
    about="When seats and spectators get a hand's secrets; with `referee`, only by `disclose`.",
)


class NewSeatSchema(Strict):
    """A named player, a `bot`, or an `open` seat that a join code claims."""

    name = name_field()
    stack = WholeNumber(
        0, MAX_CHIPS, allow_none=True, about="By default 1,000, unless the rule set fixes it."
    )
    bot = Word(get_args(BotLevel), allow_none=True)
    open = Flag(load_default=False)
    account = Account(
        allow_none=True, about="Your own id for the person. Only you and your staff can read it."
    )


class ScriptSchema(Strict):
    """The top of the deck, the dice and the picks of one hand. Past their ends, chance rules."""

    cards = Items(Text(), 0, 100)
    dice = Items(WholeNumber(1, 6), 0, 500)
    picks = Items(WholeNumber(0, 10**9), 0, 500)


class CreateGameRequestSchema(Strict):
    """Set up a table. No cards are dealt yet."""

    seats = Items(
        Nested(NewSeatSchema(), SeatRequest),
        2,
        8,
        about="Needed, unless it is `like` another game.",
    )
    like = Text(
        1,
        64,
        about="For a rematch, the id of one of your games. Its rules, levels, end, clock, names "
        "and accounts are copied, except where this request gives its own.",
    )
    ruleset = ruleset_field(load_default="standard")
    preset = preset_field()
    options = options_field()
    reveal = reveal_field()
    turn_seconds = WholeNumber(
        1,
        30 * 86400,
        allow_none=True,
        about="The time for each turn, after which the server plays it.",
    )
    auto_deal = Flag(load_default=False, about="The server deals each hand, after a short pause.")
    metadata = metadata_field(
        about="Your own labels, to find the game by. Everyone at the table can read them."
    )
    script = Items(
        Nested(ScriptSchema(), Script, allow_none=True),
        0,
        200,
        about="For tests and teaching. The first entry serves hand 1, and so on.",
    )
    sabacc_pot = WholeNumber(
        0, MAX_CHIPS, load_default=0, about="Chips that are in the sabacc pot from the start."
    )
    dealer = seat_field(
        allow_none=True, about="The first dealer. If it is not dealt in, the deal passes left."
    )
    levels = levels_field()
    wait_for_invited = Flag(
        about="No clock or bot starts the game while a seat is open. If left out, it is on for "
        "Kessel and for a knock-out, which nobody can join later."
    )
    cards = Word(
        ("dealt", "real"),
        about="With `real`, people deal, and report each hand. By default the server deals.",
    )
    ends = Nested(schema_for(Ends)(), Ends, allow_none=True)

    @post_load(pass_original=True)
    def leave_defaults_to_like(self, data: dict[str, Any], sent: Any, **_: Any) -> dict[str, Any]:
        if "like" in data:
            return {name: value for name, value in data.items() if name in sent}
        if "seats" not in data:
            raise ValidationError(self.fields["seats"].error_messages["required"], "seats")
        return data


class JoinCodeSchema(Strict):
    """A join code, which needs no token beside it."""

    join_code = Text(0, 64, required=True)


class JoinRequestSchema(JoinCodeSchema):
    """Claim the seat that a join code was made for. It needs no token."""

    name = name_field()
    public_key = Hex(64, allow_none=True, about="Sign every action with this key, as in `set_key`.")


class TokenRequestSchema(Strict):
    """Whose token to replace: a `seat`'s, a seated `player`'s, or the `spectator` token."""

    seat = seat_field(allow_none=True)
    player = Text(1, 20, allow_none=True, about="A seated player's id, such as `p3`.")
    spectator = Flag(load_default=False)

    @validates_schema
    def require_one_holder(self, data: dict[str, Any], **_: Any) -> None:
        if any(data.get(name) is not None for name in ("seat", "player")) == data["spectator"]:
            raise ValidationError('Give a seat, a player or "spectator": true.', "seat")


class GamesFilter(Strict):
    ruleset = ruleset_field(about="A rule set's id.")
    created_after = Instant(
        about="From this time on. A date alone will do; with no zone it is UTC."
    )
    created_before = Instant(about="Up to, but not including, this time.")
    metadata = metadata_field(
        about="Labels that must all match, as `metadata.channel=42` or `metadata[channel]=42`."
    )


class GamesQuery(GamesFilter):
    status = Word(sorted(get_args(Status)), about="Only those with this status.")
    account = Account(about="Only those in which this account has or had a seat.")
    turn_of = Account(about="Only those in which it is this account's turn.")
    updated_after = Instant(about="Only those whose last event is from this time on.")
    name = Text(
        1, 64, about="Only those with a present or former player of this name, in any case."
    )
    name_prefix = Text(1, 64, about="As `name`, for every name that starts with this.")
    after = cursor_field()
    limit = limit_field(50)


class ViewQuery(Strict):
    at = Digits(1, about="Replay the game up to and including this event.")
    seen_by = viewpoint_field()
    include = include_field()


class OddsQuery(Strict):
    at = Digits(1, about="The odds as they were just after this event.")
    seat = own_viewpoint_field()
