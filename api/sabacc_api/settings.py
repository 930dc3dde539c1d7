"""What an operator can set, and the server's secret."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from sabacc_api.atomic_file import atomic_write

SHORTEST_SECRET = 16  # which earlier releases allowed
SHORTEST_NEW_SECRET = 32

_MAKE_A_SECRET = "Set SABACC_SECRET to the output of `openssl rand -hex 32`, and keep a copy."


class SetupError(Exception):
    """A fault in the set-up that the operator must fix. Its message is one line."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    secret: str = field(repr=False)
    pool_size: int = 10
    database_timeout: int = 4  # seconds
    rate_limit: int = 2000  # requests a second, for each caller of each worker; 0 is no limit
    max_streams: int = 5000  # for each worker
    heartbeat_seconds: int = 10
    proxies: int = 0  # how many stand in front of the server, each adding to X-Forwarded-For
    log_level: str = "info"
    webhook_networks: tuple[IPv4Network | IPv6Network, ...] = ()  # besides public addresses
    metrics_networks: tuple[IPv4Network | IPv6Network, ...] = ()  # besides this machine
    needs_given_secret: bool = False  # the database is the operator's, and the secret a file's


def default_data_dir() -> Path:
    if chosen := os.environ.get("SABACC_DATA_DIR"):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "sabacc"


@contextmanager
def configured(data_dir: Path) -> Iterator[Settings]:
    """Yields the settings. With no database URL, the embedded database runs meanwhile."""
    url, given = os.environ.get("SABACC_DATABASE_URL", ""), given_secret()
    if url and not (given or os.path.exists(data_dir / "secret")):
        raise SetupError(
            "A database of your own needs SABACC_SECRET: the one that it was set up with or, "
            "if it is new, the output of `openssl rand -hex 32`."
        )
    secret = given or _stored_secret(data_dir)
    if len(secret) < SHORTEST_SECRET or not secret.isprintable():
        source = "SABACC_SECRET" if given else data_dir / "secret"
        raise SetupError(
            f"{source} must have at least {SHORTEST_SECRET} characters, all printable."
        )
    settings = Settings(
        url,
        secret,
        needs_given_secret=bool(url and not given),
        pool_size=_number("SABACC_POOL_SIZE", Settings.pool_size),
        database_timeout=_number("SABACC_DATABASE_TIMEOUT", Settings.database_timeout),
        rate_limit=_number("SABACC_RATE_LIMIT", Settings.rate_limit, least=0),
        max_streams=_number("SABACC_MAX_STREAMS", Settings.max_streams),
        heartbeat_seconds=_number("SABACC_HEARTBEAT_SECONDS", Settings.heartbeat_seconds),
        proxies=_number("SABACC_PROXIES", Settings.proxies, least=0),
        log_level=_log_level(),
        webhook_networks=_networks("SABACC_WEBHOOK_NETWORKS"),
        metrics_networks=_networks("SABACC_METRICS_NETWORKS"),
    )
    if settings.database_url:
        yield settings
        return
    from sabacc_api.embedded import embedded_database  # it imports modules that Windows lacks

    with embedded_database(data_dir) as url:
        yield replace(settings, database_url=url)


def given_secret() -> str:
    return os.environ.get("SABACC_SECRET", "").strip()


def require_secret_for_new_database(settings: Settings) -> None:
    if settings.needs_given_secret:
        raise SetupError(f"A new database of your own needs its own secret. {_MAKE_A_SECRET}")
    if is_weak(settings.secret):
        raise SetupError(
            f"The secret is too weak for a new database: it needs {SHORTEST_NEW_SECRET} "
            f"characters or more, and must not repeat itself. {_MAKE_A_SECRET}"
        )


def is_weak(secret: str) -> bool:
    """Anyone with a token or a public key can test guesses at the secret, at their own pace."""
    triples = {secret[start : start + 3] for start in range(len(secret) - 2)}
    return len(secret) < SHORTEST_NEW_SECRET or len(set(secret)) < 8 or len(triples) < 24


def _log_level() -> str:
    level = os.environ.get("SABACC_LOG_LEVEL", "").strip().lower() or Settings.log_level
    if level not in ("info", "warning", "error"):
        raise SetupError(f"SABACC_LOG_LEVEL must be info, warning or error, not {level!r}.")
    return level


def _networks(name: str) -> tuple[IPv4Network | IPv6Network, ...]:
    listed = [part.strip() for part in os.environ.get(name, "").split(",")]
    try:
        return tuple(ip_network(part) for part in listed if part)
    except ValueError as error:
        raise SetupError(f"{name} must list CIDRs, such as 10.1.0.0/16, but {error}.") from None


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
            with suppress(FileExistsError), atomic_write(path) as file:  # the first writer wins
                file.write(f"{secrets.token_hex(32)}\n".encode())
        return os.fsdecode(path.read_bytes()).strip()
    except OSError as error:
        raise SetupError(f"Cannot keep the secret in {data_dir}: {error.strerror}.") from None
