"""Keep only a webhook's next item of each game, and find the later ones in the feed."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_index("feed_items_by_game", "feed_items", ["game", "position"])
    op.add_column("webhooks", sa.Column("resumed_at", sa.DateTime(timezone=True)))
    # Release 1.1 deleted a stopped webhook's rows in batches, and left its count as it was.
    op.execute("""
        UPDATE webhooks SET queued =
            (SELECT count(*) FROM webhook_queue WHERE webhook = webhooks.webhook)
    """)
    op.execute("""
        DELETE FROM webhook_queue AS later USING (
            SELECT webhook, game, min(position) FROM webhook_queue GROUP BY 1, 2) AS first
        WHERE (later.webhook, later.game) = (first.webhook, first.game)
          AND later.position > first.min
    """)
    op.execute("UPDATE webhook_queue SET due_at = numbered_at WHERE due_at IS NULL")
    op.alter_column("webhook_queue", "due_at", nullable=False)
    op.drop_constraint("webhook_queue_pkey", "webhook_queue")
    op.create_primary_key("webhook_queue_pkey", "webhook_queue", ["webhook", "game"])
    op.drop_index("webhook_queue_by_time", "webhook_queue")
    op.create_index("webhook_queue_by_time", "webhook_queue", ["webhook", "due_at"])
