"""Let a game be deleted, and keep how its log ended."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

# An append that began before its game's deletion committed still sees the log, and goes ahead.
# It then finds no summary to update, and inserts one. The trigger fires only for such an insert,
# so a play pays nothing for it. Its error is the one that any loser of a race gets.
TRIGGERS = """
CREATE OR REPLACE FUNCTION refuse_to_change_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND current_setting('sabacc.deleting', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'The event log is append-only.' USING ERRCODE = 'restrict_violation';
END
$$;

CREATE FUNCTION refuse_a_deleted_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT min(seq) FROM events WHERE game = NEW.game) > 1
       AND NOT EXISTS (SELECT FROM games WHERE game = NEW.game) THEN
        RAISE EXCEPTION 'The game has been deleted.' USING ERRCODE = 'unique_violation';
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER deleted_games_stay_deleted AFTER INSERT ON summaries
    FOR EACH ROW WHEN (NEW.seq > 1) EXECUTE FUNCTION refuse_a_deleted_game();
"""


def upgrade() -> None:
    op.create_table(
        "deleted_games",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("part_of", sa.Uuid()),
        sa.Column("hash", sa.LargeBinary(), nullable=False),
        sa.Column("signing_key", sa.Text(), nullable=False),
        sa.Column("signature", sa.LargeBinary(), nullable=False),
    )
    op.execute(TRIGGERS)
