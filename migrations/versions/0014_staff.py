"""Add each host's staff."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "staff",
        sa.Column("member", sa.Uuid(), primary_key=True, server_default=sa.func.gen_random_uuid()),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("key_version", sa.BigInteger(), nullable=False),
        sa.Column(
            "created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()
        ),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("key", sa.LargeBinary()),
    )
    op.create_index("staff_by_name", "staff", ["host", "key_version", "name"], unique=True)
    op.create_index("staff_by_key", "staff", ["host", "key_version", "key"], unique=True)
