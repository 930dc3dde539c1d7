"""What the embedded database says to its user."""

import re
import sys

_ERROR_LINE = re.compile(r"(?:FATAL|PANIC|error): +(?!the database system is)(.+)")


class EmbeddedError(Exception):
    """The embedded database cannot be used. The message is one line, fit to show as it is."""


def report_to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def reason_for_failure(output: str) -> str:
    """The line of a PostgreSQL program's output that best says why it failed."""
    if found := _ERROR_LINE.search(output):
        return found[1].strip()
    lines = output.strip().splitlines()
    return lines[-1].strip() if lines else "it gave no reason"
