"""What a player who has left may still send."""

from sabacc.commands.disputes import OpenDispute
from sabacc_api.games.guards import Attempt
from sabacc_api.log.listings import Listings
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_work, paced


def limit_former_players(listings: Listings, attempt: Attempt) -> None:
    """A guard. After leaving, a player may only dispute each hand that they read, once."""
    grant, command = attempt.grant, attempt.command
    if not grant.limit:
        return
    if not isinstance(command, OpenDispute) or command.hand not in grant.hands:
        raise Problem("forbidden", grant.limit)
    with heavy_work():
        for record in paced(listings.disputes(grant.game, None, grant.state.table.disputes)):
            opened = record[0]["data"]
            if (opened["party"], opened["hand"]) == (grant.caller.holder, command.hand):
                which = f"hand {command.hand}, in dispute {opened['dispute']}"
                raise Problem("conflict", f"You have already disputed {which}.")
