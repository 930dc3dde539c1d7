"""Reading SABACC_DATABASE_URL, without ever repeating its password in an error."""

import re
from contextlib import suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo, timeout_from_conninfo

from sabacc_api.settings import Settings, SetupError

ENCODE_THE_PASSWORD = "A password needs percent-encoding: write @ as %40, / as %2F and % as %25."

_LONGEST_BETWEEN_PROBES = 60  # seconds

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
            return make_conninfo("", **{**keepalives(settings), **given, "client_encoding": "utf8"})
    advice = f" {ENCODE_THE_PASSWORD}" if "@" in rest else ""
    raise SetupError(
        f"SABACC_DATABASE_URL must look like postgresql://user:password@host/database.{advice}"
    )


def keepalives(settings: Settings) -> dict[str, int]:
    """TCP's settings, by libpq's names, to give up on a peer that has vanished.

    That takes five times the database's timeout. Left to itself, TCP takes up to two hours.
    """
    seconds = min(settings.database_timeout, _LONGEST_BETWEEN_PROBES)
    return {
        "keepalives_idle": 2 * seconds,
        "keepalives_interval": seconds,
        "keepalives_count": 3,
        "tcp_user_timeout": 5000 * seconds,
    }


def starting_with(conninfo: str, host: str, port: int) -> str:
    """Moves a host that has proved to be the primary to the front of the list.

    After a failover, that spares each new connection the wait for a dead host. It also keeps a
    worker from going back to a former primary that comes into reach again.
    """
    given = conninfo_to_dict(conninfo)
    if given.get("target_session_attrs") not in ("read-write", "primary"):
        return conninfo
    lists = {name: str(given.get(name, "")).split(",") for name in ("host", "hostaddr", "port")}
    hosts, ports = lists["host"], lists["port"]
    for place, each in enumerate(hosts):
        if each == host and (len(ports) != len(hosts) or int(ports[place] or 5432) == port):
            moved = {
                name: ",".join(values[place:] + values[:place])
                for name, values in lists.items()
                if len(values) > 1
            }
            return make_conninfo(conninfo, **moved)
    return conninfo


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
