"""The base of every schema, and loading with one."""

from functools import cache, cached_property
from typing import Any

from marshmallow import RAISE, Schema, ValidationError, pre_load

from sabacc.model.refusal import unknown
from sabacc_api.http.fields import first_complaint
from sabacc_api.problems import Problem


class Strict(Schema):
    """A subclass's name, less `Schema`, and its docstring are those in openapi.yaml."""

    @cached_property
    def names(self) -> list[str]:
        """The fields as the caller spells them."""
        return [field.data_key or name for name, field in self.load_fields.items()]

    @pre_load
    def refuse_unknown_fields(self, data: Any, **_: Any) -> Any:
        """An unknown field is reported first, as it is the likely cause of a missing one."""
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        for name in data:
            if name not in self.names and self.unknown == RAISE:
                raise ValidationError({name: unknown("field", name, self.names)})
        return data


@cache
def instance(schema: type[Schema]) -> Schema:
    """Requests share one instance, as making a schema is slow."""
    return schema()


@cache
def joined(*parts: type[Schema]) -> Schema:
    """One schema with the fields of all these."""
    fields = {name: field for part in parts for name, field in part().declared_fields.items()}
    return Strict.from_dict(fields)()


def validated(schema: Schema, data: Any) -> dict[str, Any]:
    """The loaded fields. Raises a Problem that names the first wrong one."""
    try:
        loaded: dict[str, Any] = schema.load(data)
    except ValidationError as error:
        path, complaint = first_complaint(error.messages)
        raise Problem("invalid", complaint, field=".".join(path) or "body") from None
    return loaded
