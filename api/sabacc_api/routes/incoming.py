"""Reading the parts of a request: its body, query string and headers."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from flask import Request
from marshmallow import Schema
from werkzeug.exceptions import RequestEntityTooLarge

from sabacc.audit.strict_json import check_depth
from sabacc_api.auth.tokens import Caller, game_id
from sabacc_api.problems import Problem
from sabacc_api.schemas.fields import Pairs
from sabacc_api.schemas.loading import validated
from sabacc_api.service import IdempotencyKey, Service
from sabacc_api.service.games import idempotency_key_of

LONGEST_IDEMPOTENCY_KEY = 255
DEEPEST_NESTING = 16


def _number(text: str) -> float | int:
    """Some languages write every number as a float: 20.0 is 20."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_decode = msgspec.json.Decoder(float_hook=_number).decode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


class Body:
    """A JSON body, whatever its content type. A fault in it is raised only by `fields`."""

    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._fault: Problem | None = None
        self._json: Any = None
        try:
            self._json = _parsed(raw)
        except (ValueError, RecursionError) as error:
            self._fault = _fault(raw, error)

    def fields(self) -> dict[str, Any]:
        if self._fault:
            raise self._fault
        if not isinstance(self._json, dict):
            raise Problem("invalid", "Must be a JSON object.", field="body")
        return self._json

    def peek(self, name: str) -> object:
        """A field that has not been validated, or None."""
        return self._json.get(name) if isinstance(self._json, dict) else None

    def normalised(self) -> bytes:
        """The same bytes for bodies that differ only in spacing and order."""
        return self._raw if self._fault else _encode_sorted(self._json)


class Incoming:
    """A request, with the service that is to answer it."""

    def __init__(self, request: Request, service: Service) -> None:
        self.request, self.service = request, service

    @cached_property
    def game(self) -> str:
        """The id of the game in the path."""
        return game_id((self.request.view_args or {})["game"])

    @cached_property
    def body(self) -> Body:
        return Body(self.raw_body())

    def raw_body(self) -> bytes:
        """The whole body. Werkzeug would cut a chunked one off at the limit, and say nothing."""
        request = self.request
        limit = request.max_content_length
        if request.content_length is not None or limit is None:
            return request.get_data(cache=False)
        request.max_content_length = limit + 1
        raw = request.get_data(cache=False)
        request.max_content_length = limit
        if len(raw) > limit:
            raise RequestEntityTooLarge
        return raw

    def query(self, schema: Schema) -> dict[str, Any]:
        """An object's keys are written as `metadata.channel=42` or `metadata[channel]=42`."""
        objects = [name for name, field in schema.fields.items() if isinstance(field, Pairs)]
        given: dict[str, Any] = {}
        for name, values in self.request.args.lists():
            if len(values) > 1:
                raise Problem("invalid", "Must be given once.", field=name[:64])
            if name in objects:
                raise Problem("invalid", f"Name a key, as in {name}.channel=42.", field=name)
            if outer := next((o for o in objects if name.startswith((f"{o}.", f"{o}["))), None):
                mark, key = name[len(outer)], name[len(outer) + 1 :]
                key = key.removesuffix("]") if mark == "[" else key
                given.setdefault(outer, {})[key] = values[0]
            else:
                given[name] = values[0]
        return validated(schema, given)

    def idempotency_key(self, caller: Caller) -> IdempotencyKey | None:
        body, key = self.body, self.request.headers.get("Idempotency-Key")
        if key is None:
            return None
        if not 1 <= len(key) <= LONGEST_IDEMPOTENCY_KEY:
            wanted = f"Must have 1 to {LONGEST_IDEMPOTENCY_KEY} characters."
            raise Problem("invalid", wanted, field="Idempotency-Key")
        asked = self.request.path.encode() + b" " + body.normalised()
        return idempotency_key_of(caller, key, asked)

    def preferred(self, offered: list[str]) -> str:
        """The offered media type that `Accept` likes best, or else the first."""
        if len(offered) == 1:
            return offered[0]
        accepted = self.request.accept_mimetypes
        # A client that names the type with a parameter, such as its charset, still means it.
        plain = type(accepted)([(kind.partition(";")[0], weight) for kind, weight in accepted])
        return plain.best_match(offered, offered[0])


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
