"""What the embedded database says to its user."""

import sys

_LINES_QUOTED = 6  # PostgreSQL logs a few lines about stopping after the one that says why


class EmbeddedError(Exception):
    """The embedded database cannot be used. The message is one line, fit to show as it is."""


def report_to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def reason_for_failure(output: str) -> str:
    """The end of a failed program's output, as one line."""
    lines = [" ".join(line.split()).rstrip(".") for line in output.splitlines() if line.strip()]
    return "; ".join(lines[-_LINES_QUOTED:]) or "it gave no reason"
