"""Errors as RFC 9457 problems, each with a stable `code`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Final, Literal

from sabacc.model.refusal import Refusal
from sabacc.model.types import ActionJson, Value, about
from sabacc.record.entries import Receipt

Code = Literal[
    "malformed",
    "unauthorized",
    "forbidden",
    "unsigned",
    "not_found",
    "method_not_allowed",
    "not_your_turn",
    "stale",
    "conflict",
    "cursor_expired",
    "deleted",
    "too_large",
    "invalid",
    "illegal_action",
    "key_reused",
    "rate_limited",
    "internal",
    "unavailable",
]

STATUS: Final[dict[Code, int]] = {
    "malformed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "unsigned": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "not_your_turn": 409,
    "stale": 409,
    "conflict": 409,
    "cursor_expired": 410,
    "deleted": 410,
    "too_large": 413,
    "invalid": 422,
    "illegal_action": 422,
    "key_reused": 422,
    "rate_limited": 429,
    "internal": 500,
    "unavailable": 503,
}

# The status phrases of RFC 9110. Python's own differ from version to version.
TITLES: Final = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict",
    410: "Gone",
    413: "Content Too Large",
    422: "Unprocessable Content",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


class ProblemDetails(Value, frozen=True):
    """Branch on `code`, and show `detail` to a person."""

    type: str
    title: str
    status: int
    code: Code
    detail: str
    field: Annotated[
        str | None, about("With `invalid`: the path to what is wrong, such as `seats.1.stack`.")
    ] = None
    rule: Annotated[str | None, about("The id of the rule that refuses the action.")] = None
    legal_actions: Annotated[
        list[ActionJson] | None, about("With `illegal_action`: what the caller may play instead.")
    ] = None
    receipt: Annotated[
        Receipt | None, about("With `deleted`: the signed `seq` and `hash` of the last event.")
    ] = None


class Problem(Exception):
    """Raise it anywhere in a request to answer with this error."""

    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        field: str | None = None,
        rule: str | None = None,
        legal_actions: list[dict[str, Any]] | None = None,
        receipt: Receipt | None = None,
        retry_after: int = 1,
    ) -> None:
        super().__init__(detail)
        status = STATUS[code]
        detail = f"{field}: {detail}" if field else detail
        self.retry_after = retry_after
        self.details = ProblemDetails(
            "about:blank", TITLES[status], status, code, detail, field, rule, legal_actions, receipt
        )

    @classmethod
    def of(cls, refusal: Refusal, legal_actions: list[dict[str, Any]] | None = None) -> "Problem":
        return cls(
            refusal.code,
            refusal.message,
            field=refusal.field,
            rule=refusal.rule,
            legal_actions=legal_actions,
        )


def bad_cursor() -> Problem:
    return Problem("invalid", "Must be the `next` of the page before.", field="after")


def no_such_game() -> Problem:
    """Also the answer for another host's game, so that a caller cannot tell that it exists."""
    return Problem("not_found", "There is no such game for this token.")


@contextmanager
def suppress_not_found() -> Iterator[None]:
    """For a long command, which may come to a game that was deleted after it was listed."""
    try:
        yield
    except Problem as problem:
        if problem.details.code != "not_found":
            raise


def game_deleted(end: Receipt, kind: str = "game") -> Problem:
    detail = f"This {kind} was deleted. It ended at event {end.seq}."
    return Problem("deleted", detail, receipt=end)


class Unavailable(Exception):
    """The database is down, hung, full or read-only. Its message quotes no row."""
