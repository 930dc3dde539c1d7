"""Record that a turn's time-out could not be stored, in place of inferring it from an old claim."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # A node of release 1.0 may be appending. It locks the log first, so any other order deadlocks.
    op.execute("LOCK TABLE events IN SHARE ROW EXCLUSIVE MODE")
    op.add_column(
        "deadlines",
        sa.Column("interrupted", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
