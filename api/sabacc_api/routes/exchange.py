"""Reading a request and writing a reply, the same way on every route."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from flask import Response, current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

from sabacc.audit.strict_json import check_depth
from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.play.command import HOST, Command
from sabacc.record.access import Access
from sabacc.record.entries import Entry, Receipt, receipt_for
from sabacc.views import view
from sabacc_api.auth.tokens import Caller, game_id
from sabacc_api.problems import Problem
from sabacc_api.schemas.loading import load
from sabacc_api.service import Service
from sabacc_api.service.games import Appended, Intent, idempotency_key_of
from sabacc_api.service.reading import Reader
from sabacc_api.store.event_log import IdempotencyKey

V = TypeVar("V", bound=Value)

LONGEST_IDEMPOTENCY_KEY = 255
DEEPEST_NESTING = 16


def _number(text: str) -> float | int:
    """Some languages write every number as a float: 20.0 is 20."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_decode = msgspec.json.Decoder(float_hook=_number).decode
_encode = msgspec.json.Encoder().encode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def service() -> Service:
    found: Service = current_app.extensions["sabacc"]
    return found


def caller() -> Caller:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Problem("unauthorized", "Send a token in the header `Authorization: Bearer TOKEN`.")
    return service().identify(token.strip())


def current_caller() -> Caller:
    """For a route that names no game, and so would not notice that a token was replaced."""
    who = caller()
    service().require_current(who)
    return who


def require_host(who: Caller) -> None:
    if who.holder != HOST:
        raise Problem("forbidden", "This needs an app key.")


def reader(game: str) -> Reader:
    who = caller()
    return service().reader(game_id(game), who)


def raw_body() -> bytes:
    """The whole body. Werkzeug would cut a chunked one off at the limit, and say nothing."""
    limit = request.max_content_length
    if request.content_length is not None or limit is None:
        return request.get_data(cache=False)
    request.max_content_length = limit + 1
    raw = request.get_data(cache=False)
    request.max_content_length = limit
    if len(raw) > limit:
        raise RequestEntityTooLarge
    return raw


class Body:
    """A JSON body, whatever its content type. A fault in it waits until the token is checked."""

    def __init__(self) -> None:
        self._raw = raw_body()
        self._fault: Problem | None = None
        self._json: Any = None
        try:
            self._json = _parsed(self._raw)
        except (ValueError, RecursionError) as error:
            self._fault = _fault(self._raw, error)

    def fields(self) -> dict[str, Any]:
        if self._fault:
            raise self._fault
        if not isinstance(self._json, dict):
            raise Problem("invalid", "Must be a JSON object.", field="body")
        return self._json

    def peek(self, name: str) -> object:
        return self._json.get(name) if isinstance(self._json, dict) else None

    def attempt(self, who: Caller) -> IdempotencyKey | None:
        """The request's Idempotency-Key. The body's spacing and order make no difference."""
        key = request.headers.get("Idempotency-Key")
        if key is None:
            return None
        if not 1 <= len(key) <= LONGEST_IDEMPOTENCY_KEY:
            wanted = f"Must have 1 to {LONGEST_IDEMPOTENCY_KEY} characters."
            raise Problem("invalid", wanted, field="Idempotency-Key")
        meaning = self._raw if self._fault else _encode_sorted(self._json)
        return idempotency_key_of(who, key, request.path.encode() + b" " + meaning)


def json_in_query(text: str, field: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := _parsed(text.encode()), dict):
            return parsed
    raise Problem("invalid", "Must be a JSON object.", field=field)


def _parsed(raw: bytes) -> Any:
    parsed = _decode(raw.decode(json.detect_encoding(raw)))
    check_depth(raw, parsed, DEEPEST_NESTING)
    return parsed


def _fault(raw: bytes, error: Exception) -> Problem:
    if isinstance(error, RecursionError):
        return Problem("invalid", f"Must be nested at most {DEEPEST_NESTING} deep.", field="body")
    if not raw.strip():
        return Problem("malformed", "The body is empty. Send a JSON object.")
    if isinstance(error, UnicodeError):
        return Problem("malformed", "The body is not UTF-8 text.")
    cause = str(error).removeprefix("JSON is malformed: ")
    return Problem("malformed", f"The body is not JSON: {cause}.")


def query(kind: type[V]) -> V:
    given: dict[str, Any] = {}
    for name, values in request.args.lists():
        if len(values) > 1:
            raise Problem("invalid", "Must be given once.", field=name[:64])
        if name == "metadata":
            raise Problem("invalid", "Name a key, as in metadata.channel=42.", field=name)
        if name.startswith(("metadata.", "metadata[")):
            key = name[9:].removesuffix("]") if name[8] == "[" else name[9:]
            given.setdefault("metadata", {})[key] = values[0]
        else:
            given[name] = values[0]
    return load(kind, given, query=True)


def submit(
    game: str, who: Caller, command: Callable[[dict[str, Any]], Command], body: Body | None = None
) -> Appended:
    """Carries out the command that the request's body makes. Pass the body if it has been read."""
    sent = body or Body()

    def intend(state: State) -> Intent:
        return Intent(command(sent.fields()), who.sender(state))

    return service().games.submit(game_id(game), who, intend, sent.attempt(who))


def outcome(who: Caller, appended: Appended) -> tuple[View, list[Entry], Receipt]:
    """An append as its caller sees it: the view, the events and the receipt."""
    state, entries = appended.state, appended.entries
    access = Access.of(who.viewer, state)
    return (
        view(appended.game, state, who.watcher(state)),
        [access.redact(entry) for entry in entries],
        receipt_for(entries[-1]),
    )


def reply(body: object, status: int = 200, content_type: str = "application/json") -> Response:
    return Response(_encode(body) + b"\n", status, content_type=content_type)


def prefers(content_type: str) -> bool:
    offered = ["application/json", content_type]
    accepted = request.accept_mimetypes
    # A client that names the type with a parameter, such as its charset, still means it.
    plain = type(accepted)([(kind.partition(";")[0], weight) for kind, weight in accepted])
    return plain.best_match(offered) == content_type
