"""Let the accounts' totals follow the feed, in place of a queue of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

# Some games in the queue have no item in the feed, so all of them are counted here.
COUNT_THE_QUEUE = """
DELETE FROM counted WHERE game IN (SELECT game FROM uncounted);

INSERT INTO counted (game, digest, host, games, hands, hands_won, net, owed)
SELECT game, digest, host, max((last_hand > 0)::int), sum(hands), sum(hands_won),
       sum(net + owed), sum(owed)
FROM players JOIN games USING (game) JOIN seat_accounts USING (game), LATERAL (
    SELECT coalesce(sum(chips), 0) AS owed FROM debts
    WHERE debts.game = players.game AND debts.player = players.player) AS debt
WHERE holder = player AND game IN (SELECT game FROM uncounted)
GROUP BY game, digest, host;

DELETE FROM account_totals;

INSERT INTO account_totals (host, digest, games, hands, hands_won, net, owed)
SELECT host, digest, sum(games), sum(hands), sum(hands_won), sum(net), sum(owed)
FROM counted GROUP BY host, digest HAVING (sum(games), sum(net), sum(owed)) <> (0, 0, 0)
"""


def upgrade() -> None:
    op.create_table(
        "follower_positions",
        sa.Column("host", sa.Uuid(), primary_key=True),
        sa.Column("follower", sa.Text(), primary_key=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
    )
    for statement in COUNT_THE_QUEUE.split(";"):
        op.execute(statement)
    op.execute("""
        INSERT INTO follower_positions (host, follower, position)
        SELECT host, 'account totals', last_position FROM feeds
    """)
    op.drop_table("uncounted")
