"""What an operator can set, and the server's secret."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from api.embedded import embedded_database

SHORTEST_SECRET = 16


class SetupError(Exception):
    """Something that the operator must mend, in one line."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    secret: str = field(repr=False)
    pool_size: int = 10
    database_timeout: int = 4  # seconds


def default_data_dir() -> Path:
    if chosen := os.environ.get("SABACC_DATA_DIR"):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "sabacc"


@contextmanager
def configured(data_dir: Path) -> Iterator[Settings]:
    """The settings, with the embedded database running if they need it."""
    secret = os.environ.get("SABACC_SECRET") or _stored_secret(data_dir)
    if len(secret) < SHORTEST_SECRET:
        raise SetupError(f"SABACC_SECRET must have at least {SHORTEST_SECRET} characters.")
    numbers = {
        "pool_size": _number("SABACC_POOL_SIZE", Settings.pool_size),
        "database_timeout": _number("SABACC_DATABASE_TIMEOUT", Settings.database_timeout),
    }
    if url := os.environ.get("SABACC_DATABASE_URL"):
        yield Settings(url, secret, **numbers)
        return
    with embedded_database(data_dir) as url:
        yield Settings(url, secret, **numbers)


def _number(name: str, default: int, least: int = 1) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or int(text) < least:
        raise SetupError(f"{name} must be a whole number, {least} or more, not {text!r}.")
    return int(text)


def _stored_secret(data_dir: Path) -> str:
    path = data_dir / "secret"
    try:
        if not path.exists():
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write_once(path, secrets.token_hex(32))
        return path.read_text().strip()
    except OSError as error:
        raise SetupError(f"Cannot keep the secret in {data_dir}: {error.strerror}.") from None


def _write_once(path: Path, text: str) -> None:
    """Whole or not at all, and the first of two racing writers wins."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
