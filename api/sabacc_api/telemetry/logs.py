"""Logs as JSON lines on standard error. They never hold a path, query, header or body."""

import logging
import sys
import time
import traceback
from contextvars import ContextVar
from typing import Any

import msgspec

from sabacc.model import timestamps
from sabacc_api.damage import Damaged
from sabacc_api.telemetry import metrics

log = logging.getLogger("sabacc")
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_encode = msgspec.json.Encoder().encode


def start_logging(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(level.upper())
    gunicorn = logging.getLogger("gunicorn.error")
    gunicorn.handlers, gunicorn.propagate = [], True


def log_request(fields: dict[str, Any]) -> None:
    """Writes the line directly, because the logging module is too slow for every request."""
    if log.isEnabledFor(logging.INFO):
        try:
            sys.stderr.write(_line("info", "request", fields) + "\n")
        except OSError:
            metrics.FAULTS.inc()  # a full disk must not turn a committed play into an error


def log_fault(error: BaseException) -> None:
    metrics.FAULTS.inc()
    if isinstance(error, Damaged):
        log.error("%s", error)
    else:
        log.error("Unexpected fault.", exc_info=error)


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {}
        if record.exc_info and (error := record.exc_info[1]):
            # Log where the error happened, but not its message, which could name a hidden card.
            # An error from the pool has that process's frames as a note.
            notes = getattr(error, "__notes__", [])
            frames = "".join(traceback.format_tb(error.__traceback__) + notes)
            fields = {"error": type(error).__name__, "traceback": frames}
        return _line(record.levelname.lower(), record.getMessage(), fields)


def _line(level: str, message: str, fields: dict[str, Any]) -> str:
    line = {
        "at": timestamps.to_text(time.time_ns() // 1_000_000),
        "level": level,
        "message": message,
    }
    if request := request_id.get():
        line["request_id"] = request
    return _encode(line | fields).decode()
