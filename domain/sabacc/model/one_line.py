"""Keeping users' text on its own line."""

import re
from typing import Final

# Controls, line separators, surrogates, and the marks that reorder the text around them.
CONTROL: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    """The text with a space for each character that could start a line or reorder this one."""
    return CONTROL.sub(" ", text)
