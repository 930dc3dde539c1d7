"""List tournaments with their entrants and tables, and let a webhook ask for their items."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True)),
        sa.Column("retry_at", sa.DateTime(timezone=True)),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("entrants", sa.Integer(), nullable=False),
        sa.Column("counted", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("name", sa.Text()),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("metadata", JSONB(), nullable=False),
    )
    op.create_index("tournaments_by_host", "tournaments", ["host", "created_at", "game"])
    for name, column in (("tournaments_due", "due_at"), ("tournaments_put_off", "retry_at")):
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(name, "tournaments", [column], postgresql_where=is_set)
    op.create_table(
        "tournament_entrants",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("entrant", sa.Integer(), primary_key=True),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
    )
    op.create_index("tournament_entrants_by_digest", "tournament_entrants", ["digest"])
    op.create_table(
        "tournament_tables",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("tournament", sa.Uuid(), nullable=False),
        sa.Column("so_far", sa.Text(), nullable=False),
    )
    op.add_column(
        "webhooks",
        sa.Column("tournaments", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
