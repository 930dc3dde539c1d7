"""Add the tables behind accounts, results and the lists across games.

Only the log can fill them, so `sabacc` does that for stored games before it serves.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# A body begins with its time. One that is damaged gives no match, where a cast to JSON would fail.
_FILL_DISPUTES = """
UPDATE disputes SET host = games.host, opened_at = coalesce(
    (SELECT CAST(substring(body FROM '^."at":"([-0-9T:.]{23}Z)"') AS timestamptz) FROM events
     WHERE events.game = disputes.game AND seq = disputes.seqs[1]),
    games.created_at)
FROM games WHERE games.game = disputes.game
"""


def upgrade() -> None:
    op.create_table(
        "account_totals",
        sa.Column("host", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("games", sa.BigInteger(), nullable=False),
        sa.Column("hands", sa.BigInteger(), nullable=False),
        sa.Column("hands_won", sa.BigInteger(), nullable=False),
        sa.Column("net", sa.Numeric(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_index("account_totals_by_net", "account_totals", ["host", "net", "digest"])
    op.create_index(
        "account_totals_unused",
        "account_totals",
        ["digest"],
        postgresql_where=sa.text("games = 0"),
    )
    op.create_table(
        "counted",
        sa.Column("game", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("host", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("hands", sa.BigInteger(), nullable=False),
        sa.Column("hands_won", sa.BigInteger(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("game", "digest"),
    )
    op.create_table(
        "player_hands",
        sa.Column("game", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("hand", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("game", "hand", "player"),
    )
    op.create_index(
        "player_hands_by_account",
        "player_hands",
        ["digest", "ended_at", "game", "hand"],
        postgresql_where=sa.text("digest IS NOT NULL"),
    )
    op.create_table(
        "players",
        sa.Column("game", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("joined_seq", sa.BigInteger(), nullable=False),
        sa.Column("left_seq", sa.BigInteger(), nullable=True),
        sa.Column("chips_in", sa.BigInteger(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("hands", sa.Integer(), nullable=False),
        sa.Column("hands_won", sa.Integer(), nullable=False),
        sa.Column("last_hand", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("name_key", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("game", "player"),
    )
    op.create_index("players_by_name", "players", ["name_key", "created_at", "game"])
    op.create_table(
        "seat_accounts",
        sa.Column("game", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("playing", sa.Boolean(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("ciphertext", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("game", "holder"),
    )
    op.create_index("seat_accounts_by_digest", "seat_accounts", ["digest", "created_at", "game"])
    op.create_index(
        "seat_accounts_playing",
        "seat_accounts",
        ["digest", "created_at", "game"],
        postgresql_where=sa.text("playing"),
    )
    op.create_table(
        "summaries",
        sa.Column("game", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("host", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated_minute", sa.DateTime(timezone=True), nullable=False),
        sa.Column("on_turn", sa.Text(), nullable=True),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("game"),
    )
    op.create_index("summaries_by_time", "summaries", ["host", "updated_minute"])
    op.create_table(
        "uncounted",
        sa.Column("game", sa.Uuid(as_uuid=False), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("game", "seq"),
    )
    op.add_column("disputes", sa.Column("host", sa.Uuid(as_uuid=False), nullable=True))
    op.add_column("disputes", sa.Column("opened_at", sa.DateTime(timezone=True), nullable=True))
    op.execute(_FILL_DISPUTES)
    op.create_index("disputes_by_host", "disputes", ["host", "opened_at", "game", "dispute"])
    op.create_index(
        "disputes_by_status",
        "disputes",
        ["host", "status", "opened_at", "game", "dispute"],
    )
    op.create_index("games_by_ruleset", "games", ["host", "ruleset", "created_at", "game"])
    op.create_index("games_by_status", "games", ["host", "status", "created_at", "game"])
