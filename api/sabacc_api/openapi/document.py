"""The whole OpenAPI document."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import version
from itertools import groupby
from typing import Any

from apispec import APISpec

from sabacc_api.openapi import glossary
from sabacc_api.openapi.examples import REQUESTS, reply_examples
from sabacc_api.openapi.operations import TAGS, Operation, operations
from sabacc_api.openapi.options import option_schemas
from sabacc_api.openapi.replies import reply_schemas
from sabacc_api.openapi.requests import Requests
from sabacc_api.openapi.shapes import ANY_OBJECT, NUMBER, SCHEMAS, TEXT, Shape, camel, prose, ref
from sabacc_api.problems import STATUS, Code, ProblemDetails
from sabacc_api.routes.exchange import LONGEST_IDEMPOTENCY_KEY

_INTRODUCTION = """
    The referee for Sabacc: it deals, keeps the rules, and records every hand in a log that anyone
    can audit. It is an unofficial fan project, for play chips.

    Create a game with an app key, from `sabacc keys create NAME`, and play each seat with the
    token that comes back. Send either as `Authorization: Bearer TOKEN`.

    An error is an RFC 9457 problem with a stable `code`. Card codes, action types and rule set ids
    may be in any letter case. Unknown fields and control characters are refused. Replies may gain
    fields and kinds of event, so ignore those that you do not know.
    """

_IN_PATH = {
    "id": {**TEXT, "format": "uuid"},
    "hand": {**NUMBER, "minimum": 1},
    "dispute": {**NUMBER, "minimum": 1},
    "ruleset": ref("RuleSetId"),
}
_HEADERS = {
    "Idempotency-Key": {**TEXT, "minLength": 1, "maxLength": LONGEST_IDEMPOTENCY_KEY},
    "Last-Event-ID": TEXT,
}
_SECURITY: dict[str, list[Shape]] = {
    "needed": [{"token": []}],
    "optional": [{"token": []}, {}],
    "none": [],
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": NUMBER}}


def document() -> dict[str, Any]:
    spec = APISpec(
        "Sabacc API",
        version("sabacc-api"),
        "3.1.0",
        info={"description": prose(_INTRODUCTION)},
        tags=[{"name": name, "description": about} for name, about in TAGS.items()],
    )
    asked, examples = Requests(spec), reply_examples()
    tagged = [(tag, operation) for tag, some in operations(asked).items() for operation in some]
    for tag, operation in tagged:
        method, path = operation.route.split()
        spec.path(path, operations={method.lower(): _operation(tag, operation, asked, examples)})
    for codes in sorted({codes for _, operation in tagged for codes in _errors(operation)}):
        spec.components.response(_error_name(codes), _error(codes))
    other = {"application/problem+json": {"schema": ref("ProblemDetails")}}
    about = "Any other problem, such as `too_large` for overlong headers, or `internal`."
    spec.components.response("OtherProblem", {"description": about, "content": other})

    kinds = [operation.reply for _, operation in tagged if isinstance(operation.reply, type)]
    # What a client both sends and gets, such as a transfer, is described as it must be sent.
    schemas = reply_schemas([*kinds, ProblemDetails]) | option_schemas() | asked.schemas
    for name, fields in glossary.FIELDS.items():
        properties = schemas[name]["properties"]
        for field, about in fields.items():
            said = f"{about} {properties[field].get('description', '')}".strip()
            properties[field] = {**properties[field], "description": said}
    for name in sorted(_used(spec.to_dict(), schemas)):
        spec.components.schema(name, schemas[name])
    for code in STATUS:
        if code in examples:
            spec.components.example(code, {"value": examples[code]})
    about = "An app key, a seat's token, or the spectators' token."
    spec.components.security_scheme(
        "token", {"type": "http", "scheme": "bearer", "description": about}
    )
    made = spec.to_dict()
    return {part: made[part] for part in ("openapi", "info", "tags", "paths", "components")}


def _operation(tag: str, operation: Operation, asked: Requests, examples: dict[str, Any]) -> Shape:
    summary, _, description = prose(operation.about).partition("\n\n")
    shape = {
        "tags": [tag],
        "operationId": operation.name,
        "summary": summary,
        "description": description,
        "security": _SECURITY[operation.token],
        "parameters": [
            {**parameter, "description": glossary.PARAMETERS[parameter["name"]]}
            for parameter in _parameters(operation, asked)
        ],
        "requestBody": _body(operation, examples),
        "responses": {
            str(operation.status): _success(operation, examples),
            **{str(STATUS[codes[0]]): _error_name(codes) for codes in _errors(operation)},
            "default": "OtherProblem",
        },
    }
    return {name: part for name, part in shape.items() if part}


def _parameters(operation: Operation, asked: Requests) -> Iterator[Shape]:
    for name in re.findall(r"{(\w+)}", operation.route):
        yield {"name": name, "in": "path", "required": True, "schema": _IN_PATH[name]}
    if operation.query:
        yield from asked.query(operation.query)
    for name in operation.headers + ["Idempotency-Key"] * operation.changes:
        yield {"name": name, "in": "header", "schema": _HEADERS[name]}


def _body(operation: Operation, examples: dict[str, Any]) -> Shape | None:
    if operation.body is None:
        return None
    shown = REQUESTS.get(operation.name) or {"An export": examples["export_game"]}
    content = {"schema": operation.body, "examples": {t: {"value": v} for t, v in shown.items()}}
    return {"required": True, "content": {"application/json": content}}


def _success(operation: Operation, examples: dict[str, Any]) -> Shape:
    content: dict[str, Shape] = {}
    if reply := operation.reply:
        schema = reply if isinstance(reply, dict) else ref(reply.__name__)
        content["application/json"] = {"schema": schema, "example": examples[operation.name]}
    if operation.text:
        example = examples.get(f"{operation.name} as text")
        schema = ANY_OBJECT if operation.text == "application/yaml" else TEXT
        content[operation.text] = {"schema": schema, **({"example": example} if example else {})}
    return {"description": "Created." if operation.status == 201 else "Done.", "content": content}


def _errors(operation: Operation) -> list[tuple[Code, ...]]:
    """The codes that it can answer with, grouped by status."""
    possible = set(_refusals(operation))
    codes = [code for code in STATUS if code in possible]
    return [tuple(alike) for _, alike in groupby(codes, STATUS.get)]


def _error_name(codes: tuple[Code, ...]) -> str:
    return "Or".join(map(camel, codes))


def _refusals(operation: Operation) -> Iterator[Code]:
    yield from operation.refusals
    if operation.name not in ("check_health", "check_readiness", "get_metrics"):
        yield "rate_limited"
    if operation.token != "none":
        yield "unauthorized"
    if operation.token != "none" or operation.name in ("check_readiness", "list_keys"):
        yield "unavailable"
    if "{" in operation.route:
        yield "not_found"
    if operation.query or operation.body:
        yield from ("invalid", "too_large")
    if operation.body:
        yield "malformed"
    if operation.changes:
        yield from ("forbidden", "key_reused")


def _error(codes: tuple[Code, ...]) -> Shape:
    examples = {code: {"$ref": f"#/components/examples/{code}"} for code in codes}
    return {
        "description": " or ".join(f"`{code}`" for code in codes),
        **({"headers": _RETRY_AFTER} if STATUS[codes[0]] in (429, 503) else {}),
        "content": {
            "application/problem+json": {"schema": ref("ProblemDetails"), "examples": examples}
        },
    }


def _used(start: Shape, schemas: dict[str, Shape]) -> set[str]:
    used, unread = set(), [start]
    while unread:
        for name in re.findall(rf'"{SCHEMAS}(\w+)"', json.dumps(unread.pop())):
            if name not in used:
                used.add(name)
                unread.append(schemas[name])
    return used
