"""The event log, the tables derived from it, and the three kinds of key."""

from alembic import op

revision = "0001"
down_revision = None

SCHEMA = """
CREATE TABLE events (
    game uuid NOT NULL,
    seq  bigint NOT NULL CHECK (seq > 0),
    body text NOT NULL,  -- the canonical JSON, secrets and all
    PRIMARY KEY (game, seq)
);

CREATE FUNCTION refuse_to_change_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The event log is append-only.' USING ERRCODE = 'restrict_violation';
END
$$;

CREATE TRIGGER events_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_events();

-- Derived from the log. `sabacc rebuild` remakes these four.

CREATE TABLE games (
    game       uuid PRIMARY KEY,
    host       uuid NOT NULL,
    created_at timestamptz NOT NULL,
    ruleset    text NOT NULL,
    status     text NOT NULL,
    metadata   jsonb NOT NULL
);
CREATE INDEX games_by_host ON games (host, created_at, game);
CREATE INDEX games_by_metadata ON games USING gin (metadata jsonb_path_ops);

CREATE TABLE hands (
    game          uuid NOT NULL,
    first_seq     bigint NOT NULL,
    result_seq    bigint,  -- of its hand_ended
    last_seq      bigint,  -- of the append that ended it
    disclosed_seq bigint,
    hand          integer NOT NULL,
    PRIMARY KEY (game, hand)
);
CREATE INDEX hands_by_seq ON hands (game, first_seq);

CREATE TABLE disputes (
    game    uuid NOT NULL,
    dispute integer NOT NULL,
    status  text NOT NULL,
    seqs    bigint[] NOT NULL,  -- of the events about it
    PRIMARY KEY (game, dispute)
);

CREATE TABLE deadlines (
    game          uuid PRIMARY KEY,
    turn_seq      bigint NOT NULL,
    set_at        timestamptz NOT NULL,
    due_at        timestamptz NOT NULL,
    claimed_until timestamptz  -- by a worker that is acting on it
);
CREATE INDEX deadlines_by_time ON deadlines (due_at);

-- Not derived.

-- When a worker last ran. It is unlogged, so a crash or a failover empties it: an outage too.
CREATE UNLOGGED TABLE pulse (
    single   boolean PRIMARY KEY DEFAULT true CHECK (single),
    beat_at  timestamptz NOT NULL,
    up_since timestamptz NOT NULL
);

CREATE TABLE app_keys (
    host       uuid PRIMARY KEY,
    name       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
CREATE UNIQUE INDEX app_keys_by_name ON app_keys (name) WHERE revoked_at IS NULL;

CREATE TABLE signing_keys (
    generation integer PRIMARY KEY,
    nonce      text NOT NULL,  -- with the server's secret, it gives the private key
    public_key text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE idempotency_keys (
    scope      uuid NOT NULL,  -- the game, or for an app key its host
    game       uuid NOT NULL,
    first_seq  bigint NOT NULL,
    last_seq   bigint NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    key        bytea NOT NULL,
    request    bytea NOT NULL,
    PRIMARY KEY (scope, key)
);
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
