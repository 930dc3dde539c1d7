"""Declaring a route. The one declaration both parses its requests and documents it.

A route's function is named for its operation id. The first line of its docstring is the summary,
and its return type is the JSON reply. It gets, by name, whichever of these it asks for:

    caller       the `Caller` whom `auth` identified
    game         the id in the path's `<game>`
    tournament   the id in the path's `<tournament>`
    reader       a `Reader` of that game, for the caller
    key          the request's `IdempotencyKey`, or None. Ask for it to change a game.
    body         what `body` loads: for a schema, a dict
    query        the fields of `query`, as a dict
    media_type   JSON, or the one of `media` that `Accept` prefers

It may also ask for any one path parameter, field of `query`, or header in `headers`. Any other
parameter gets the part that wiring.py made of its type, as in `seats: Seats`.
A reply that is not JSON is returned as text, bytes or an iterator of them, or as a `Response`.
"""

import inspect
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, partial
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from flask import Blueprint, Request, Response, current_app, request

from sabacc.model.refusal import Invalid
from sabacc.model.types import Value, about
from sabacc_api.access.granting import Grants
from sabacc_api.access.grants import require_power, spans_host
from sabacc_api.access.tokens import Caller
from sabacc_api.http.authentication import ANY_TOKEN, Authentication
from sabacc_api.http.bodies import BodyKind, load_body
from sabacc_api.http.incoming import Incoming
from sabacc_api.http.loading import Strict, instance
from sabacc_api.http.request_limits import Limits
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.problems import Code, Problem
from sabacc_api.scheduling.allowance import QuotaKey
from sabacc_api.scheduling.pacing import heavy_work, work_for

JSON = "application/json"
TEXT = "text/plain"
CSV = "text/csv"
EVENT_STREAM = "text/event-stream"

# An app key is checked again after a slower body, or holding one back would outlast a rotation.
SLOW_BODY_SECONDS = 0.05

PATH_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")

HandInPath = Annotated[int, msgspec.Meta(ge=1), about("The hand's number, from 1.")]

F = TypeVar("F", bound=Callable[..., Any])

# Each use of Flask's proxy is a lookup, so a request is taken from it once.
current_request: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]
_encode = msgspec.json.Encoder().encode


class Tag(Enum):
    """The sections of the reference."""

    GAMES = "Create a table, look at it, and play."
    SEATS = "Join codes, tokens and staff."
    TOURNAMENTS = "Run a field of players through rounds of tables, to its places."
    HISTORY = "A game's events and hands."
    AUDITS = "Check a hand, export it, and dispute it."
    RESULTS = "Who has won what, and all of an app key's accounts and disputes."
    FEED = "What happens in all of an app key's games, fetched or sent to a webhook."
    RULES = "The rules without a game. None of these needs a token."
    SERVER = "Health, metrics and pages."


@dataclass(frozen=True)
class GameChecks:
    """What parsing a request asks of the games, which this package may not import."""

    reader: Callable[[str, Caller], object]
    check_request: Callable[[str | None, Caller, IdempotencyKey | None], None]
    quota_key: Callable[[Caller], QuotaKey]
    require_undeleted: Callable[[str, Caller], None]
    tournament: Callable[[str, Caller], object]


