"""The small pieces of JSON Schema that the rest is made of."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any

Shape = dict[str, Any]

SCHEMAS = "#/components/schemas/"

TEXT: Shape = {"type": "string"}
NUMBER: Shape = {"type": "integer"}
FLAG: Shape = {"type": "boolean"}
ANY_OBJECT: Shape = {"type": "object", "additionalProperties": True}


def ref(name: str) -> Shape:
    return {"$ref": SCHEMAS + name}


def array(item: Shape) -> Shape:
    return {"type": "array", "items": item}


def choice(values: Iterable[Any]) -> Shape:
    listed = list(dict.fromkeys(values))
    return {"type": "string" if isinstance(listed[0], str) else "integer", "enum": listed}


def described(shape: Shape, description: str) -> Shape:
    return {**shape, "description": description} if description else shape


def nullable(shape: Shape) -> Shape:
    if "type" in shape and "enum" not in shape:
        return {**shape, "type": [shape["type"], "null"]}
    return {"anyOf": [*shape.get("anyOf", [shape]), {"type": "null"}]}


def record(about: str, properties: Mapping[str, Shape], required: Iterable[str] = ()) -> Shape:
    shape = {
        "type": "object",
        "description": about,
        "properties": dict(properties),
        "required": list(required),
    }
    return {name: part for name, part in shape.items() if part}


def tagged(about: str, names: Mapping[str, str]) -> Shape:
    """One of several schemas, by the value of its `type`."""
    mapping = {tag: SCHEMAS + name for tag, name in names.items()}
    return {
        "description": about,
        "oneOf": [ref(name) for name in names.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }


def prose(text: str | None) -> str:
    """A docstring, with each paragraph on one line."""
    paragraphs = inspect.cleandoc(text or "").split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def camel(name: str) -> str:
    return name.title().replace("_", "")
