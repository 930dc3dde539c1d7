"""A host's staff."""

from typing import Annotated, Any

from msgspec.structs import asdict

from sabacc.model.types import about
from sabacc_api.access.tokens import Caller
from sabacc_api.http.authentication import APP_KEY
from sabacc_api.http.declaration import Routes, Tag
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.staff.schemas import StaffRequestSchema
from sabacc_api.staff.service import NewStaffMember, Staff, StaffList, StaffMember

MemberInPath = Annotated[str, about("The member's `id`.")]

routes = Routes(__name__, Tag.SEATS)

_EXAMPLE = StaffMember(
    "7b1f0c52-9d34-4e8a-a6c1-3f58e2d0b947", "Ada", "referee", "2026-05-04T20:15:00.000Z"
)


@routes.post(
    "/v1/staff",
    auth=APP_KEY,
    body=StaffRequestSchema,
    status=201,
    refusals=("conflict",),
    examples={"A referee": {"name": _EXAMPLE.name, "role": _EXAMPLE.role}},
    reply_example=NewStaffMember(**asdict(_EXAMPLE), token="sabacc.referee.…"),
)
def appoint_staff(
    staff: Staff, caller: Caller, body: dict[str, Any], key: IdempotencyKey | None
) -> NewStaffMember:
    """Appoint a viewer or a referee

    It needs the app key, and the token works in all of that key's games. A `viewer` reads lists,
    results, accounts and the feed, and each game as a spectator. A `referee` also reads finished
    hands as the host does, and may `disclose`, `pause`, `resume`, `void_hand`, rule on disputes,
    and report and withdraw hands of real cards. The record names the referee who did.

    Neither gets a token, a join code or a card of a hand in play. Rotating the app key ends them.
    A repeat with the same `Idempotency-Key` gives the same token until the member is deleted.
    """
    return staff.appoint(caller, body["name"], body["role"], key)


@routes.get("/v1/staff", auth=APP_KEY, reply_example=StaffList([_EXAMPLE]))
def list_staff(staff: Staff, caller: Caller) -> StaffList:
    """List your staff

    It needs the app key.
    """
    return staff.of_host(caller)


@routes.get("/v1/staff/<member>", auth=APP_KEY, reply_example=_EXAMPLE)
def get_staff(staff: Staff, caller: Caller, member: MemberInPath) -> StaffMember:
    """Read one member of staff

    It needs the app key.
    """
    return staff.one(caller, member)


@routes.delete("/v1/staff/<member>", auth=APP_KEY, reply_example=_EXAMPLE)
def delete_staff(staff: Staff, caller: Caller, member: MemberInPath) -> StaffMember:
    """End a member of staff's token

    It needs the app key. Their open streams end too. The reply is the member as they were.
    """
    return staff.dismiss(caller, member)
