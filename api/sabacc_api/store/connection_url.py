"""Reading SABACC_DATABASE_URL, without ever repeating its password in an error."""

import re
from contextlib import suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo, timeout_from_conninfo

from sabacc_api.settings import Settings, SetupError

ENCODE_THE_PASSWORD = "A password needs percent-encoding: write @ as %40, / as %2F and % as %25."

# As libpq splits a URL: the credentials end at the first @, unless a / comes before it.
_PARTS = re.compile(r"(?:[^@/]*@)?(?P<hosts>[^/?]*)(?P<database>[^?]*)")


def conninfo(settings: Settings) -> str:
    """The URL as libpq's connection string, with this service's defaults."""
    scheme, _, rest = settings.database_url.strip().partition("://")
    with suppress(psycopg.ProgrammingError, UnicodeError):
        if scheme.partition("+")[0] in ("postgresql", "postgres") and _has_plain_hosts(rest):
            given = conninfo_to_dict(f"postgresql://{rest}")
            # Half, which leaves time to try the URL's next host.
            given.setdefault("connect_timeout", max(2, settings.database_timeout // 2))
            timeout_from_conninfo(given)  # refuses one that is no number
            return make_conninfo("", **{**given, "client_encoding": "utf8"})
    advice = f" {ENCODE_THE_PASSWORD}" if "@" in rest else ""
    raise SetupError(
        f"SABACC_DATABASE_URL must look like postgresql://user:password@host/database.{advice}"
    )


def may_hide_a_password(settings: Settings) -> bool:
    """Whether what libpq takes for the host, port and database may be parts of a password.

    A raw / in a password has that effect, but so has a database whose name holds an @.
    """
    return "@" in _split(settings.database_url.partition("://")[2])["database"]


def _has_plain_hosts(rest: str) -> bool:
    hosts = _split(rest)["hosts"]
    ports = re.findall(r":([^:,\]]*)(?:,|$)", hosts)
    return "@" not in hosts and all(port.isdecimal() for port in ports if port)


def _split(rest: str) -> dict[str, str]:
    parts = _PARTS.match(rest)
    assert parts  # every part is optional
    return parts.groupdict()
