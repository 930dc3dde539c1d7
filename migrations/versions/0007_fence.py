"""Stop a node of release 1.0 that was left running from writing.

Its appends would lack their feed items and results, and hold cards in the clear. Its pulse would
let turns time out while nobody could play, and without the pulse it claims no deadlines.
"""

from alembic import op

revision = "0007"
down_revision = "0006"

# That release does not name itself, so each statement is known by a piece of its text. Any other
# insert, such as a restore's, pays for that one search. The release answers this error with a 503.
FENCE = """
CREATE FUNCTION refuse_release_1_0() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'A later release has upgraded the database. Stop this node, or upgrade it.'
        USING ERRCODE = 'insufficient_privilege';
END
$$;

CREATE TRIGGER events_refuse_release_1_0 BEFORE INSERT ON events FOR EACH STATEMENT
    WHEN (strpos(current_query(), 'WHERE $2::bigint = 0 OR') > 0)
    EXECUTE FUNCTION refuse_release_1_0();

CREATE TRIGGER pulse_refuses_release_1_0 BEFORE INSERT ON pulse FOR EACH STATEMENT
    WHEN (strpos(current_query(), 'INTO pulse AS last') > 0)
    EXECUTE FUNCTION refuse_release_1_0();
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(FENCE)
