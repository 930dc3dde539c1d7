"""Reading the parts of a request: its body, query string and headers."""

import json
import math
from functools import cache, partial
from hashlib import sha256
from typing import Any

import msgspec
from flask import Request
from marshmallow import EXCLUDE, Schema
from werkzeug.exceptions import RequestEntityTooLarge

from sabacc.audit.strict_json import RepeatedName, check_depth, unique_names
from sabacc.play.command import GUEST, HOST
from sabacc_api.access.tokens import Caller, game_id
from sabacc_api.access.tournament_access import tournament_id
from sabacc_api.http.compression import CHUNK, gunzipped
from sabacc_api.http.fields import Pairs
from sabacc_api.http.loading import validated
from sabacc_api.http.request_limits import Limits
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.parts import Parts
from sabacc_api.problems import Problem

LONGEST_IDEMPOTENCY_KEY = 255
SHORTEST_KEY_OF_A_CLAIM = 16
DEEPEST_NESTING = 16

_encode_sorted = msgspec.json.Encoder(order="sorted").encode


class Body:
    """A JSON body, whatever its content type. A fault in it is raised only by `fields`."""

    def __init__(self, raw: bytes) -> None:
        self._fault: Problem | None = None
        self._json: Any = None
        self._normalised = raw
        try:
            self._json, self._normalised = _parsed(raw)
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
        return self._normalised


class Incoming:
    """A request, with the parts that are to answer it."""

    def __init__(self, request: Request, parts: Parts) -> None:
        self.request, self.parts = request, parts
        # In Python 3.11, `cached_property` would take a lock that all requests share.
        self._game: str | None = None
        self._body: Body | None = None

    @property
    def game(self) -> str:
        """The id of the game in the path."""
        self._game = self._game or game_id((self.request.view_args or {})["game"])
        return self._game

    @property
    def tournament(self) -> str:
        """The id of the tournament in the path."""
        return tournament_id((self.request.view_args or {})["tournament"])

    @property
    def body(self) -> Body:
        if self._body is None:
            self._body = Body(b"".join(self.chunks()))
        return self._body

    def chunks(self) -> list[bytes]:
        """The whole body, unpacked if it is labelled gzip. In chunks, it is never held twice."""
        request, limit = self.request, self.request.max_content_length or 0
        if (request.content_length or 0) > limit:
            raise RequestEntityTooLarge
        request.max_content_length = limit + 1  # or Werkzeug refuses a body of just the limit
        stream = request.stream
        request.max_content_length = limit
        if request.environ.get("HTTP_CONTENT_ENCODING", "").lower() in ("gzip", "x-gzip"):
            return gunzipped(stream, limit, partial(self.parts[Limits].charge, request))
        return list(iter(partial(stream.read, min(request.content_length or CHUNK, CHUNK)), b""))

    def query(self, schema: Schema) -> dict[str, Any]:
        """An object's keys are written as `metadata.channel=42` or `metadata[channel]=42`."""
        if not self.request.query_string:
            return dict(_defaults(schema))
        objects = [name for name, field in schema.fields.items() if isinstance(field, Pairs)]
        given: dict[str, Any] = {}
        for name, values in self.request.args.lists():
            if schema.unknown == EXCLUDE and name not in schema.fields:
                continue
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
        body, key = self.body, self.request.environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return None
        if not 1 <= len(key) <= LONGEST_IDEMPOTENCY_KEY:
            wanted = f"Must have 1 to {LONGEST_IDEMPOTENCY_KEY} characters."
            raise Problem("invalid", wanted, field="Idempotency-Key")
        if caller.holder == GUEST and len(key) < SHORTEST_KEY_OF_A_CLAIM:
            wanted = (
                f"Must have at least {SHORTEST_KEY_OF_A_CLAIM} random characters, as a UUID does."
            )
            reason = "Whoever has the join code and guesses this key gets your token."
            raise Problem("invalid", f"{wanted} {reason}", field="Idempotency-Key")
        asked = self.request.path.encode() + b" " + body.normalised()
        return idempotency_key_of(caller, key, asked)

    def preferred(self, offered: list[str]) -> str:
        """The offered media type that `Accept` likes best, or else the first."""
        usual = ("*/*", offered[0])
        if len(offered) == 1 or self.request.environ.get("HTTP_ACCEPT", "*/*") in usual:
            return offered[0]
        accepted = self.request.accept_mimetypes
        # A client that names the type with a parameter, such as its charset, still means it.
        plain = type(accepted)([(kind.partition(";")[0], weight) for kind, weight in accepted])
        return plain.best_match(offered, offered[0])


def json_in_query(text: str, field: str) -> dict[str, Any]:
    try:
        if isinstance(parsed := _parsed(text.encode())[0], dict):
            return parsed
    except RepeatedName as repeated:
        raise _repeated(repeated, field) from None
    except (ValueError, RecursionError):
        pass
    raise Problem("invalid", "Must be a JSON object.", field=field)


@cache
def _defaults(schema: Schema) -> dict[str, Any]:
    """What an empty query loads as. Most plays have one, and loading it is slow."""
    return validated(schema, {})


def _parsed(raw: bytes) -> tuple[Any, bytes]:
    """The value, and its text with no spacing and with sorted names."""
    parsed = json.loads(
        raw, object_pairs_hook=unique_names, parse_float=_number, parse_constant=_number
    )
    check_depth(raw, parsed, DEEPEST_NESTING)
    return parsed, _encode_sorted(parsed)  # this refuses half of a surrogate pair


def _number(text: str) -> float | int:
    """Some languages write every number as a float: 20.0 is 20."""
    if not math.isfinite(number := float(text)):
        raise ValueError("every number must be finite")
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _repeated(error: RepeatedName, field: str) -> Problem:
    return Problem("invalid", f"It {error}. Give each name once.", field=field)


def _fault(raw: bytes, error: Exception) -> Problem:
    if isinstance(error, RepeatedName):
        return _repeated(error, "body")
    if isinstance(error, RecursionError):
        return Problem("invalid", f"Must be nested at most {DEEPEST_NESTING} deep.", field="body")
    if not raw.strip():
        return Problem("malformed", "The body is empty. Send a JSON object.")
    cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else error
    advice = "Send it plain, or with Content-Encoding: gzip."
    return Problem("malformed", f"The body is not JSON: {cause}. {advice}")


def idempotency_key_of(caller: Caller, key: str, request: bytes) -> IdempotencyKey:
    """The key as it is stored: it belongs to one token, and remembers a digest of the request."""
    # A host that retries with its rotated key must get the first answer, not a second game.
    version = 0 if caller.holder == HOST else caller.version
    scoped = f"{caller.holder} {version}{caller.nonce} {key}".encode()
    return IdempotencyKey(caller.scope, sha256(scoped).digest()[:16], sha256(request).digest()[:16])
