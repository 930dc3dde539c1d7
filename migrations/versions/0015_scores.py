"""Score each hand, with its statistics, and keep the results of pruned games and tournaments.

Statistics need the log replayed. So the next start scores the stored games, and counts them again.
"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

revision = "0015"
down_revision = "0014"

TIMESTAMP = sa.DateTime(timezone=True)

SUM_COUNTS = """
CREATE FUNCTION sum_counts(counts jsonb[], times integer) RETURNS jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(jsonb_object_agg(key, total * times), '{}')
    FROM (SELECT key, sum(value::bigint) AS total FROM unnest(counts) AS one, jsonb_each(one)
          GROUP BY key) AS sums
    WHERE total <> 0
$$
"""


def upgrade() -> None:
    op.execute(SUM_COUNTS)
    for table in ("player_hands", "counted", "account_totals"):
        op.drop_table(table)
    _add_projections()
    _add_totals()
    _add_kept_results()


def _add_projections() -> None:
    op.create_table(
        "scores",
        sa.Column("game", sa.Uuid(), nullable=False),
        sa.Column("at", TIMESTAMP, nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("owed", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("hand", sa.Integer()),
        *[
            sa.Column(name, sa.SmallInteger(), nullable=False, server_default="0")
            for name in ("dealt", "hands", "hands_won")
        ],
        sa.Column("showdown", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("stats", JSONB(), nullable=False, server_default="{}"),
        sa.PrimaryKeyConstraint("game", "player", "seq"),
        sa.Index("scores_by_time", "game", "player", "at", "hand"),
        sa.Index("scores_by_net", "game", "player", "net", "hand"),
    )
    op.create_table(
        "game_standings",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("ended_at", TIMESTAMP),
        sa.Column("counts", sa.Boolean(), nullable=False),
        sa.Column("chips", JSONB(), nullable=False),
        sa.Column("winners", ARRAY(sa.Text())),
    )


def _add_totals() -> None:
    sums = ("hands", "hands_won", "net", "owed", "games_won", "points")
    op.create_table(
        "counted",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("created_at", TIMESTAMP, nullable=False),
        *[sa.Column(name, sa.BigInteger(), nullable=False) for name in ("dealt", *sums)],
        *[sa.Column(name, sa.BigInteger()) for name in ("through_seq", "best", "worst")],
        *[sa.Column(name, TIMESTAMP) for name in ("first_at", "last_at", "ended_at")],
        sa.Column("player", sa.Text(), primary_key=True),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("ciphertext", sa.Text(), nullable=False),
        sa.Column("stats", JSONB(), nullable=False),
        *[
            sa.Index(f"counted_by_{name}", "digest", name, "game")
            for name in ("created_at", "last_at", "best", "worst")
        ],
    )
    op.create_table(
        "account_totals",
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), primary_key=True),
        *[sa.Column(name, sa.Numeric(), nullable=False) for name in ("games", *sums)],
        sa.Column("stats", JSONB(), nullable=False),
        *[
            sa.Index(f"account_totals_by_{name}", "host", name, "digest")
            for name in ("net", "games_won", "points", "hands_won")
        ],
        sa.Index("account_totals_unused", "digest", postgresql_where=sa.text("games = 0")),
    )


def _add_kept_results() -> None:
    op.create_table(
        "kept_games",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("created_at", TIMESTAMP, nullable=False),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("metadata", JSONB(), nullable=False),
        sa.Index("kept_games_by_host", "host", "created_at"),
    )
    op.create_table(
        "kept_scores",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("host", sa.Uuid(), nullable=False),
        sa.Column("player", sa.Text(), primary_key=True),
        sa.Column("part", sa.BigInteger(), primary_key=True),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("scores", JSONB(), nullable=False),
        sa.Index("kept_scores_by_digest", "digest"),
    )
