"""A host's games, and the disputes in them."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

import msgspec
from sqlalchemy import (
    ColumnElement,
    Executable,
    FromClause,
    LargeBinary,
    Table,
    Text,
    bindparam,
    cast,
    func,
    literal,
    select,
    true,
    tuple_,
    union_all,
)
from sqlalchemy.dialects.postgresql import JSONB

from sabacc.events.accounts import player_in
from sabacc.model.table import Status
from sabacc.model.types import RuleSetId, Value, about
from sabacc_api.damage import Damaged
from sabacc_api.db.database import Database
from sabacc_api.db.tables import (
    TIMESTAMP,
    deleted_games,
    disputes,
    games,
    hands,
    players,
    seat_accounts,
    seat_names,
    summaries,
)
from sabacc_api.games.projections.summaries import read_summary
from sabacc_api.games.stored_accounts import account_in, read_people
from sabacc_api.log.name_keys import AFTER_ANY_REST, name_key
from sabacc_api.log.people import People, Person
from sabacc_api.telemetry.logs import log_fault

GAMES_PER_READ = 128


def as_text(instant: ColumnElement[Any]) -> ColumnElement[str]:
    """A time as the record spells it."""
    return func.to_char(func.timezone("UTC", instant), 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')


# Filters that pick out a person's games. Each table has an index that gives them newest first.
_BY_PERSON = {
    "turn_of": (
        seat_accounts,
        (seat_accounts.c.digest == bindparam("turn_of"), seat_accounts.c.playing),
    ),
    "account": (seat_accounts, (seat_accounts.c.digest == bindparam("account"),)),
}
_BY_NAME = ("name", "name_prefix")
_updated_after = bindparam("updated_after", type_=TIMESTAMP)
_on_turn = seat_accounts.alias("on_turn")
GAME_FILTERS = {
    "status": games.c.status == bindparam("status"),
    "ruleset": games.c.ruleset == bindparam("ruleset"),
    "created_after": games.c.created_at >= bindparam("created_after"),
    "created_before": games.c.created_at < bindparam("created_before"),
    "metadata": games.c.metadata.contains(cast(bindparam("metadata", type_=Text), JSONB)),
    "updated_after": (summaries.c.host == bindparam("host"))
    & (summaries.c.updated_minute >= func.date_trunc("minute", _updated_after))
    & (summaries.c.updated_at >= _updated_after),
    "turn_of": select(_on_turn.c.digest)
    .where(_on_turn.c.game == games.c.game, _on_turn.c.holder == summaries.c.on_turn)
    .scalar_subquery()
    == bindparam("turn_of"),
}
# A client may delete each page's games before it asks for the next page.
_cursor = union_all(
    *[select(*each.c["host", "created_at", "game"]) for each in (games, deleted_games)]
).subquery("cursor")
_AFTER = (
    select(*_cursor.c["created_at", "game"])
    .where(_cursor.c.game == bindparam("after"))
    .scalar_subquery()
)


def _links_of_seated(table: Table) -> ColumnElement[Any]:
    """A JSON object with the ciphertext of each holder who has not left the game."""
    linked, stay = table.alias(), players.alias()
    left_seq = select(stay.c.left_seq).where(
        stay.c.game == linked.c.game, stay.c.player == linked.c.holder
    )
    seated = linked.c.playing | left_seq.scalar_subquery().is_(None)
    links = select(func.json_object_agg(linked.c.holder, linked.c.ciphertext))
    return links.where(linked.c.game == games.c.game, seated).scalar_subquery()


_ROWS = select(
    *games.c["game", "ruleset", "status"],
    as_text(games.c.created_at),
    games.c.metadata,
    select(func.coalesce(func.max(hands.c.hand), 0))
    .where(hands.c.game == games.c.game)
    .scalar_subquery(),
    func.coalesce(summaries.c.seq, 0),
    as_text(func.coalesce(summaries.c.updated_at, games.c.created_at)),
    summaries.c.summary,
    _links_of_seated(seat_accounts),
    _links_of_seated(seat_names),
).where(games.c.host == bindparam("host"))

_HOSTS = select(_cursor.c.game).where(
    _cursor.c.game == bindparam("game"), _cursor.c.host == bindparam("host")
)

_inbox_order = disputes.c["opened_at", "game", "dispute"]
_last = disputes.alias("last")
_INBOX = (
    select(*disputes.c["game", "dispute"])
    .where(disputes.c.host == bindparam("host"))
    .order_by(*_inbox_order)
    .limit(bindparam("limit"))
)
_OPEN_DISPUTES = select(func.count()).where(
    disputes.c.host == bindparam("host"), disputes.c.status == "open"
)
_after_dispute = select(*_last.c["opened_at", "game", "dispute"]).where(
    _last.c.game == bindparam("after_game"), _last.c.dispute == bindparam("after_dispute")
)
# A deleted game's disputes came after its creation, so going on from there skips no other's.
_after_deleted = select(*deleted_games.c["created_at", "game"], literal(0)).where(
    deleted_games.c.game == bindparam("after_game")
)
_INBOX_FILTERS = {
    "status": disputes.c.status == bindparam("status"),
    "after_game": tuple_(*_inbox_order)
    > union_all(_after_dispute, _after_deleted).scalar_subquery(),
}


class SeatRow(Value, frozen=True):
    """An empty seat has no `name`, and an open one no `player`."""

    player: str | None
    name: str | None
    account: str | None
    stack: int


class GameRow(Value, frozen=True):
    """A game in a list. `hand` is the number of hands dealt so far."""

    id: str
    ruleset: RuleSetId
    status: Status
    created_at: str
    metadata: dict[str, str]
    hand: int
    seq: int
    updated_at: Annotated[str, about("The time of the last event.")]
    turn: int | None
    deadline: str | None
    open_disputes: Annotated[int, about("How many await a ruling.")]
    seats: list[SeatRow]
    damaged: Annotated[bool, about("If true, its seats and turn could not all be read.")] = False


class GameList:
    def __init__(self, database: Database, people: People) -> None:
        self.database, self._people = database, people

    def games(self, host: str, limit: int, **filters: Any) -> Iterator[GameRow]:
        """The host's games, newest first, that match every filter that is not None."""
        given = filter_values(filters)
        for name in given.keys() & {"account", "turn_of"}:
            given[name] = self._people.digest(host, given[name])
        keys: list[bytes] = []
        for by in given.keys() & _BY_NAME:
            hidden = self._people.name_keys(host, given[by], whole=by == "name")
            keys = [name_key(host, given[by]), *hidden]
            given |= {f"{by}_{number}": key for number, key in enumerate(keys)}
        while limit > 0:
            wanted = min(limit, GAMES_PER_READ)
            statement = _games_matching(frozenset(given), len(keys))
            rows = self.database.read(statement, host=host, limit=wanted, **given)
            held = [(row.game, links or {}) for row in rows for links in row[-2:]]
            links = [(game, link) for game, links in held for link in links.values()]
            linked = read_people(self._people, host, links)
            yield from (self._row(linked, *row) for row in rows)
            if len(rows) < wanted:
                return
            limit, given["after"] = limit - wanted, rows[-1].game

    def hosts(self, host: str, game: str) -> bool:
        return bool(self.database.read(_HOSTS, host=host, game=game))

    def disputes(self, host: str, limit: int, **filters: Any) -> list[tuple[str, int]]:
        """The game and number of each of the host's disputes, oldest first."""
        given = filter_values(filters)
        statement = _INBOX.where(*[each for name, each in _INBOX_FILTERS.items() if name in given])
        return [(g, n) for g, n in self.database.read(statement, host=host, limit=limit, **given)]

    def open_disputes(self, host: str) -> int:
        return int(self.database.read(_OPEN_DISPUTES, host=host)[0][0])

    def _row(self, linked: dict[str, Person], *columns: Any) -> GameRow:
        *plain, summary, ciphertexts, named = columns
        game = plain[0]
        accounts = {
            holder: account_in(linked, link) for holder, link in (ciphertexts or {}).items()
        }
        names = {who: linked[link].name for who, link in (named or {}).items() if link in linked}
        damaged = None in accounts.values()
        try:
            turn, deadline, open_disputes, seats = read_summary(summary or "")
        except msgspec.MsgspecError:
            log_fault(Damaged.derived(game, summaries.name))
            turn, deadline, open_disputes, seats, damaged = None, None, 0, [], True
        rows = [
            SeatRow(player_in(who), names.get(who) or name, accounts.get(who), stack)
            for who, name, stack in seats
        ]
        return GameRow(*plain, turn, deadline, open_disputes, rows, damaged)  # type: ignore[call-arg]


