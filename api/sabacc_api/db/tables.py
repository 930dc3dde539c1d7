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
    Numeric,
    PrimaryKeyConstraint,
    SmallInteger,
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

# The log. A trigger refuses to update or truncate it, and lets only retention/ delete from it.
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
    Index("games_by_status", "host", "status", "created_at", "game"),
    Index("games_by_ruleset", "host", "ruleset", "created_at", "game"),
    Index(
        "games_by_metadata",
        "metadata",
        postgresql_using="gin",
        postgresql_ops={"metadata": "jsonb_path_ops"},
    ),
)

# Every play rewrites its game's row. No index holds a column that every play changes, so that
# PostgreSQL can mostly do so within the row's page.
summaries = Table(
    "summaries",
    metadata,
    Column("game", ID, primary_key=True),
    Column("host", ID, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("updated_at", TIMESTAMP, nullable=False),
    Column("updated_minute", TIMESTAMP, nullable=False),
    Column("on_turn", Text),  # a player
    Column("summary", Text, nullable=False),
    Index("summaries_by_time", "host", "updated_minute"),
)

seat_accounts = Table(
    "seat_accounts",
    metadata,
    Column("game", ID, primary_key=True),
    Column("created_at", TIMESTAMP, nullable=False),  # the game's
    Column("holder", Text, primary_key=True),  # a player, or an open seat's invitation
    Column("playing", Boolean, nullable=False),  # seated in a game that has not ended
    Column("digest", LargeBinary, nullable=False),  # a keyed hash of the host and the account
    Column("ciphertext", Text, nullable=False),
    Index("seat_accounts_by_digest", "digest", "created_at", "game"),
    Index(
        "seat_accounts_playing", "digest", "created_at", "game", postgresql_where=text("playing")
    ),
)

# The names that the record leaves out. Each stays with its seat if the account is unlinked.
seat_names = Table(
    "seat_names",
    metadata,
    Column("game", ID, primary_key=True),
    Column("created_at", TIMESTAMP, nullable=False),  # the game's
    Column("holder", Text, primary_key=True),
    Column("playing", Boolean, nullable=False),
    Column("copied", Boolean, nullable=False),  # from a link to another account
    Column("digest", LargeBinary, nullable=False),
    Column("name_key", LargeBinary, nullable=False),
    Column("ciphertext", Text, nullable=False),
    Index("seat_names_by_digest", "digest"),
    Index("seat_names_by_name", "name_key", "created_at", "game"),
)

players = Table(
    "players",
    metadata,
    Column("game", ID, primary_key=True),
    Column("created_at", TIMESTAMP, nullable=False),  # the game's
    Column("joined_seq", BigInteger, nullable=False),
    Column("left_seq", BigInteger),
    Column("chips_in", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),  # without the hand in play, or what is owed
    Column("hands", Integer, nullable=False),
    Column("hands_won", Integer, nullable=False),
    Column("last_hand", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("player", Text, primary_key=True),
    Column("name", Text),
    Column("name_key", LargeBinary),
    Index("players_by_name", "name_key", "created_at", "game"),
)

scores = Table(
    "scores",
    metadata,
    Column("game", ID, nullable=False),
    Column("at", TIMESTAMP, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),  # it includes `owed`
    Column("owed", BigInteger, nullable=False, server_default="0"),
    Column("hand", Integer),  # only for a hand that was neither voided nor withdrawn
    Column("dealt", SmallInteger, nullable=False, server_default="0"),  # even a voided hand
    Column("hands", SmallInteger, nullable=False, server_default="0"),
    Column("hands_won", SmallInteger, nullable=False, server_default="0"),
    Column("showdown", Boolean, nullable=False, server_default=false()),  # between any seats
    Column("player", Text, nullable=False),
    Column("stats", JSONB, nullable=False, server_default="{}"),  # as in sabacc.hand_counts
    PrimaryKeyConstraint("game", "player", "seq"),
    Index("scores_by_time", "game", "player", "at", "hand"),
    Index("scores_by_net", "game", "player", "net", "hand"),
)

game_standings = Table(
    "game_standings",
    metadata,
    Column("game", ID, primary_key=True),
    Column("ended_at", TIMESTAMP),
    Column("counts", Boolean, nullable=False),  # on leaderboards, as a tournament's table does not
    Column("chips", JSONB, nullable=False),  # by holder
    Column("winners", ARRAY(Text)),  # of an ended game, unless its places go by net
)

debts = Table(
    "debts",
    metadata,
    Column("game", ID, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),  # of the transfer that was not paid in full
    Column("chips", BigInteger, nullable=False),  # negative for the player who owes them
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
    Column("host", ID),
    Column("opened_at", TIMESTAMP),
    Index("disputes_by_host", "host", "opened_at", "game", "dispute"),
    Index("disputes_by_status", "host", "status", "opened_at", "game", "dispute"),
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

tournaments = Table(
    "tournaments",
    metadata,
    Column("game", ID, primary_key=True),  # the tournament's own id, as in `events`
    Column("host", ID, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False),
    Column("due_at", TIMESTAMP),  # of the next round
    Column("retry_at", TIMESTAMP),  # after a fault in one of its steps
    Column("round", Integer, nullable=False),
    Column("entrants", Integer, nullable=False),
    Column("counted", Boolean, nullable=False, server_default=false()),  # on the leaderboards
    Column("name", Text),
    Column("ruleset", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("metadata", JSONB, nullable=False),
    Index("tournaments_by_host", "host", "created_at", "game"),
    Index("tournaments_due", "due_at", postgresql_where=text("due_at IS NOT NULL")),
    Index("tournaments_put_off", "retry_at", postgresql_where=text("retry_at IS NOT NULL")),
)

# The entrants who have an account.
tournament_entrants = Table(
    "tournament_entrants",
    metadata,
    Column("game", ID, primary_key=True),  # the tournament
    Column("entrant", Integer, primary_key=True),
    Column("digest", LargeBinary, nullable=False),
    Index("tournament_entrants_by_digest", "digest"),
)

tournament_tables = Table(
    "tournament_tables",
    metadata,
    Column("game", ID, primary_key=True),
    Column("tournament", ID, nullable=False),
    Column("so_far", Text, nullable=False),  # its result, had it ended after its latest hand
)

# Derived from the tables above, by accounts/totals.py.

_SUMS = ("hands", "hands_won", "net", "owed", "games_won", "points")

account_totals = Table(
    "account_totals",
    metadata,
    Column("host", ID, nullable=False),
    Column("digest", LargeBinary, primary_key=True),
    *[Column(name, Numeric, nullable=False) for name in ("games", *_SUMS)],
    Column("stats", JSONB, nullable=False),
    *[
        Index(f"account_totals_by_{name}", "host", name, "digest")
        for name in ("net", "games_won", "points", "hands_won")
    ],
    Index("account_totals_unused", "digest", postgresql_where=text("games = 0")),
)

# What each linked player has added to its account's totals so far. The rows of a game in
# `kept_games` are not derived.
counted = Table(
    "counted",
    metadata,
    Column("game", ID, primary_key=True),
    Column("host", ID, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False),  # the game's
    *[Column(name, BigInteger, nullable=False) for name in ("dealt", *_SUMS)],
    Column("through_seq", BigInteger),  # of the last score that the sums hold
    Column("best", BigInteger),  # no hand's net is higher, and none is lower than `worst`
    Column("worst", BigInteger),
    Column("first_at", TIMESTAMP),  # the span of its scores
    Column("last_at", TIMESTAMP),
    Column("ended_at", TIMESTAMP),  # the game's
    Column("player", Text, primary_key=True),
    Column("digest", LargeBinary, nullable=False),
    Column("ciphertext", Text, nullable=False),
    Column("stats", JSONB, nullable=False),
    *[
        Index(f"counted_by_{name}", "digest", name, "game")
        for name in ("created_at", "last_at", "best", "worst")
    ],
)

# Not derived.

# Pruned games and ended tournaments, which still count on leaderboards.
kept_games = Table(
    "kept_games",
    metadata,
    Column("game", ID, primary_key=True),
    Column("host", ID, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False),
    Column("ruleset", Text, nullable=False),
    Column("metadata", JSONB, nullable=False),
    Index("kept_games_by_host", "host", "created_at"),
)

# A pruned game's scores, for the seasons that cut across it. They are in lists, which compress.
kept_scores = Table(
    "kept_scores",
    metadata,
    Column("game", ID, primary_key=True),
    Column("host", ID, nullable=False),
    Column("player", Text, primary_key=True),
    Column("part", BigInteger, primary_key=True),
    Column("digest", LargeBinary, nullable=False),
    Column("scores", JSONB, nullable=False),
    Index("kept_scores_by_digest", "digest"),
)

KEPT_BY_PRUNING = (counted, kept_games, kept_scores)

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

# The appends that feed_outbox.py has yet to give a place in their hosts' feeds.
feed_outbox = Table(
    "feed_outbox",
    metadata,
    Column(
        "xid",
        BigInteger,
        primary_key=True,
        server_default=text("((pg_current_xact_id())::text)::bigint"),
    ),
    Column("game", ID, primary_key=True),
    Column("first_seq", BigInteger, primary_key=True),
    Column("host", ID, nullable=False),
    Column("at", TIMESTAMP, nullable=False),
    Column("on_turn", Text),  # a player
    Column("events", Text, nullable=False),  # their types, with spaces between
    Column("outcome", Text, nullable=False),
)

feed_items = Table(
    "feed_items",
    metadata,
    Column("host", ID, primary_key=True),
    Column("position", BigInteger, primary_key=True),  # from 1 for each host, with no gaps
    Column("numbered_at", TIMESTAMP, nullable=False, server_default=func.now()),
    Column("game", ID, nullable=False),
    Column("first_seq", BigInteger, nullable=False),
    Column("at", TIMESTAMP, nullable=False),
    Column("on_turn", Text),
    Column("events", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Index("feed_items_by_game", "game", "position"),
)

feeds = Table(
    "feeds",
    metadata,
    Column("host", ID, primary_key=True),
    Column("last_position", BigInteger, nullable=False),
    # Of the last item that was deleted, whose cursor is still good:
    Column("forgotten_position", BigInteger, nullable=False, server_default="0"),
    Column("forgotten_numbered_at", TIMESTAMP),
)

# How far each follower has read in each host's feed.
follower_positions = Table(
    "follower_positions",
    metadata,
    Column("host", ID, primary_key=True),
    Column("follower", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
)

# One row, which a worker locks to number the outbox.
feed_sequencer = Table(
    "feed_sequencer",
    metadata,
    Column("single", Boolean, primary_key=True, server_default=true()),
    Column("epoch", ID),  # cursors are good only within one
    Column("written_by", BigInteger),  # the transaction that wrote this row
    # The transactions that the last scan of the outbox could not see:
    Column("next_xid", BigInteger),
    Column("open_xids", ARRAY(BigInteger)),
    CheckConstraint("single", name="feed_sequencer_single_check"),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("webhook", ID, primary_key=True),
    Column("host", ID, nullable=False),
    Column("key_version", BigInteger, nullable=False),  # of the app key that made it
    Column("slot", Integer),  # one of the host's few; null once it is deleted
    Column("created_at", TIMESTAMP, nullable=False, server_default=func.now()),
    Column("url", Text, nullable=False),  # encrypted
    Column("events", ARRAY(Text)),
    Column("key", LargeBinary),  # the idempotency key, and its request
    Column("request", LargeBinary),
    Column("stopped", Text),  # why
    Column("resumed_at", TIMESTAMP),
    Column("position", BigInteger, nullable=False),  # in the feed, as far as it has been queued
    Column("queued", BigInteger, nullable=False, server_default="0"),
    Column("lease", ID),
    # The end of a worker's lease, or of a pause:
    Column("busy_until", TIMESTAMP, nullable=False, server_default=func.now()),
    Column("last_error", Text),
    Column("last_error_at", TIMESTAMP),
    Column("tournaments", Boolean, nullable=False, server_default=false()),  # their own items too
    Index("webhooks_by_slot", "host", "slot", unique=True),
    Index("webhooks_by_key", "host", "key_version", "key", unique=True),
)

# For each game that a webhook is behind with, the first item that it has yet to deliver.
webhook_queue = Table(
    "webhook_queue",
    metadata,
    Column("webhook", ID, primary_key=True),
    Column("game", ID, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("numbered_at", TIMESTAMP, nullable=False),
    Column("due_at", TIMESTAMP, nullable=False),
    Column("failures", Integer, nullable=False, server_default="0"),
    Index("webhook_queue_by_time", "webhook", "due_at"),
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

staff = Table(
    "staff",
    metadata,
    Column("member", ID, primary_key=True, server_default=func.gen_random_uuid()),
    Column("host", ID, nullable=False),
    Column("key_version", BigInteger, nullable=False),  # of the app key that appointed them
    Column("created_at", TIMESTAMP, nullable=False, server_default=func.now()),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("key", LargeBinary),  # the idempotency key
    Index("staff_by_name", "host", "key_version", "name", unique=True),
    Index("staff_by_key", "host", "key_version", "key", unique=True),
)

# How each deleted game's log ended.
deleted_games = Table(
    "deleted_games",
    metadata,
    Column("game", ID, primary_key=True),
    Column("host", ID, nullable=False),
    Column("created_at", TIMESTAMP, nullable=False),  # the game's
    Column("seq", BigInteger, nullable=False),
    Column("part_of", ID),  # a tournament, whose tokens are told too
    Column("hash", LargeBinary, nullable=False),
    Column("signing_key", Text, nullable=False),
    Column("signature", LargeBinary, nullable=False),
)

token_nonces = Table(
    "token_nonces",
    metadata,
    Column("game", ID, primary_key=True),
    Column("holder", Text, primary_key=True),  # a player, "spectator", or "guest" for a join code
    Column("version", BigInteger, primary_key=True),  # for a join code, its invitation
    Column("nonce", Text, nullable=False),
)

# Each person's key and account. Deleting the row erases them.
people = Table(
    "people",
    metadata,
    Column("key_id", Text, primary_key=True),
    Column("host", ID, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    Column("sealed", Text, nullable=False),
    Index("people_by_digest", "digest", unique=True),
    Index("people_by_host", "host"),
)

# The links of erased people that release 1.1 recorded, which no key protects.
erased_links = Table(
    "erased_links",
    metadata,
    Column("game", ID, primary_key=True),
    Column("link", LargeBinary, primary_key=True),  # the SHA-256 of its ciphertext
    Index("erased_links_by_link", "link"),
)

retired_secrets = Table(
    "retired_secrets",
    metadata,
    Column("generation", Integer, primary_key=True, autoincrement=False),
    Column("sealed", LargeBinary, nullable=False),  # under the current secret
    Column("reseed_due", Boolean, nullable=False, server_default=false()),  # since it leaked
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

WRITTEN_BY_APPENDS = (
    *(events, games, hands, disputes, deadlines, summaries, seat_accounts, players, scores),
    *(debts, game_standings, feed_outbox, idempotency_keys, token_nonces, seat_names),
    *(tournaments, tournament_entrants, tournament_tables),
)
