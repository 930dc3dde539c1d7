"""Drop the list of tokens that were cut down. The log says how far a former player reads."""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.drop_table("cut_tokens")
