"""Reading a card as people write it: `coins:7`, "the 7 of Coins", "seven coins" or just "7"."""

import re
from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from sabacc.model.refusal import Invalid
from sabacc.model.spelling import LONGEST_NAME, near_words, plain

# In "circle -3" the dash is a sign. In "circle-3" or "circle - 3" it may be only a hyphen.
_SIGN_OR_HYPHEN: Final = re.compile(r"(?<=[^\W\d_])(?:-\s*|\s+-\s+)(?=\d)")
_HYPHEN: Final = re.compile(r"(?<=[^\W_])(?:-|\s+-\s+)(?=[^\W\d_])")
_STRAY_DASH: Final = re.compile(r"-(?!\s*\d)")
_PUNCTUATION: Final = re.compile("[\\s_:,()'\"\u2018\u2019\u201c\u201d]")
_tokens = re.compile(r"\d+|[^\W\d_]+|\S").findall

_FILLERS: Final = frozenset(("the", "a", "an", "of"))
_NUMBER_WORDS: Final = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_COMMON_SPELLINGS: Final = {
    **{word: str(number) for number, word in enumerate(_NUMBER_WORDS)},
    **dict.fromkeys(("minus", "negative"), "-"),
    **dict.fromkeys(("plus", "positive"), "+"),
}


class _Parts(NamedTuple):
    """What a written card says, in a form that is the same for all its spellings."""

    words: tuple[str, ...]  # in alphabetical order
    number: int | None


class CardReader:
    """Reads the cards of one deck.

    `names` pairs each way of writing a card with its result. `spellings` maps a word or symbol to
    the words, number or sign that it stands for.
    """

    def __init__(self, names: Iterable[tuple[str, str]], spellings: Mapping[str, str]) -> None:
        self._spellings = {**_COMMON_SPELLINGS, **spellings}
        self._results = {self._parts(plain(name)): result for name, result in names}
        words = {word for parts in self._results if parts for word in parts.words}
        # A slip is never corrected to a sign or a number word, which could change the value.
        self._correctable = words | {word for word, to in spellings.items() if to not in ("+", "-")}

    def read(self, text: str, field: str) -> str:
        """A card's code, or a bare value such as "-3". Raises Invalid."""
        short = text[:LONGEST_NAME]
        meant = self._meanings(plain(text)) if text == short else []
        if len(meant) == 1:
            return meant[0]
        if meant:
            raise Invalid(field, f"{short!r} could be {meant[0]} or {meant[1]}. Write one of them.")
        near = self._meanings(re.sub(r"[^\W\d_]+", self._corrected, plain(short)))
        hint = f" Did you mean {near[0]!r}?" if len(near) == 1 and text == short else ""
        raise Invalid(field, f"Unknown card {short!r}.{hint}")

    def _meanings(self, text: str) -> list[str]:
        readings = (self._parts(_SIGN_OR_HYPHEN.sub(dash, text)) for dash in (" ", " -"))
        meant = [
            self._results.get(parts) if parts.words or parts.number is None else str(parts.number)
            for parts in readings
            if parts
        ]
        return [result for result in dict.fromkeys(meant) if result is not None]

    def _parts(self, text: str) -> _Parts | None:
        """None if the text has two numbers, signs that disagree, or a sign before no number."""
        words: list[str] = []
        signs: set[str] = set()
        number = None
        text = _PUNCTUATION.sub(" ", _HYPHEN.sub(" ", text))
        if _STRAY_DASH.search(text):
            return None
        for token in _tokens(text):
            for part in self._spellings.get(token, token).split():
                if part in ("+", "-"):
                    signs.add(part)
                elif part.isdecimal():
                    if number is not None:
                        return None
                    number = int(part)
                elif part not in _FILLERS:
                    words.append(part)
        if len(signs) > (number is not None):
            return None
        return _Parts(tuple(sorted(words)), -number if number and "-" in signs else number)

    def _corrected(self, match: re.Match[str]) -> str:
        word = match[0]
        if word in self._correctable or word in self._spellings or word in _FILLERS:
            return word
        meant = {self._spellings.get(near, near) for near in near_words(word, self._correctable)}
        return meant.pop() if len(meant) == 1 else word
