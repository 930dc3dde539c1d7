"""The leaderboard, and an account's hands."""

from sabacc_api.schemas.common import cursor_field, limit_field
from sabacc_api.schemas.fields import Account
from sabacc_api.schemas.games import GamesFilter
from sabacc_api.schemas.loading import Strict


class AccountsQuery(GamesFilter):
    after = cursor_field()
    limit = limit_field(100)


class AccountHandsQuery(Strict):
    after = cursor_field()
    limit = limit_field(100)


class AccountInPath(Strict):
    account = Account(required=True)
