"""The leaderboard, and an account's hands."""

from sabacc_api.schemas.common import ABOUT_AFTER, limit_field
from sabacc_api.schemas.fields import Account, Text
from sabacc_api.schemas.games import GamesFilter
from sabacc_api.schemas.loading import Strict


class AccountsQuery(GamesFilter):
    after = Text(about=ABOUT_AFTER)
    limit = limit_field(100)


class AccountHandsQuery(Strict):
    after = Text(about=ABOUT_AFTER)
    limit = limit_field(100)


class AccountInPath(Strict):
    account = Account(required=True)
