"""The leaderboard, and an account's hands."""

from sabacc_api.games.schemas import GamesFilter
from sabacc_api.http.common_schemas import cursor_field, limit_field
from sabacc_api.http.fields import Account
from sabacc_api.http.loading import Strict


class AccountsQuery(GamesFilter):
    after = cursor_field()
    limit = limit_field(100)


class AccountHandsQuery(Strict):
    after = cursor_field()
    limit = limit_field(100)


class AccountInPath(Strict):
    account = Account(required=True)
