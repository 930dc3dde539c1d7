"""A game's results, and a host's accounts."""

from typing import Annotated, Any

from flask import Response
from msgspec import Meta
from msgspec.structs import asdict

from sabacc.hand_counts import stats_from
from sabacc.model.types import about
from sabacc.results import PlayerResult, Results
from sabacc_api.access.tokens import Caller
from sabacc_api.accounts.schemas import (
    AccountHandsQuery,
    AccountInPath,
    AccountQuery,
    AccountsQuery,
)
from sabacc_api.accounts.standings import (
    AccountHandsPage,
    AccountPage,
    AccountRow,
    AccountsPage,
    Standings,
)
from sabacc_api.games.results import GameResults
from sabacc_api.history.reading import Reader
from sabacc_api.http.authentication import READS_LISTS
from sabacc_api.http.common_schemas import NoQuery
from sabacc_api.http.declaration import CSV, Routes, Tag
from sabacc_api.http.fields import ACCOUNT_PATTERN
from sabacc_api.http.loading import instance, validated
from sabacc_api.http.spreadsheets import csv_reply

AccountId = Annotated[str, Meta(pattern=ACCOUNT_PATTERN), about("Your own id for the person.")]

_ROW = AccountRow("discord:81", 1, 1, 1, 10, 0, rank=1, name="South", games_won=0, points=0)
_STATS = stats_from(1, {"of showdowns": 1, "of folds": 1, "of raises": 1, "of sabacc_pots": 1})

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
    media={
        CSV: "account,games,hands,hands_won,net,owed,rank,name,games_won,points\r\n"
        "discord:81,1,1,1,10,0,1,South,0,0\r\n"
    },
    reply_example=AccountsPage([_ROW], None),
)
def list_accounts(
    standings: Standings, caller: Caller, query: dict[str, Any], media_type: str
) -> AccountsPage | Response:
    """Get the leaderboard of an app key

    `ruleset`, `metadata` and the times of creation choose which games count, as in the list of
    games. `played_after` and `played_before` choose a season, which may cut across a game. With any
    of these it reads every game that matches, so it is slower. With CSV, the `Link` header names
    the next page.
    """
    page = standings.leaderboard(caller.scope, **query)
    return (
        csv_reply(AccountRow, page.accounts, "accounts", page.next) if media_type == CSV else page
    )


@routes.get(
    "/v1/accounts/<account>",
    heavy=True,
    auth=READS_LISTS,
    query=AccountQuery,
    refusals=("not_found",),
    reply_example=AccountPage(**asdict(_ROW), at_tables=1010, stats=_STATS),
)
def get_account(
    standings: Standings, caller: Caller, account: AccountId, query: dict[str, Any]
) -> AccountPage:
    """Get one account's balance and record

    It takes the leaderboard's filters, and `rank` is its place there. `at_tables` is as of now,
    whatever the season. An account that no seat has or had is not found.
    """
    validated(instance(AccountInPath), {"account": account})
    return standings.account(caller.scope, account, **query)


@routes.get(
    "/v1/accounts/<account>/hands",
    heavy=True,
    auth=READS_LISTS,
    query=AccountHandsQuery,
    reply_example=lambda sample: AccountHandsPage([sample.account_hand], None),
)
def list_account_hands(
    standings: Standings, caller: Caller, account: AccountId, query: dict[str, Any]
) -> AccountHandsPage:
    """List an account's hands, in all games

    Voided and withdrawn hands are left out, as are those of tournaments and of pruned games. An
    account that has never played has none.
    """
    validated(instance(AccountInPath), {"account": account})
    return standings.hands(caller.scope, account, **query)
