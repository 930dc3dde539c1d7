"""What prose calls each seat, so that a reader can always tell the players apart."""

import re
import unicodedata
from functools import lru_cache

# Characters that Unicode classes as letters or symbols, but that fonts draw as nothing.
_DRAWN_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
# Controls, format characters, and marks such as variation selectors, which have no width.
_NO_WIDTH = frozenset(("Cc", "Cf", "Mn", "Me"))
_RESERVED_INVISIBLE = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
# A name that reads as prose's own words for somebody else.
_POSES_AS_ANOTHER = re.compile(r"seat\d|^thehost$|^thespectators$|^aplayerwhohasleft$")


def visible_part(name: str | None) -> str:
    """A name without its case, spaces and invisible characters, for comparing it with others."""
    text = unicodedata.normalize("NFKC", _DRAWN_BLANK.sub("", name or "")).casefold()
    return "".join(
        character
        for character in _RESERVED_INVISIBLE.sub("", text)
        if not character.isspace() and unicodedata.category(character) not in _NO_WIDTH
    )


@lru_cache(maxsize=1024)
def seat_labels(names: tuple[str | None, ...]) -> tuple[str, ...]:
    """Each seat's name, with its number added if the name could be taken for another's.

    A seat whose name is missing or invisible is called by its number alone.
    """
    visible = [visible_part(name) for name in names]
    labels = []
    for seat, (name, seen) in enumerate(zip(names, visible, strict=True)):
        if name is None or not seen:
            labels.append(f"Seat {seat}")
        elif seen != f"seat{seat}" and (visible.count(seen) > 1 or _POSES_AS_ANOTHER.search(seen)):
            labels.append(f"{name} (seat {seat})")
        else:
            labels.append(name)
    return tuple(labels)
