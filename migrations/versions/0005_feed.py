"""Add the feed. It starts empty: appends made before the upgrade have no item."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0005"
down_revision = "0004"

TIMESTAMP = sa.DateTime(timezone=True)


def upgrade() -> None:
    own_xid = sa.text("((pg_current_xact_id())::text)::bigint")
    op.create_table(
        "feed_outbox",
        sa.Column("xid", sa.BigInteger(), primary_key=True, server_default=own_xid),
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("first_seq", sa.BigInteger(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("at", TIMESTAMP, nullable=False),
        sa.Column("on_turn", sa.Text()),
        sa.Column("events", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
    )
    op.create_table(
        "feed_items",
        sa.Column("host", sa.Uuid(), primary_key=True),
        sa.Column("position", sa.BigInteger(), primary_key=True),
        sa.Column("numbered_at", TIMESTAMP, nullable=False, server_default=sa.func.now()),
        sa.Column("game", sa.Uuid(), nullable=False),
        sa.Column("first_seq", sa.BigInteger(), nullable=False),
        sa.Column("at", TIMESTAMP, nullable=False),
        sa.Column("on_turn", sa.Text()),
        sa.Column("events", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
    )
    op.create_table(
        "feeds",
        sa.Column("host", sa.Uuid(), primary_key=True),
        sa.Column("last_position", sa.BigInteger(), nullable=False),
        sa.Column("forgotten_position", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("forgotten_numbered_at", TIMESTAMP),
    )
    op.create_table(
        "feed_sequencer",
        sa.Column("single", sa.Boolean(), primary_key=True, server_default=sa.true()),
        sa.Column("epoch", sa.Uuid()),
        sa.Column("written_by", sa.BigInteger()),
        sa.Column("next_xid", sa.BigInteger()),
        sa.Column("open_xids", ARRAY(sa.BigInteger())),
        sa.CheckConstraint("single", name="feed_sequencer_single_check"),
    )
    op.execute("INSERT INTO feed_sequencer DEFAULT VALUES")
