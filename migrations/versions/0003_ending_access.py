"""Let an app key be rotated, and a former player's token be cut down."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("version", "join_code_version"):
        op.add_column(
            "app_keys", sa.Column(name, sa.BigInteger(), server_default="0", nullable=False)
        )
    op.drop_index("app_keys_by_name", "app_keys")
    op.create_index(
        "app_keys_by_name",
        "app_keys",
        ["name"],
        unique=True,
        postgresql_where=sa.text("revoked_at IS NULL AND version = 0"),
    )
    op.create_table(
        "cut_tokens",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("player", sa.Text(), primary_key=True),
        sa.Column("first_hand", sa.Integer(), nullable=False),
        sa.Column("last_hand", sa.Integer(), nullable=False),
        sa.Column("earlier_disputes", sa.Integer(), nullable=False),
    )
