"""Add webhooks, and the queue of what each has yet to deliver."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0006"
down_revision = "0005"

TIMESTAMP = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "webhooks",
        sa.Column("webhook", sa.Uuid(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("key_version", sa.BigInteger(), nullable=False),
        sa.Column("slot", sa.Integer()),
        sa.Column("created_at", TIMESTAMP, nullable=False, server_default=sa.func.now()),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("events", ARRAY(sa.Text())),
        sa.Column("key", sa.LargeBinary()),
        sa.Column("request", sa.LargeBinary()),
        sa.Column("stopped", sa.Text()),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("queued", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("lease", sa.Uuid()),
        sa.Column("busy_until", TIMESTAMP, nullable=False, server_default=sa.func.now()),
        sa.Column("last_error", sa.Text()),
        sa.Column("last_error_at", TIMESTAMP),
    )
    op.create_index("webhooks_by_slot", "webhooks", ["host", "slot"], unique=True)
    op.create_index("webhooks_by_key", "webhooks", ["host", "key_version", "key"], unique=True)
    op.create_table(
        "webhook_queue",
        sa.Column("webhook", sa.Uuid(), primary_key=True),
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("position", sa.BigInteger(), primary_key=True),
        sa.Column("numbered_at", TIMESTAMP, nullable=False),
        sa.Column("due_at", TIMESTAMP),
        sa.Column("failures", sa.Integer(), nullable=False, server_default="0"),
    )
    op.create_index(
        "webhook_queue_by_time",
        "webhook_queue",
        ["webhook", "due_at"],
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
