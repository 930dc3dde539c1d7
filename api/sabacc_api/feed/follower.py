"""Work that follows the feed, after the commits that call for it.

A follower keeps a position in each host's feed. Any worker hands it the games that have had its
kinds of event since, and then moves the position on. So a crash loses nothing, but a follower may
be handed a game twice, or by two workers at once. It must read how the game stands, and do only
what is still to be done.
"""

from collections.abc import Callable
from typing import Any

from sqlalchemy import BigInteger, CompoundSelect, Text, bindparam, func, select
from sqlalchemy.dialects.postgresql import ARRAY, insert

from sabacc.rulesets import EVENTS
from sabacc.tournament.events import EVENTS as TOURNAMENT_EVENTS
from sabacc_api.db.database import Database
from sabacc_api.db.tables import ID, feed_items, feed_outbox, feeds, follower_positions
from sabacc_api.feed.outbox import Sequencer
from sabacc_api.problems import Unavailable

ITEMS_AT_ONCE = 2000  # of each host
MOST_BATCHES = 10  # in one call, which must end even if items come faster than it reads them

_positions, _name = follower_positions, bindparam("name", type_=Text)
_host = bindparam("of_host", type_=ID)
_after = func.coalesce(_positions.c.position, feeds.c.forgotten_position)
_through = func.least(feeds.c.last_position, _after + ITEMS_AT_ONCE)
_games = (
    select(feed_items.c.game)
    .distinct()
    .where(
        feed_items.c.host == feeds.c.host,
        feed_items.c.position.between(_after + 1, _through),
        bindparam("events", type_=ARRAY(Text)).overlap(
            func.string_to_array(feed_items.c.events, " ")
        ),
    )
    .correlate_except(feed_items)
)
_UNREAD = (
    select(
        feeds.c.host,
        _after,
        _through,
        func.array(_games.scalar_subquery(), type_=ARRAY(ID)),
    )
    .outerjoin(_positions, (_positions.c.host == feeds.c.host) & (_positions.c.follower == _name))
    .where(_after < feeds.c.last_position)
    .order_by(feeds.c.host)  # so that two workers lock the positions in the same order
)
_UNREAD_OF_HOST = _UNREAD.where(feeds.c.host == _host)

_insert = insert(_positions).from_select(
    ["follower", "host", "position"],
    select(
        _name,
        func.unnest(bindparam("hosts", type_=ARRAY(ID))),
        func.unnest(bindparam("positions", type_=ARRAY(BigInteger))),
    ),
)
_ADVANCE = _insert.on_conflict_do_update(
    index_elements=_positions.primary_key,
    set_={"position": func.greatest(_positions.c.position, _insert.excluded.position)},
)


def unread_games(follower: str) -> CompoundSelect[Any]:
    """The games that have appends which this follower has yet to read."""
    its_own = (_positions.c.host == feeds.c.host) & (_positions.c.follower == follower)
    numbered = (
        select(feed_items.c.game)
        .outerjoin_from(feeds, _positions, its_own)
        .join(feed_items, (feed_items.c.host == feeds.c.host) & (feed_items.c.position > _after))
    )
    return numbered.union(select(feed_outbox.c.game))


class FeedFollower:
    """`react` gets games of one host. If it raises, it gets them again, and other hosts go on."""

    def __init__(
        self,
        database: Database,
        sequencer: Sequencer,
        name: str,
        follows: tuple[type, ...],
        react: Callable[[list[str]], None],
    ) -> None:
        self._database, self._sequencer, self._name, self._react = database, sequencer, name, react
        every = EVENTS | TOURNAMENT_EVENTS
        self._events = [event for event, kind in every.items() if issubclass(kind, follows)]

    def catch_up(self, host: str | None = None) -> None:
        """Reacts to what has been committed in this host's games, or in every host's."""
        self._sequencer.catch_up()
        for _ in range(MOST_BATCHES):
            if not self._follow_batch(host):
                return

    def _follow_batch(self, only: str | None) -> bool:
        """Returns whether there is more."""
        statement = _UNREAD_OF_HOST if only else _UNREAD
        unread = self._database.read(statement, name=self._name, events=self._events, of_host=only)
        reached, fault = {}, None
        for host, after, through, games in unread:
            reached[host] = after  # which keeps the feed from forgetting what is still unread
            try:
                if games:
                    self._react(games)
                reached[host] = through
            except Unavailable:
                raise
            except Exception as error:
                fault = error
        if reached:
            moved = {"hosts": list(reached), "positions": list(reached.values())}
            self._database.run(_ADVANCE, {"name": self._name, **moved})
        if fault:
            raise fault
        return any(through - after == ITEMS_AT_ONCE for _, after, through, _ in unread)
