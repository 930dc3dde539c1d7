"""Count what rulings left owed, and stop counting a game that dealt an account no hand."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

ABOUT_ADJUSTED_DISPUTES = """
SELECT game, seq, body FROM disputes JOIN events USING (game)
WHERE status = 'adjusted' AND seq = ANY (seqs)
"""

# A game of release 1.0 has no players yet. It gets its debts along with them, at the next start.
ADD_DEBT = """
WITH seated AS (
    SELECT player, seat FROM hands JOIN players USING (game)
    WHERE game = :game AND hand = :hand AND seat IN (:payer, :payee)
        AND joined_seq < first_seq AND (left_seq IS NULL OR left_seq > first_seq)
)
INSERT INTO debts (game, player, seq, chips)
SELECT :game, player, :seq, CAST(:owed AS bigint) * CASE seat WHEN :payer THEN -1 ELSE 1 END
FROM seated WHERE (SELECT count(*) FROM seated) = 2
"""

COUNT_AGAIN = """
INSERT INTO uncounted (game, seq)
SELECT DISTINCT game, 0 FROM counted
WHERE hands = 0 OR game IN (SELECT game FROM debts)
ON CONFLICT DO NOTHING
"""


def upgrade() -> None:
    op.create_table(
        "debts",
        sa.Column("game", sa.Uuid(), primary_key=True),
        sa.Column("player", sa.Text(), primary_key=True),
        sa.Column("seq", sa.BigInteger(), primary_key=True),
        sa.Column("chips", sa.BigInteger(), nullable=False),
    )
    for table, name, kind, default in (
        ("counted", "games", sa.BigInteger(), "1"),
        ("counted", "owed", sa.BigInteger(), "0"),
        ("account_totals", "owed", sa.Numeric(), "0"),
    ):
        op.add_column(table, sa.Column(name, kind, server_default=default, nullable=False))
    connection = op.get_bind()
    for game, seq, body in connection.execute(sa.text(ABOUT_ADJUSTED_DISPUTES)).all():
        if debt := _debt_in(body):
            connection.execute(sa.text(ADD_DEBT), {"game": game, "seq": seq, **debt})
    op.execute(COUNT_AGAIN)


def _debt_in(body: str) -> dict[str, int] | None:
    """A damaged event must not stop the upgrade of other games. An audit reports it."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        data = json.loads(body)["data"]
        payer, payee = data["transfer"]["from"], data["transfer"]["to"]
        debt = {"hand": data["hand"], "payer": payer, "payee": payee, "owed": data["owed"]}
        if debt["owed"] and all(type(n) is int and 0 <= n < 2**53 for n in debt.values()):
            return debt
    return None
