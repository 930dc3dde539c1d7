"""The library's one exception."""

from collections.abc import Iterator
from contextlib import contextmanager

from sabacc.model.refusal import Invalid, Refusal


class Refused(Exception):
    """A play or an argument was refused, and nothing has changed.

    `code` is the API's code, `rule` is the rule that forbids a play, and `field` is the faulty
    part of the input.
    """

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.code: str = refusal.code
        self.message = refusal.message
        self.rule = refusal.rule
        self.field = refusal.field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message

    def __repr__(self) -> str:
        return f"Refused({self.code!r}, {str(self)!r})"


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Raises Refused in place of the domain's internal Invalid."""
    try:
        yield
    except Invalid as invalid:
        raise Refused(invalid.refusal()) from None
