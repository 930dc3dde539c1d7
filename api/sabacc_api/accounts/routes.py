"""A game's results, and a host's accounts."""

from typing import Annotated, Any

from flask import Response
from msgspec import Meta

from sabacc.model.types import about
from sabacc.results import PlayerResult, Results
from sabacc_api.access.tokens import Caller
from sabacc_api.accounts.schemas import AccountHandsQuery, AccountInPath, AccountsQuery
from sabacc_api.accounts.standings import AccountHandsPage, AccountRow, AccountsPage, Standings
from sabacc_api.games.results import GameResults
from sabacc_api.history.reading import Reader
from sabacc_api.http.authentication import READS_LISTS
from sabacc_api.http.common_schemas import NoQuery
from sabacc_api.http.declaration import CSV, Routes, Tag
from sabacc_api.http.fields import ACCOUNT_PATTERN
from sabacc_api.http.loading import instance, validated
from sabacc_api.http.spreadsheets import csv_reply

AccountId = Annotated[str, Meta(pattern=ACCOUNT_PATTERN), about("Your own id for the person.")]

routes = Routes(__name__, Tag.RESULTS)


@routes.get(
    "/v1/games/<game>/results",
    heavy=True,
    query=NoQuery,
    media={
        CSV: "player,seat,name,account,chips_in,chips_out,net,hands,hands_won,place,owed\r\n"
        "p2,1,South,discord:81,1000,1010,10,1,1,1,0\r\n"
    },
    reply_example=lambda sample: sample.results,
)
def get_results(game_results: GameResults, reader: Reader, media_type: str) -> Results | Response:
    """Get each player's result

    Players who have left are listed too. Added chips, rulings and the last share of the sabacc pot
    all count, and so does what a ruling left `owed`. During a hand, what a player has staked is in
    the pots and not in their `chips_out`, but `place` leaves that hand out.

    CSV is UTF-8 with a byte order mark. Text that a spreadsheet would take for a formula, a number
    or a date gets a leading `'`.
    """
    results = game_results.of(reader)
    return csv_reply(PlayerResult, results.players, "results") if media_type == CSV else results


@routes.get(
    "/v1/accounts",
    heavy=True,
    auth=READS_LISTS,
    query=AccountsQuery,
    media={CSV: "account,games,hands,hands_won,net,owed\r\ndiscord:81,1,1,1,10,0\r\n"},
    reply_example=AccountsPage([AccountRow("discord:81", 1, 1, 1, 10, 0)], None),
)
def list_accounts(
    standings: Standings, caller: Caller, query: dict[str, Any], media_type: str
) -> AccountsPage | Response:
    """Get the leaderboard of an app key

    The filters choose which games count, as in the list of games. With a filter it reads every
    game that matches, so it is slower. With CSV, the `Link` header names the next page.
    """
    page = standings.leaderboard(caller.scope, **query)
    return (
        csv_reply(AccountRow, page.accounts, "accounts", page.next) if media_type == CSV else page
    )


@routes.get(
    "/v1/accounts/<account>/hands",
    heavy=True,
    auth=READS_LISTS,
    query=AccountHandsQuery,
    reply_example=lambda sample: AccountHandsPage([sample.account_hand], None),
)
def list_account_hands(
    standings: Standings, caller: Caller, account: AccountId, after: str | None, limit: int
) -> AccountHandsPage:
    """List an account's hands, in all games

    Voided hands are left out. An account that has never played has none.
    """
    validated(instance(AccountInPath), {"account": account})
    return standings.hands(caller.scope, account, limit, after)