def filter_values(filters: dict[str, Any]) -> dict[str, Any]:
    """The filters that are set, as their parameters."""
    given = {name: value for name, value in filters.items() if value not in (None, {})}
    if "metadata" in given:
        given["metadata"] = msgspec.json.encode(given["metadata"]).decode()
    return given


def _seats_named(by: str, keys: int) -> FromClause:
    """The seats that have a key: the first among clear names, and the others among hidden ones."""
    found = []
    for number in range(keys):
        table, key = (
            seat_names if number else players,
            bindparam(f"{by}_{number}", type_=LargeBinary),
        )
        stored = table.c.name_key
        matches = stored == key if by == "name" else stored.between(key, key.concat(AFTER_ANY_REST))
        order = table.c["created_at", "game"]
        # Each part is sorted, so that they are merged and read only as far as the page needs.
        found.append(select(*order).where(matches).order_by(*[each.desc() for each in order]))
    return union_all(*found).subquery(by)


@cache
def _games_matching(filters: frozenset[str], name_keys: int) -> Executable:
    """A person's filter leads if there is one, so that only that person's games are read."""
    personal: list[tuple[FromClause, tuple[ColumnElement[bool], ...]]] = [
        *[each for name, each in _BY_PERSON.items() if name in filters],
        *[(_seats_named(by, name_keys), ()) for by in _BY_NAME if by in filters],
    ]
    leading: FromClause = games
    source: FromClause = games
    if personal:
        table, conditions = personal.pop(0)
        own = select(*table.c["created_at", "game"]).where(*conditions).distinct()
        leading = own.order_by(table.c.created_at.desc(), table.c.game.desc()).subquery("own")
        source = leading.join(games, games.c.game == leading.c.game)
    order = leading.c["created_at", "game"]
    return (
        _ROWS.select_from(source.outerjoin(summaries, summaries.c.game == games.c.game))
        .where(*[each for name, each in GAME_FILTERS.items() if name in filters])
        .where(
            *[select(t.c.game).where(t.c.game == games.c.game, *c).exists() for t, c in personal]
        )
        .where(tuple_(*order) < _AFTER if "after" in filters else true())
        .order_by(*[column.desc() for column in order])
        .limit(bindparam("limit"))
    )
