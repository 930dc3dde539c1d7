"""The query that lists every game, with its last seq and the highest that any table refers to."""

from sqlalchemy import ColumnElement, Executable, Table, func, select, union

from sabacc_api.db.tables import deadlines, disputes, events, games, hands, idempotency_keys


def _every_game() -> Executable:
    """Steps through the log's primary key, so a game is found whatever the other tables say."""
    first = select(events.c.game).order_by(events.c.game).limit(1)
    logged = first.cte("logged", recursive=True)
    following = first.where(events.c.game > logged.c.game).scalar_subquery()
    logged = logged.union_all(select(following).where(logged.c.game.is_not(None)))
    known = union(
        select(logged.c.game).where(logged.c.game.is_not(None)), select(games.c.game)
    ).subquery()
    keyed = (
        select(idempotency_keys.c.game, func.max(idempotency_keys.c.last_seq).label("seq"))
        .group_by(idempotency_keys.c.game)
        .subquery()
    )

    def highest(table: Table, seq: ColumnElement[int]) -> ColumnElement[int]:
        return select(func.max(seq)).where(table.c.game == known.c.game).scalar_subquery()

    last_known = func.greatest(
        1,
        keyed.c.seq,
        highest(hands, func.greatest(*hands.c["first_seq", "last_seq", "disclosed_seq"])),
        highest(disputes, disputes.c.seqs[func.cardinality(disputes.c.seqs)]),
        highest(deadlines, deadlines.c.turn_seq),
    )
    return (
        select(known.c.game, func.coalesce(highest(events, events.c.seq), 0), last_known)
        .outerjoin_from(known, keyed, keyed.c.game == known.c.game)
        .order_by(known.c.game)
    )


EVERY_GAME = _every_game()
