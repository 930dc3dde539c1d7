"""Finding the part of a JSON value that does not fit its type. msgspec says so only in English."""

from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec


class Misfit(NamedTuple):
    path: tuple[str, ...]
    cause: Literal["unknown field", "missing field", "unknown choice", "other"]
    value: Any = None
    message: str = ""  # msgspec's own, for a person to read


def misfit(kind: Any, value: Any, path: tuple[str, ...] = ()) -> Misfit | None:
    """The first and innermost part of the value that is at fault, or None if it fits."""
    try:
        msgspec.convert(value, kind, str_keys=True)
    except msgspec.ValidationError as error:
        inner = filter(None, _misfits_inside(kind, value, path))
        return next(inner, Misfit(path, "other", value, str(error)))
    return None


def _misfits_inside(kind: Any, value: Any, path: tuple[str, ...]) -> Iterator[Misfit | None]:
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if origin is Annotated:
        yield from _misfits_inside(arguments[0], value, path)
    elif origin in (Union, UnionType):
        for alternative in arguments:
            yield from _misfits_inside(alternative, value, path)
    elif origin is Literal and type(value) in map(type, arguments):
        yield Misfit(
            path, "unknown choice", value, f"Must be one of {', '.join(map(str, arguments))}"
        )
    elif origin in (list, tuple) and isinstance(value, list):
        same = origin is list or arguments[-1] is ...
        for index, item in enumerate(value if same else value[: len(arguments)]):
            yield misfit(arguments[0 if same else index], item, (*path, str(index)))
    elif origin is dict and isinstance(value, dict):
        yield from (misfit(arguments[1], item, (*path, name)) for name, item in value.items())
    elif hasattr(origin, "__struct_config__") and isinstance(value, dict):
        config = origin.__struct_config__
        fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
        for name, item in value.items():
            if name in fields:
                yield misfit(fields[name].type, item, (*path, name))
            elif config.forbid_unknown_fields and name != config.tag_field:
                yield Misfit((*path, name), "unknown field")
        for name, field in fields.items():
            if field.required and name not in value:
                yield Misfit((*path, name), "missing field")
