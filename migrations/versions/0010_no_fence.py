"""Drop the fence of revision 0007. A migration now refuses to run while any node is serving."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute("DROP FUNCTION refuse_release_1_0() CASCADE")  # and with it both triggers
