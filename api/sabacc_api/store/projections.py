"""The tables that are derived from the log, and how each append changes them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec

from sabacc.model import timestamps
from sabacc.model.state import BETWEEN_HANDS, State
from sabacc.model.types import Value
from sabacc.record.entries import Entry

TABLES = ("games", "hands", "disputes", "deadlines")

# The worker that begins a bot's turn plays it at once. After this long, any other may.
BOT_GRACE_MS = 1000

# Each statement reads `appended`, which has one row if the events went in and none otherwise.
_GAME = """
INSERT INTO games (game, host, created_at, ruleset, status, metadata)
SELECT %(game)s::uuid, %(host)s::uuid, %(at)s::timestamptz, %(ruleset)s, %(status)s,
       %(metadata)s::jsonb
FROM appended
ON CONFLICT (game) DO UPDATE SET status = excluded.status
"""
_HAND = """
INSERT INTO hands (game, hand, first_seq, result_seq, last_seq)
SELECT %(game)s::uuid, %(hand)s::int, %(first_seq)s::bigint, %(result_seq)s::bigint,
       %(last_seq)s::bigint
FROM appended
"""
_HAND_ENDED = """
UPDATE hands SET result_seq = %(result_seq)s::bigint, last_seq = %(last_seq)s::bigint
FROM appended WHERE game = %(game)s::uuid AND hand = %(hand)s::int
"""
_DISCLOSED = """
UPDATE hands SET disclosed_seq = coalesce(disclosed_seq, %(disclosed_seq)s::bigint)
FROM appended WHERE game = %(game)s::uuid AND hand = %(disclosed)s::int
"""
_DISPUTES = """
INSERT INTO disputes (game, dispute, status, seqs)
SELECT %(game)s::uuid, dispute, status, seqs
FROM appended, jsonb_to_recordset(%(disputes)s::jsonb) AS (dispute int, status text, seqs bigint[])
ON CONFLICT (game, dispute) DO UPDATE
SET seqs = disputes.seqs || excluded.seqs,
    status = CASE disputes.status WHEN 'open' THEN excluded.status ELSE disputes.status END
"""
_DEADLINE = """
INSERT INTO deadlines (game, turn_seq, set_at, due_at)
SELECT %(game)s::uuid, %(turn_seq)s::bigint, %(at)s::timestamptz, %(due_at)s::timestamptz
FROM appended
ON CONFLICT (game) DO UPDATE
SET turn_seq = excluded.turn_seq, set_at = excluded.set_at, due_at = excluded.due_at,
    claimed_until = NULL
"""
_NO_DEADLINE = "DELETE FROM deadlines USING appended WHERE game = %(game)s::uuid"
_NO_EARLIER_DEADLINE = f"{_NO_DEADLINE} AND set_at < %(at)s::timestamptz"


class Change(Value, frozen=True):
    sql: str
    params: dict[str, Any]

    @property
    def is_of_deadline(self) -> bool:
        return self.sql in (_DEADLINE, _NO_DEADLINE)


def changes(before: State, after: State, entries: Sequence[Entry]) -> list[Change]:
    """What one append does to the derived tables. For most plays, nothing."""
    return [
        *_game(before, after, entries),
        *_hand(after, entries),
        *_disputes(entries),
        *_deadline(before, after, entries),
    ]


def missable_changes(before: State, after: State, entries: Sequence[Entry]) -> Iterator[Change]:
    """Those that do nothing unless they find their row, in a form that is safe to repeat later."""
    for change in changes(before, after, entries):
        if change.sql in (_HAND_ENDED, _DISCLOSED):
            yield change
        elif change.sql == _NO_DEADLINE:
            yield Change(_NO_EARLIER_DEADLINE, {"at": entries[0]["at"]})


def with_changes(opening: str, changes: Sequence[Change]) -> tuple[str, dict[str, Any]]:
    """One statement: a WITH clause that defines `appended`, then the changes."""
    params: dict[str, Any] = {}
    for change in changes:
        params.update(change.params)
    return _statement(opening, *[change.sql for change in changes]), params


@cache
def _statement(opening: str, *parts: str) -> str:
    clauses = "".join(f", change_{n} AS ({part})" for n, part in enumerate(parts))
    return f"{opening}{clauses} SELECT count(*) FROM appended"


def bot_to_play(state: State) -> bool:
    playing = state.table.status == "active" and state.phase != BETWEEN_HANDS
    return playing and state.turn is not None and state.table.seats[state.turn].bot is not None


def _game(before: State, after: State, entries: Sequence[Entry]) -> Iterator[Change]:
    if before.seq == 0 or before.table.status != after.table.status:
        settings = after.table.settings
        row = {
            "host": settings.host,
            "at": entries[0]["at"],
            "ruleset": settings.ruleset,
            "status": after.table.status,
            "metadata": msgspec.json.encode(settings.metadata).decode(),
        }
        yield Change(_GAME, row)


def _hand(after: State, entries: Sequence[Entry]) -> Iterator[Change]:
    first = entries[0]
    result_seq = next((entry["seq"] for entry in entries if entry["type"] == "hand_ended"), None)
    row = {"hand": first["hand"], "result_seq": result_seq, "last_seq": result_seq and after.seq}
    if first["type"] == "hand_started":
        yield Change(_HAND, {**row, "first_seq": first["seq"]})
    elif result_seq:
        yield Change(_HAND_ENDED, row)
    elif first["type"] == "hand_disclosed":
        yield Change(
            _DISCLOSED, {"disclosed": first["data"]["hand"], "disclosed_seq": first["seq"]}
        )


def _disputes(entries: Sequence[Entry]) -> Iterator[Change]:
    rows: dict[int, dict[str, Any]] = {}
    for entry in entries:
        if number := entry["data"].get("dispute"):
            row = rows.setdefault(number, {"dispute": number, "status": "open", "seqs": []})
            row["status"] = entry["data"].get("outcome", row["status"])
            row["seqs"].append(entry["seq"])
    if rows:
        yield Change(_DISPUTES, {"disputes": msgspec.json.encode(list(rows.values())).decode()})


def _deadline(before: State, after: State, entries: Sequence[Entry]) -> Iterator[Change]:
    """When the server must next act: at a turn's deadline, or for a bot."""
    was, now = _duty(before), _duty(after)
    if now is None:
        if was is not None:
            yield Change(_NO_DEADLINE, {})
    elif now != was:
        at = entries[0]["at"]
        due_at = after.deadline or timestamps.to_text(timestamps.from_text(at) + BOT_GRACE_MS)
        yield Change(_DEADLINE, {"turn_seq": after.turn_seq, "at": at, "due_at": due_at})


def _duty(state: State) -> tuple[int, str | None] | None:
    return (state.turn_seq, state.deadline) if state.deadline or bot_to_play(state) else None
