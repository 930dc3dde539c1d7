"""Whether a play could be stored now, for a load balancer."""

from sqlalchemy import select, text

from sabacc_api.db.database import Database
from sabacc_api.db.schema import require_own_schema
from sabacc_api.db.tables import signing_keys
from sabacc_api.problems import Unavailable

_ANY_KEY = select(signing_keys.c.generation).limit(1)

# A full disk still takes updates in place, such as the pulse. So this asks for new room: its rows
# overflow work_mem into a temporary file, of about 140 KB.
_NEEDS_ROOM = text("""
DO 'BEGIN
    SET LOCAL work_mem = 64;
    PERFORM count(*) FROM generate_series(1, 10000);
EXCEPTION WHEN configuration_limit_exceeded THEN
    NULL;
END'
""")


def require_ready(database: Database) -> None:
    database.require_writable()
    require_own_schema(database)
    if not database.read(_ANY_KEY):
        raise Unavailable("its tables have been emptied")
    database.read(_NEEDS_ROOM)
