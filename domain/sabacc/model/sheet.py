"""The parts of a rule sheet. Every string is plain text, and may hold a club's own titles."""

from collections.abc import Iterable
from typing import Annotated

from sabacc.model.cards import Cards
from sabacc.model.types import Value, about


class SheetItem(Value, frozen=True):
    """One entry of a list, such as a play or a hand. An `example` is card codes."""

    name: str | None
    text: str
    example: Cards | None = None


class SheetSection(Value, frozen=True):
    """Some `paragraphs`, and then a list of `items`, which is numbered if it is `ordered`."""

    id: Annotated[str, about("Such as `aim`, `turn`, `hands` or `ties`.")]
    heading: str
    paragraphs: tuple[str, ...]
    items: tuple[SheetItem, ...]
    ordered: bool


def section(
    id: str, heading: str, *paragraphs: str, items: Iterable[SheetItem] = (), ordered: bool = False
) -> SheetSection:
    """Leaves out empty paragraphs. A sheet in turn leaves out a section that says nothing."""
    return SheetSection(id, heading, tuple(filter(None, paragraphs)), tuple(items), ordered)


def sentences(*parts: str) -> str:
    """Joins the parts that apply, which are those that are not empty."""
    return " ".join(filter(None, parts))
