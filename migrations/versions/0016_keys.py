"""Add a key for each person, the names under those keys, and the server's retired secrets."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "seat_names",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("holder", sa.Text(), primary_key=True),
        sa.Column("playing", sa.Boolean(), nullable=False),
        sa.Column("copied", sa.Boolean(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("name_key", sa.LargeBinary(), nullable=False),
        sa.Column("ciphertext", sa.Text(), nullable=False),
    )
    op.create_index("seat_names_by_digest", "seat_names", ["digest"])
    op.create_index("seat_names_by_name", "seat_names", ["name_key", "created_at", "game"])
    op.create_table(
        "people",
        sa.Column("key_id", sa.Text(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("sealed", sa.Text(), nullable=False),
    )
    op.create_index("people_by_digest", "people", ["digest"], unique=True)
    op.create_index("people_by_host", "people", ["host"])
    op.create_table(
        "erased_links",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("link", sa.LargeBinary(), primary_key=True),
    )
    op.create_index("erased_links_by_link", "erased_links", ["link"])
    op.create_table(
        "retired_secrets",
        sa.Column("generation", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.Column("reseed_due", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