@dataclass(frozen=True)
class Route:
    """Any example may be a function of the `SampleGame` in openapi/examples.py."""

    method: str
    path: str
    function: Callable[..., Any]
    auth: Authentication | None = ANY_TOKEN
    query: type[Strict] | None = None  # with None, the query string is ignored
    headers: Mapping[str, str] = field(default_factory=dict)  # each with its description
    body: BodyKind | None = None
    heavy: bool = False  # it reads or computes much, and neither waits nor changes a game
    status: int = 200
    reply: str = ""  # the name of the JSON reply's schema, where the return type does not give it
    media: Mapping[str, Any] = field(default_factory=dict)  # other types of reply, with examples
    refusals: tuple[Code, ...] = ()  # beyond those that follow from the rest
    examples: Mapping[str, Any] = field(default_factory=dict)  # bodies, by title
    reply_example: Any = None  # with None, the function is called on the first of `examples`

    @cached_property
    def parameters(self) -> Mapping[str, Any]:
        """The type of each of the function's parameters."""
        declared = inspect.signature(self.function).parameters
        return {name: parameter.annotation for name, parameter in declared.items()}

    @cached_property
    def parts(self) -> Mapping[str, Any]:
        """The parameters that no part of the request supplies."""
        supplied = _supplied(self)
        return {name: kind for name, kind in self.parameters.items() if name not in supplied}

    @cached_property
    def reply_type(self) -> type[Value] | None:
        returned = inspect.signature(self.function).return_annotation
        kinds = [kind for kind in get_args(returned) or [returned] if inspect.isclass(kind)]
        return next((kind for kind in kinds if issubclass(kind, Value)), None)

    @cached_property
    def media_types(self) -> list[str]:
        return [JSON, *self.media] if self.reply or self.reply_type else [*self.media]

    def answer(self, **given: Any) -> Response:
        """Flask's view function."""
        incoming = Incoming(current_request(), current_app.extensions["sabacc"])
        try:
            return self._answer(incoming, given)
        except (Problem, *DAMAGE) as error:
            # A game that is deleted in the middle of a request looks damaged.
            missing = not isinstance(error, Problem) or error.details.code == "not_found"
            if missing and (caller := given.get("caller")):
                stream = caller.scope
                if "game" in given or "tournament" in given:
                    stream = incoming.game if "game" in given else incoming.tournament
                incoming.parts[GameChecks].require_undeleted(stream, caller)
            raise

    def _answer(self, incoming: Incoming, given: dict[str, Any]) -> Response:
        parts, limits = incoming.parts, incoming.parts[Limits]
        work_for(partial(limits.quota_key, incoming.request))
        media_type = incoming.preferred(self.media_types)
        self._parse(incoming, given)
        given.update(
            {name: parts[kind] for name, kind in self.parts.items()}, media_type=media_type
        )
        with (
            heavy_work(body=limits.reservation_of(incoming.request))
            if self.heavy
            else nullcontext()
        ):
            result = self.function(**{name: given.get(name) for name in self.parameters})
        if isinstance(result, Response):
            return result
        if isinstance(result, str | bytes | Iterator):
            # The header asks nginx not to hold a stream back.
            headers = {"X-Accel-Buffering": "no"} if media_type == EVENT_STREAM else None
            return Response(result, self.status, headers, media_type)
        return json_reply(result, self.status)

    def _parse(self, incoming: Incoming, given: dict[str, Any]) -> None:
        """Adds to the path's parameters. A bad token or game is reported before any bad input."""
        checks, began = incoming.parts[GameChecks], time.monotonic()
        caller = given["caller"] = self.auth.identify(incoming) if self.auth else None
        if caller:
            work_for(partial(checks.quota_key, caller))
        if "game" in given:
            given["game"] = incoming.game
        elif "tournament" in given:
            given["tournament"] = incoming.tournament
            if caller and caller.scope != given["tournament"]:
                checks.tournament(given["tournament"], caller)  # it refuses anyone else's
        elif caller and is_tournament(caller.scope):
            checks.require_undeleted(caller.scope, caller)
        elif caller and not spans_host(caller):
            checks.reader(caller.scope, caller)  # it refuses a token that has ended
        if caller and "reader" in self.parameters:
            given["reader"] = checks.reader(incoming.game, caller)
        if caller and self.auth:
            require_power(caller, self.auth.needs)
        if self.query:
            query = given["query"] = incoming.query(instance(self.query))
            given.update(query)
        for header in self.headers:
            given[_as_name(header)] = incoming.request.headers.get(header)
        if caller and "key" in self.parameters:
            given["key"] = incoming.idempotency_key(caller)
        if self.body:
            given["body"] = self._load_body(self.body, incoming, caller, given)
        if caller and self.body and time.monotonic() > began + SLOW_BODY_SECONDS:
            incoming.parts[Grants].require_unrevoked(caller)

    def _load_body(
        self, kind: BodyKind, incoming: Incoming, caller: Caller | None, given: dict[str, Any]
    ) -> Any:
        try:
            return load_body(kind, incoming)
        except (Problem, Invalid):
            # A good body needs no such check, as it is made while the game is loaded.
            if caller:
                incoming.parts[GameChecks].check_request(
                    given.get("game"), caller, given.get("key")
                )
            raise


class Routes:
    """One module's routes. The options of `get`, `post` and `delete` are the fields of `Route`."""

    def __init__(self, module: str, tag: Tag) -> None:
        name = module.partition(".")[2].removesuffix("routes").strip("._").replace(".", "_")
        self.blueprint = Blueprint(name, module)
        self.tag = tag
        self.declared: list[Route] = []

    def get(self, path: str, **options: Any) -> Callable[[F], F]:
        return self._declare("GET", path, options)

    def post(self, path: str, **options: Any) -> Callable[[F], F]:
        return self._declare("POST", path, options)

    def delete(self, path: str, **options: Any) -> Callable[[F], F]:
        return self._declare("DELETE", path, options)

    def _declare(self, method: str, path: str, options: dict[str, Any]) -> Callable[[F], F]:
        def register(function: F) -> F:
            route = Route(method, path, function, **options)
            if unknown := [name for name, kind in route.parts.items() if not _may_be_a_part(kind)]:
                raise TypeError(f"Nothing supplies {unknown} to {function.__name__}.")
            self.blueprint.add_url_rule(path, function.__name__, route.answer, methods=[method])
            self.declared.append(route)
            return function

        return register


def json_reply(body: object, status: int = 200, content_type: str = JSON) -> Response:
    return Response(_encode(body) + b"\n", status, content_type=content_type)


def _supplied(route: Route) -> set[str]:
    in_path = set(PATH_PARAMETER.findall(route.path))
    names = {"media_type", *in_path, *map(_as_name, route.headers)}
    if route.auth:
        names |= {"caller", "key", "reader"} if "game" in in_path else {"caller", "key"}
    if route.query:
        names |= {"query", *instance(route.query).fields}
    return names | {"body"} if route.body else names


def _may_be_a_part(kind: Any) -> bool:
    return isinstance(kind, type) and kind.__module__.startswith("sabacc_api.")


def _as_name(header: str) -> str:
    return header.lower().replace("-", "_")
