"""The whole OpenAPI document, from the routes' own declarations."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from itertools import groupby
from typing import Any

import msgspec
from apispec import APISpec

from sabacc_api.all_routes import ROUTES
from sabacc_api.http.bodies import load_fields
from sabacc_api.http.declaration import JSON, PATH_PARAMETER, Route, Tag
from sabacc_api.http.incoming import LONGEST_IDEMPOTENCY_KEY
from sabacc_api.http.request_limits import UNLIMITED_PATHS
from sabacc_api.openapi.examples import SampleGame
from sabacc_api.openapi.options import option_schemas
from sabacc_api.openapi.replies import reply_schemas, type_schema
from sabacc_api.openapi.requests import Requests
from sabacc_api.openapi.shapes import ANY_OBJECT, NUMBER, SCHEMAS, TEXT, Shape, camel, prose, ref
from sabacc_api.problems import STATUS, Code, ProblemDetails

_INTRODUCTION = """
    The referee for Sabacc: it deals, keeps the rules, and records every hand in a log that anyone
    can audit. It is an unofficial fan project, for play chips.

    Create a game with an app key, from `sabacc keys create NAME`, and play each seat with the
    token that comes back. Send either as `Authorization: Bearer TOKEN`.

    A body is JSON, needs no content type, and may be sent with `Content-Encoding: gzip`.
    Types are strict, so `"20"`, `20.5` and `true` are not chips.
    Unknown fields, repeated fields and control characters are refused.
    Action types, rule set ids, piles and shift tokens may be in any letter case, with spaces or
    dashes.

    A card may be written as its code (`coins:7`, `circle:-3`), by name (`the 7 of Coins`,
    `Sand 5`, `▲ -7`) or as a value (`"7"`, `Ace`, Spike's `red 4` for -4). In a play, a value
    means the one card of yours that has it. Elsewhere it takes the deck's first such card that is
    left. `circle-3` is refused, since it could be 3 or -3. A name may have its value
    beside it (`the Star (-17)`), which must be right, and a suit its tarot name (`7 of Cups`) or a
    short one (`round +3`). Replies hold only codes.

    An error is an RFC 9457 problem with a stable `code`, and changes nothing. Checks run in this
    order: token, idempotency key, body, permission, `stale`, `not_your_turn`, `illegal_action`.

    Replies may gain fields and kinds of event, so ignore those that you do not know. One that can
    also be text or a stream has that under `x-other-content`, where generators leave it alone. The
    examples show only the start of a long list.
    """

_WHAT_TO_DO: dict[Code, str] = {
    "malformed": "Send JSON.",
    "unauthorized": "Get a new token or join code from the host.",
    "forbidden": "Use the token of someone who may do this.",
    "unsigned": "The seat has a key, so sign the action, from a newer view than the last.",
    "not_found": "Check the path. Another game's token or another host's key finds no game.",
    "not_your_turn": "Wait for your turn.",
    "stale": "Get the view again.",
    "conflict": "Read `detail`. The game may be paused or over, or the seat taken.",
    "cursor_expired": "Take a new cursor with `after=now`, and only then list your games again.",
    "deleted": "Stop asking. Keep the `receipt`, which shows that an export is whole.",
    "too_large": "Send less. `detail` says what was too large.",
    "invalid": "Mend the `field` that it names.",
    "illegal_action": "Play one of its `legal_actions`.",
    "key_reused": "Use a new `Idempotency-Key` for a new request.",
    "rate_limited": "Wait, and retry with the same `Idempotency-Key`.",
    "unavailable": "Wait, and retry with the same `Idempotency-Key`.",
}

_ID = {
    "name": "id",
    "in": "path",
    "required": True,
    # With `format: uuid`, a generated client would not take the string that replies give.
    "schema": {**TEXT, "pattern": "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"},
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {**TEXT, "minLength": 1, "maxLength": LONGEST_IDEMPOTENCY_KEY},
    "description": "A random value. For 25 hours, a repeat with it gets the first answer.",
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": NUMBER}}
_LONGEST_LIST = 1500  # characters. An example shows only the start of a longer list.

_sample = cache(SampleGame)


def document() -> dict[str, Any]:
    spec = APISpec(
        "Sabacc API",
        version("sabacc-api"),
        "3.1.0",
        info={"description": prose(_INTRODUCTION)},
        servers=[{"url": ".", "description": "The server that this description came from."}],
        security=[{}],
        tags=[{"name": tag.name.lower(), "description": tag.value} for tag in Tag],
    )
    requests, routes = Requests(spec), [(r, some.tag) for some in ROUTES for r in some.declared]
    for route, tag in routes:
        path = PATH_PARAMETER.sub(r"{\1}", route.path)
        path = re.sub("{(game|tournament)}", "{id}", path)
        spec.path(path, operations={route.method.lower(): _operation(route, tag, requests)})
    for codes in sorted({codes for route, _ in routes for codes in _errors(route)}):
        spec.components.response(_error_name(codes), _error(codes))
    other = {"application/problem+json": {"schema": ref("ProblemDetails")}}
    about = (
        "Any other problem, such as `method_not_allowed`, or `too_large` for overlong headers. "
        "For `internal`, give the operator the reply's `X-Request-Id`."
    )
    spec.components.response("OtherProblem", {"description": about, "content": other})

    kinds = [route.reply_type for route, _ in routes if route.reply_type]
    # What a client both sends and gets, such as a transfer, is described as it must be sent.
    schemas = reply_schemas([*kinds, ProblemDetails]) | option_schemas() | requests.schemas
    for name in sorted(_used(spec.to_dict(), schemas)):
        spec.components.schema(name, schemas[name])
    for problem in _sample().problems:
        spec.components.example(problem.details.code, {"value": _example(problem.details)})
    about = "An app key, or the token of its staff, a seat, an entrant or the spectators."
    spec.components.security_scheme(
        "token", {"type": "http", "scheme": "bearer", "description": about}
    )
    made = spec.to_dict()
    return {
        part: made[part]
        for part in ("openapi", "info", "servers", "security", "tags", "paths", "components")
    }


def _operation(route: Route, tag: Tag, requests: Requests) -> Shape:
    summary, _, description = prose(route.function.__doc__).partition("\n\n")
    shape: Shape = {
        "tags": [tag.name.lower()],
        "operationId": route.function.__name__,
        "summary": summary,
        "description": description,
        "security": route.auth and [{"token": []}, *[{}] * route.auth.token_is_optional],
        "parameters": list(_parameters(route, requests)),
        "requestBody": _body(route, requests),
        "responses": {
            str(route.status): _success(route),
            **{str(STATUS[codes[0]]): _error_name(codes) for codes in _errors(route)},
            "default": "OtherProblem",
        },
    }
    return {name: part for name, part in shape.items() if part}


def _parameters(route: Route, requests: Requests) -> Iterator[Shape]:
    for name in PATH_PARAMETER.findall(route.path):
        if name in ("game", "tournament"):
            yield {**_ID, "description": f"The {name}'s id."}
        else:
            shape = type_schema(route.parameters[name])
            about = {"description": shape.pop("description", "")}
            yield {"name": name, "in": "path", "required": True, "schema": shape, **about}
    if route.query:
        yield from requests.query(route.query)
    for name, description in route.headers.items():
        yield {"name": name, "in": "header", "schema": TEXT, "description": description}
    if "key" in route.parameters:
        yield _IDEMPOTENCY_KEY


def _body(route: Route, requests: Requests) -> Shape | None:
    if route.body is None:
        return None
    examples = {title: {"value": _example(body)} for title, body in route.examples.items()}
    content = {"schema": requests.body(route.body), "examples": examples}
    return {"required": True, "content": {JSON: content}}


def _success(route: Route) -> Shape:
    content: dict[str, Shape] = {}
    if name := route.reply or (route.reply_type and route.reply_type.__name__):
        content[JSON] = {"schema": ref(name), "example": _reply_example(route)}
    other: dict[str, Shape] = {}
    for kind, example in route.media.items():
        shown = {"example": _example(example)} if example else {}
        other[kind] = {"schema": ANY_OBJECT if kind == "application/yaml" else TEXT, **shown}
    about = "Created." if route.status == 201 else "Done."
    if not (content and other):
        return {"description": about, "content": content or other}
    # Generators make one union of all that is in `content`, in which no JSON field can be read.
    about += "".join(f" With `Accept: {kind}`, the reply is of that type." for kind in other)
    return {"description": about, "content": content, "x-other-content": other}


def _reply_example(route: Route) -> Any:
    reply = route.reply_example
    if reply is None:
        bodies = [load_fields(route.body, b) for b in route.examples.values() if route.body]
        reply = route.function(*bodies[:1])
    return _example(reply)


def _example(value: Any) -> Any:
    return _shortened(
        json.loads(msgspec.json.encode(value(_sample()) if callable(value) else value))
    )


def _shortened(value: Any) -> Any:
    if isinstance(value, list):
        items = [_shortened(item) for item in value]
        return items[:2] if len(json.dumps(items)) > _LONGEST_LIST else items
    return {k: _shortened(v) for k, v in value.items()} if isinstance(value, dict) else value


def _errors(route: Route) -> list[tuple[Code, ...]]:
    """The codes that the route can answer with, grouped by status."""
    follows: dict[Code, object] = {
        "malformed": route.body,
        "unauthorized": route.auth,
        "forbidden": route.auth and route.auth.needs != "read_hands",
        "not_found": "<" in route.path,
        "deleted": "<game>" in route.path or "<tournament>" in route.path,
        "too_large": route.query or route.body,
        "invalid": route.query or route.body,
        "key_reused": "key" in route.parameters,
        "rate_limited": route.path not in UNLIMITED_PATHS,
        "unavailable": route.auth or route.parts,
    }
    codes = [code for code in STATUS if follows.get(code) or code in route.refusals]
    return [tuple(alike) for _, alike in groupby(codes, STATUS.get)]


def _error_name(codes: tuple[Code, ...]) -> str:
    return "Or".join(map(camel, codes))


def _error(codes: tuple[Code, ...]) -> Shape:
    examples = {code: {"$ref": f"#/components/examples/{code}"} for code in codes}
    return {
        "description": "\n\n".join(f"`{code}`: {_WHAT_TO_DO[code]}" for code in codes),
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
