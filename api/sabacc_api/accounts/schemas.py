"""The leaderboard, one account's page, and its hands."""

from typing import Any

from marshmallow import ValidationError, validates_schema

from sabacc_api.games.schemas import GamesFilter
from sabacc_api.history.schemas import hand_sort_field
from sabacc_api.http.common_schemas import LARGEST_COUNT, cursor_field, limit_field
from sabacc_api.http.fields import Account, Digits, Instant, Switch, Word
from sabacc_api.http.loading import Strict


class AccountQuery(GamesFilter):
    played_after = Instant(about="Count only the hands and games that ended from this time on.")
    played_before = Instant(about="Count only those that ended before this time.")
    sort = Word(
        ["net", "games_won", "points", "hands_won"],
        load_default="net",
        about="What ranks the accounts, highest first.",
    )
    min_games = Digits(0, LARGEST_COUNT, about="Rank only the accounts with so many `games`.")

    @validates_schema
    def _require_a_season(self, query: dict[str, Any], **_: Any) -> None:
        start, end = query.get("played_after"), query.get("played_before")
        if start and end and end <= start:
            raise ValidationError("Must be later than played_after.", "played_before")


class AccountsQuery(AccountQuery):
    after = cursor_field()
    limit = limit_field(100)


class AccountHandsQuery(Strict):
    sort = hand_sort_field()
    showdown = Switch(about="Only the hands in which it did, or did not, reach a showdown.")
    after = cursor_field()
    limit = limit_field(100)


class AccountInPath(Strict):
    account = Account(required=True)
