"""Erasing a person."""

from sabacc_api.access.tokens import Caller
from sabacc_api.accounts.erasure import Erased, Erasure
from sabacc_api.accounts.routes import AccountId
from sabacc_api.accounts.schemas import AccountInPath
from sabacc_api.http.authentication import APP_KEY
from sabacc_api.http.common_schemas import NoQuery
from sabacc_api.http.declaration import Routes, Tag
from sabacc_api.http.loading import instance, validated

routes = Routes(__name__, Tag.RESULTS)


@routes.delete(
    "/v1/accounts/<account>",
    auth=APP_KEY,
    query=NoQuery,
    refusals=("conflict",),
    reply_example=Erased(12, []),
)
def erase_account(erasure: Erasure, caller: Caller, account: AccountId) -> Erased:
    """Erase a person

    It destroys the key that their account and names are stored under, and cannot be undone. Their
    seats then read as "Seat 2", they leave the leaderboard, and every game still verifies. It is
    refused while they are in a game or a tournament that has not ended.

    Keep the reply. The server then knows nothing of them, so a repeat finds no games.
    """
    validated(instance(AccountInPath), {"account": account})
    return erasure.erase(caller.scope, account)
