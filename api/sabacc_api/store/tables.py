"""Every table. After changing one, `alembic revision --autogenerate` drafts its migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    Uuid,
    false,
    func,
    text,
    true,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

metadata = MetaData()

ID = Uuid(as_uuid=False)  # a string in Python
TIMESTAMP = DateTime(timezone=True)

# The log. A trigger refuses to update, delete or truncate it.
events = Table(
    "events",
    metadata,
    Column("game", ID, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("body", Text, nullable=False),  # written and read only through RowCodec
    CheckConstraint("seq > 0", name="events_seq_check"),
)

# Derived from the log, each by a module of projections/.

games = Table(
    "games",
    metadata,
    Column("game", ID, primary_key=True),
    Column("host", ID, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False),
    Column("ruleset", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("metadata", JSONB, nullable=False),
    Index("games_by_host", "host", "created_at", "game"),
    Index(
        "games_by_metadata",
        "metadata",
        postgresql_using="gin",
        postgresql_ops={"metadata": "jsonb_path_ops"},
    ),
)

hands = Table(
    "hands",
    metadata,
    Column("game", ID, primary_key=True),
    Column("first_seq", BigInteger, nullable=False),
    Column("result_seq", BigInteger),  # of its hand_ended event
    Column("last_seq", BigInteger),  # of the append that ended the hand
    Column("disclosed_seq", BigInteger),
    Column("hand", Integer, primary_key=True),
    Index("hands_by_seq", "game", "first_seq"),
)

disputes = Table(
    "disputes",
    metadata,
    Column("game", ID, primary_key=True),
    Column("dispute", Integer, primary_key=True),
    Column("status", Text, nullable=False),
    Column("seqs", ARRAY(BigInteger), nullable=False),  # of the events about the dispute
)

deadlines = Table(
    "deadlines",
    metadata,
    Column("game", ID, primary_key=True),
    Column("turn_seq", BigInteger, nullable=False),
    Column("set_at", TIMESTAMP, nullable=False),
    Column("due_at", TIMESTAMP, nullable=False),
    Column("claimed_until", TIMESTAMP),  # by a worker that is acting on the deadline
    Column("interrupted", Boolean, nullable=False, server_default=false()),  # by a failed append
    Index("deadlines_by_time", "due_at"),
)

# Not derived.

# One row: when a worker last ran. The table is unlogged, so a crash or a failover empties it,
# which then counts as an outage.
pulse = Table(
    "pulse",
    metadata,
    Column("single", Boolean, primary_key=True, server_default=true()),
    Column("beat_at", TIMESTAMP, nullable=False),
    Column("up_since", TIMESTAMP, nullable=False),
    CheckConstraint("single", name="pulse_single_check"),
    prefixes=["UNLOGGED"],
    info={"backed_up": False},
)

app_keys = Table(
    "app_keys",
    metadata,
    Column("host", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False, server_default=func.now()),
    Column("revoked_at", TIMESTAMP),
    Column("version", BigInteger, nullable=False, server_default="0"),  # random, once rotated
    Column("join_code_version", BigInteger, nullable=False, server_default="0"),
    # Rotating a revoked key brings it back even if a newer key has taken its name.
    Index(
        "app_keys_by_name",
        "name",
        unique=True,
        postgresql_where=text("revoked_at IS NULL AND version = 0"),
    ),
)

cut_tokens = Table(
    "cut_tokens",
    metadata,
    Column("game", ID, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("first_hand", Integer, nullable=False),
    Column("last_hand", Integer, nullable=False),
    Column("earlier_disputes", Integer, nullable=False),
)

signing_keys = Table(
    "signing_keys",
    metadata,
    Column("generation", Integer, primary_key=True, autoincrement=False),
    Column("nonce", Text, nullable=False),  # with the server's secret, it gives the private key
    Column("public_key", Text, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False, server_default=func.now()),
)

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("scope", ID, primary_key=True),  # the game, or for an app key its host
    Column("game", ID, nullable=False),
    Column("first_seq", BigInteger, nullable=False),
    Column("last_seq", BigInteger, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False, server_default=func.now()),
    Column("key", LargeBinary, primary_key=True),
    Column("request", LargeBinary, nullable=False),
    Index("idempotency_keys_by_age", "created_at"),
)
