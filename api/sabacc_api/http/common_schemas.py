"""Fields and queries that several routes share."""

from functools import partial

from sabacc_api.http.fields import Digits, Either, Field, Pairs, Text, WholeNumber, Word
from sabacc_api.http.loading import Strict

LARGEST_COUNT = 2**31 - 1  # of hands or disputes, as PostgreSQL's `integer` holds it
LONGEST_WAIT = 60  # seconds

# Each makes a field, and takes the same options as any field.
name_field = partial(Text, 1, 64, allow_none=True)
seat_field = partial(WholeNumber, 0, 7)
ruleset_field = partial(Text, documented_as="RuleSetId")
preset_field = partial(Text, allow_none=True, documented_as="PresetId")
options_field = partial(Pairs, Text(), Field(allow_none=True), 100, documented_as="Options")
metadata_field = partial(Pairs, Text(1, 64), Text(0, 500), 20)

_ABOUT_AFTER = "Where to go on from: the `next` of the page before."


def after_field(most: int = LARGEST_COUNT) -> Field:
    return Digits(0, most, load_default=0, about=_ABOUT_AFTER)


def cursor_field() -> Field:
    """An `after` that is text, for a list that no one number orders."""
    return Text(about=_ABOUT_AFTER)


def limit_field(default: int, most: int = 1000) -> Field:
    return Digits(1, most, load_default=default, about="The most to put on one page.")


def wait_field(awaited: str) -> Field:
    about = f"If there is no {awaited} yet, wait so many seconds for one."
    return Digits(0, LONGEST_WAIT, load_default=0, about=about)


def include_field() -> Field:
    about = (
        "With `text`, a sentence for each event in `history`, and a `label` on each legal action."
    )
    return Word(["text"], about=about)


def viewpoint_field() -> Field:
    about = "Show what this seat saw, or `all` the cards. The hand must be revealed to the caller."
    return Either(Digits(0, 7), Word(["all"]), data_key="as", about=about)


def own_viewpoint_field() -> Field:
    about = "The seat, if not the caller's own. The hand must then be revealed to the caller."
    return Digits(0, 7, data_key="as", about=about)


class NoQuery(Strict):
    """Refuses every parameter, where one that was ignored could mislead the caller."""
