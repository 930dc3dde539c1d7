"""Reading names as people type them, and suggesting one after a slip."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Final

LONGEST_NAME: Final = 64

# The least likeness, from 0 to 1, at which a difference counts as a typing slip.
_NEAR_NAME: Final = 0.75
_NEAR_WORD: Final = 0.66
_NEAR_RUN_TOGETHER: Final = 0.9

_MINUS_SIGNS: Final = "\u2212\u2796\u02d7"
_words = re.compile(r"(?<![^\W_])-\d+|\d+|[^\W\d_]+").findall
_separators = re.compile(r"[\s_]|-(?=[^\W\d])|(?<=[^\W_])-")


def plain(text: str) -> str:
    """The text in lower case and ordinary width, with ASCII dashes and nothing invisible."""
    if text.isascii():
        return text.lower()
    characters = []
    for character in unicodedata.normalize("NFKC", text.replace("\ufe0f", "")).casefold():
        category = unicodedata.category(character)
        if category != "Cf":
            characters.append("-" if category == "Pd" or character in _MINUS_SIGNS else character)
    return "".join(characters)


def name_meant(text: str, names: Iterable[str]) -> str | None:
    """The name that differs from the text only in case, width, spaces, dashes or underscores."""
    if len(text) > LONGEST_NAME:
        return None
    wanted = _run_together(text)
    return next((name for name in names if _run_together(name) == wanted), None)


def near_name(text: str, names: Iterable[str]) -> str | None:
    """The one name that the text is probably a slip for, or is a part of.

    Names are compared word by word, since `max_bet` has most of the letters of `min_bet`.
    """
    typed, names = _words(plain(text[:LONGEST_NAME])), list(names)
    slips = {name: score for name in names if (score := _slip_score(typed, _words(name)))}
    best = [name for name, score in slips.items() if score == max(slips.values())]
    found = best or [name for name in names if typed and set(typed) < set(_words(name))]
    return found[0] if len(found) == 1 else None


def near_words(word: str, words: Iterable[str]) -> list[str]:
    return [other for other in words if _likeness(word, other) >= _NEAR_NAME]


def _slip_score(typed: list[str], words: list[str]) -> float:
    """How alike two names are, or 0 if they differ by more than a slip or in any number."""
    if _numbers(typed) != _numbers(words):
        return 0
    score = _likeness("".join(typed), "".join(words))
    if len(typed) != len(words):
        return score if score >= _NEAR_RUN_TOGETHER else 0
    each_near = all(_likeness(a, b) >= _NEAR_WORD for a, b in zip(typed, words, strict=True))
    return score if each_near and score >= _NEAR_NAME else 0


def _numbers(words: list[str]) -> list[str]:
    return [word for word in words if word[-1].isdigit()]


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def _run_together(text: str) -> str:
    return _separators.sub("", plain(text))
