"""Appointing and dismissing staff."""

from typing import Annotated, Literal, cast

from msgspec.structs import asdict

from sabacc.model import timestamps
from sabacc.model.types import Value, about
from sabacc_api.access.staff import MOST_STAFF, StaffRow, StoredStaff
from sabacc_api.access.tokens import Caller, Tokens
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.problems import Problem

StaffRole = Literal["viewer", "referee"]


class StaffMember(Value, frozen=True):
    id: str
    name: str
    role: StaffRole
    created_at: str


class NewStaffMember(StaffMember, frozen=True):
    token: Annotated[str, about("Give it to them. It is not shown again.")]


class StaffList(Value, frozen=True):
    """Oldest first."""

    staff: list[StaffMember]


class Staff:
    def __init__(self, stored: StoredStaff, tokens: Tokens) -> None:
        self._stored, self._tokens = stored, tokens

    def appoint(
        self, host: Caller, name: str, role: StaffRole, key: IdempotencyKey | None
    ) -> NewStaffMember:
        row = self._stored.add(host, name, role, key) or self._repeated(host, name, role, key)
        member = Caller(role, host.scope, host.version, nonce=row.member, name=name)
        return NewStaffMember(**asdict(_member(row)), token=self._tokens.issue(member))

    def of_host(self, host: Caller) -> StaffList:
        return StaffList([_member(row) for row in self._stored.of(host)])

    def one(self, host: Caller, member: str) -> StaffMember:
        for row in self._stored.of(host):
            if row.member == member.lower():
                return _member(row)
        raise Problem("not_found", "This app key has no such member of staff.")

    def dismiss(self, host: Caller, member: str) -> StaffMember:
        dismissed = self.one(host, member)
        self._stored.remove(host, dismissed.id)
        return dismissed

    def _repeated(self, host: Caller, name: str, role: str, key: IdempotencyKey | None) -> StaffRow:
        """The row that an earlier request with this key added. Otherwise, why none was added."""
        rows = self._stored.of(host)
        if key and (first := next((row for row in rows if row.key == key.key), None)):
            if (first.name, first.role) != (name, role):
                raise Problem("key_reused", "This Idempotency-Key was used for another request.")
            return first
        if any(row.name == name for row in rows):
            taken = "A member of staff has this name, and the record must tell them apart."
            raise Problem("conflict", taken, field="name")
        raise Problem("conflict", f"An app key may have {MOST_STAFF} staff. Delete one first.")


def _member(row: StaffRow) -> StaffMember:
    created_at = timestamps.to_text(timestamps.from_datetime(row.created_at))
    return StaffMember(row.member, row.name, cast(StaffRole, row.role), created_at)
