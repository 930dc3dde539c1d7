"""Holds real replies to openapi.yaml, more strictly than it holds a client."""

import re
from functools import cache
from urllib.parse import urlsplit

import jsonschema_rs
import yaml

from tests.support.clients.client import Client
from tests.support.servers.server import ROOT

ADVICE = "If the reply is right, run `python -m sabacc_api.openapi`."


@cache
def specification():
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((ROOT / "openapi.yaml").read_text(encoding="utf-8"), loader)


@cache
def operations():
    """Each one's method, path and description, by its name."""
    return {
        operation["operationId"]: (method, path, operation)
        for path, methods in specification()["paths"].items()
        for method, operation in methods.items()
    }


def resolved(part):
    while "$ref" in part:
        *_, section, name = part["$ref"].split("/")
        part = specification()["components"][section][name]
    return part


def faults(schema, value):
    """What is wrong with a value. A field that the schema does not name is wrong too."""
    found = _validator(schema).iter_errors(value)
    return [f"{'.'.join(map(str, fault.instance_path))}: {fault.message[:300]}" for fault in found]


def check(method, path, reply):
    operation = _operation(method.lower(), urlsplit(path).path)
    where = f"{method} {path[:200]} answered {reply.status}"
    if operation is None or reply.status == 304:
        return
    assert str(reply.status) in operation["responses"], f"{where}: {reply.raw[:500]}"
    response = resolved(operation["responses"][str(reply.status)])
    content = response.get("content", {}) | response.get("x-other-content", {})
    kind = reply.headers.get_content_type()
    assert kind in content, f"{where} as {kind}."
    if kind.endswith("json"):
        wrong = faults(content[kind]["schema"], reply.json)
        assert not wrong, f"{where}, unlike openapi.yaml: {wrong[:5]}. {ADVICE}"


class CheckedClient(Client):
    def request(self, method, path, *args, **kwargs):
        reply = super().request(method, path, *args, **kwargs)
        check(method, path, reply)
        return reply


@cache
def _routes():
    paths = specification()["paths"].items()
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), methods) for path, methods in paths]


def _operation(method, path):
    return next((ops.get(method) for pattern, ops in _routes() if pattern.fullmatch(path)), None)


_validators = {}


def _validator(schema):
    if repr(schema) not in _validators:
        whole = {**_strict(schema), "components": _strict_components()}
        _validators[repr(schema)] = jsonschema_rs.Draft202012Validator(whole)
    return _validators[repr(schema)]


@cache
def _strict_components():
    schemas = specification()["components"]["schemas"]
    return {"schemas": {name: _strict(schema) for name, schema in schemas.items()}}


def _strict(schema):
    if "discriminator" in schema:  # to be told what is wrong, not that none of eighty fits
        mapping = schema["discriminator"]["mapping"]
        cases = [
            {"if": {"properties": {"type": {"const": tag}}}, "then": {"$ref": target}}
            for tag, target in mapping.items()
        ]
        return {"required": ["type"], "properties": {"type": {"enum": [*mapping]}}, "allOf": cases}
    if "allOf" in schema:
        parts = [resolved(part) for part in schema["allOf"]]
        schema = {
            "type": "object",
            "properties": {name: p for part in parts for name, p in part["properties"].items()},
            "required": [name for part in parts for name in part["required"]],
        }
    return {"additionalProperties": False, **schema} if schema.get("type") == "object" else schema
