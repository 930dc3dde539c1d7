"""The rows that are derived from a tournament's log, and from its tables'."""

from collections.abc import Iterator

import msgspec
from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from sabacc.events.base import Event
from sabacc.tournament import events, record
from sabacc.tournament.state import BLANK, TableResult, Tournament
from sabacc.tournament.steps import result_of
from sabacc_api.db.changes import GAME, WAS_APPENDED, Change, Write, given_rows, insert_row
from sabacc_api.db.tables import people, tournament_entrants, tournament_tables, tournaments
from sabacc_api.log.projection import Append, Projection, StreamAppend, StreamType

read_so_far = msgspec.json.Decoder(TableResult).decode

_CHANGING = ("status", "round", "entrants", "due_at")
_new = insert_row(tournaments, "host", "created_at", "name", "ruleset", "metadata", *_CHANGING)
_SAVE = Write(
    _new.on_conflict_do_update(
        index_elements=["game"], set_={name: _new.excluded[name] for name in _CHANGING}
    )
)

_given = given_rows(tournament_entrants, "entrant", "digest")
# The lock makes an entry and an erasure of the same person take turns.
_has_key = select(people.c.digest).where(people.c.digest == _given.c.digest)
_LINK = Write(
    insert(tournament_entrants).from_select(
        ["game", "entrant", "digest"],
        select(GAME, *_given.c).where(
            WAS_APPENDED, _has_key.with_for_update(read=True, key_share=True).exists()
        ),
    )
)

_new_table = insert_row(tournament_tables, "tournament", "so_far")
_SAVE_TABLE = Write(
    _new_table.on_conflict_do_update(
        index_elements=["game"], set_={"so_far": _new_table.excluded.so_far}
    )
)


def _tournament(append: StreamAppend[Tournament]) -> Iterator[Change]:
    state, terms = append.after, append.after.terms
    yield _SAVE(
        host=terms.host,
        created_at=append.at,
        name=terms.name,
        ruleset=terms.ruleset,
        metadata=terms.metadata,
        status=state.status,
        round=state.round,
        entrants=len(state.entrants),
        due_at=state.next_round_at,
    )


def _entrants(append: StreamAppend[Tournament]) -> Iterator[Change]:
    entered = append.after.entrants[len(append.before.entrants) :]
    links = {entrant.ciphertext: entrant.number for entrant in entered if entrant.ciphertext}
    if found := append.linked(append.after.terms.host, list(links)):
        yield _LINK(
            rows=[
                {"entrant": links[link], "digest": f"\\x{person.digest.hex()}"}
                for link, person in found.items()
            ]
        )


def _table(append: Append) -> Iterator[Change]:
    state = append.after
    if (tournament := state.table.settings.tournament) and state.hand is None:
        so_far = msgspec.json.encode(result_of(state.table, state.seq, "")).decode()
        yield _SAVE_TABLE(tournament=tournament.id, so_far=so_far)


_LISTED = (
    *(events.TournamentCreated, events.EntrantEntered, events.RoundStarted, events.RoundClosed),
    *(events.TournamentPaused, events.TournamentResumed, events.TournamentEnded),
)
TOURNAMENT_STREAM = StreamType(
    BLANK,
    record.replay,
    events.EVENTS,
    (
        Projection(tournaments, _LISTED, _tournament, not_derived=("retry_at", "counted")),
        Projection(tournament_entrants, (events.EntrantEntered,), _entrants),
    ),
)
# Of a game's stream: how each of a tournament's tables stood when it was last between hands.
TOURNAMENT_TABLES = Projection(tournament_tables, (Event,), _table, last_change_only=True)
