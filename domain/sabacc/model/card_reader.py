"""Reading a card as people write it: `coins:7`, "the 7 of Coins", "the Star (-17)" or just "7"."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Final, NamedTuple

from sabacc.model.refusal import Invalid
from sabacc.model.spelling import LONGEST_NAME, near_words, plain

# In "circle -3" the dash is a sign. In "circle-3" or "circle - 3" it may be only a hyphen.
_SIGN_OR_HYPHEN: Final = re.compile(r"(?:(?<=[^\W\d_])(?:-\s*|\s+-\s+)|(?<=\d)\s+-\s+)(?=\d)")
# In "Star - -17" and "Star -> -17" the first dash only sets the value off.
_SEPARATOR: Final = re.compile(r"(?<=\w)\s*-\s+(?=[-+]\d)|-+>|\u2192")
_HYPHEN: Final = re.compile(r"(?<=[^\W_])(?:-|\s+-\s+)(?=[^\W\d_])")
_STRAY_DASH: Final = re.compile(r"-(?!\s*\d)")
_PUNCTUATION: Final = re.compile("[\\s_:;,=/|()\\[\\]{}<>'\"\u00b7\u2018\u2019\u201c\u201d]")
_tokens = re.compile(r"\d+|[^\W\d_]+|\S").findall

_FILLERS: Final = frozenset(("the", "a", "an", "of", "worth", "value"))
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
    numbers: tuple[int, ...]  # in ascending order


class CardReader:
    """Reads the cards of one deck.

    `names` pairs each way of writing a card with its result. `spellings` maps a word or symbol to
    the words, number or sign that it stands for. `values` has what a result can be worth.
    """

    def __init__(
        self,
        names: Iterable[tuple[str, str]],
        spellings: Mapping[str, str],
        values: Mapping[str, Container[int]],
    ) -> None:
        self._values = values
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
        misvalued = self._with_a_value(plain(short))
        if text == short and any(not card.lstrip("-").isdecimal() for card, _ in misvalued):
            raise Invalid(field, f"The value in {short!r} is not that of the card that it names.")
        near = self._meanings(re.sub(r"[^\W\d_]+", self._corrected, plain(short)))
        hint = f" Did you mean {near[0]!r}?" if len(near) == 1 and text == short else ""
        raise Invalid(field, f"Unknown card {short!r}.{hint}")

    def _meanings(self, text: str) -> list[str]:
        named = [self._result(parts) for parts in self._readings(text)]
        agreed = [card for card, value in self._with_a_value(text) if value in self._values[card]]
        return [result for result in dict.fromkeys(named + agreed) if result is not None]

    def _with_a_value(self, text: str) -> Iterator[tuple[str, int]]:
        """Each way to read the text as a card's name, and one more number beside it."""
        for words, numbers in self._readings(text):
            if not words and not any(map(str.isalpha, text)):
                continue  # "7, 7" is more likely two cards
            for at in reversed(range(len(numbers))):
                result = self._result(_Parts(words, numbers[:at] + numbers[at + 1 :]))
                if result is not None and result in self._values:
                    yield result, numbers[at]

    def _readings(self, text: str) -> list[_Parts]:
        text = _SEPARATOR.sub(" ", text)
        readings = (self._parts(_SIGN_OR_HYPHEN.sub(dash, text)) for dash in (" ", " -"))
        return [parts for parts in readings if parts]

    def _result(self, parts: _Parts) -> str | None:
        is_bare_value = not parts.words and len(parts.numbers) == 1
        return str(parts.numbers[0]) if is_bare_value else self._results.get(parts)

    def _parts(self, text: str) -> _Parts | None:
        """None if the text has signs that disagree, or a sign and no number."""
        words: list[str] = []
        numbers: list[int] = []
        signs: list[set[str]] = [set()]  # those before each number, and then after the last
        text = _PUNCTUATION.sub(" ", _HYPHEN.sub(" ", text))
        if _STRAY_DASH.search(text):
            return None
        for token in _tokens(text):
            for part in self._spellings.get(token, token).split():
                if part in ("+", "-"):
                    signs[-1].add(part)
                elif part.isdecimal():
                    numbers.append(int(part))
                    signs.append(set())
                elif part not in _FILLERS:
                    words.append(part)
        if trailing := signs.pop():  # as in "4 red"
            if not signs:
                return None
            signs[-1] |= trailing
        if any(len(each) > 1 for each in signs):
            return None
        signed = [-n if "-" in sign else n for n, sign in zip(numbers, signs, strict=True)]
        return _Parts(tuple(sorted(words)), tuple(sorted(signed)))

    def _corrected(self, match: re.Match[str]) -> str:
        word = match[0]
        if word in self._correctable or word in self._spellings or word in _FILLERS:
            return word
        meant = {self._spellings.get(near, near) for near in near_words(word, self._correctable)}
        return meant.pop() if len(meant) == 1 else word
