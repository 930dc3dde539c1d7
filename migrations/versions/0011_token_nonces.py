"""Add the nonces of tokens and join codes. Those that were issued before have none."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "token_nonces",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("holder", sa.Text(), primary_key=True),
        sa.Column("version", sa.BigInteger(), primary_key=True),
        sa.Column("nonce", sa.Text(), nullable=False),
    )
