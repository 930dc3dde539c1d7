"""Appointing a member of staff."""

from typing import Any, get_args

from marshmallow import ValidationError, post_load

from sabacc.play.command import HOST
from sabacc_api.http.fields import Text, Word
from sabacc_api.http.loading import Strict
from sabacc_api.staff.service import StaffRole


class StaffRequestSchema(Strict):
    name = Text(1, 64, required=True, about="It stays in the record of each game they act in.")
    role = Word(get_args(StaffRole), required=True)

    @post_load
    def _with_clear_name(self, fields: dict[str, Any], **_: Any) -> dict[str, Any]:
        name = " ".join(fields["name"].split())
        if name.casefold() == HOST:
            raise ValidationError("Must not be `host`, which is what rulings call you.", "name")
        return {**fields, "name": name}
