"""The disputes in all of a host's games."""

from sabacc_api.access.tokens import Caller
from sabacc_api.disputes.inbox import DisputeInGame, Inbox, InboxPage
from sabacc_api.disputes.schemas import InboxQuery
from sabacc_api.disputes.service import DisputeStatus
from sabacc_api.http.authentication import READS_LISTS
from sabacc_api.http.declaration import Routes, Tag

routes = Routes(__name__, Tag.RESULTS)


@routes.get(
    "/v1/disputes",
    heavy=True,
    auth=READS_LISTS,
    query=InboxQuery,
    reply_example=lambda sample: InboxPage(
        [DisputeInGame.of(sample.open_dispute, sample.id)], None, 1
    ),
)
def list_all_disputes(
    inbox: Inbox, caller: Caller, status: DisputeStatus | None, after: str | None, limit: int
) -> InboxPage:
    """List the disputes in all games of an app key"""
    return inbox.page(caller, status, after, limit)
