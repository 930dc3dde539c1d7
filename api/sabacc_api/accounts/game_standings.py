"""A row for each game: the chips that each seat has in it, and when and how it ended."""

from collections.abc import Iterator

from sqlalchemy import func

from sabacc.events.accounts import holder_of
from sabacc.events.game import GameCreated, GameEnded
from sabacc.events.seats import ChipsAdded, ChipsRequested, PlayerLeft, SeatOpened
from sabacc.model.state import State
from sabacc.results import last_standing
from sabacc_api.accounts.scores import played_at
from sabacc_api.db.changes import Change, Write, insert_row
from sabacc_api.db.tables import game_standings
from sabacc_api.games.projections.players import CHANGE_RESULTS
from sabacc_api.log.projection import Append, Projection

_insert = insert_row(game_standings, "counts", "ended_at", "chips", "winners")
_SAVE = Write(
    _insert.on_conflict_do_update(
        index_elements=[game_standings.c.game],
        set_={name: _insert.excluded[name] for name in ("chips", "winners")}
        | {"ended_at": func.coalesce(game_standings.c.ended_at, _insert.excluded.ended_at)},
    )
)


def _changes(append: Append) -> Iterator[Change]:
    state = append.after
    ended = state.table.status == "ended"
    yield _SAVE(
        counts=state.table.settings.tournament is None,
        ended_at=played_at(append) if append.of(GameEnded) else None,
        chips={} if ended else _chips(state),
        winners=last_standing(state) if ended else None,  # a later ruling can change them
    )


def _chips(state: State) -> dict[str | None, int]:
    """Each holder's chips as if the hand in play were voided, with those that wait to be added."""
    seats, hand = state.table.seats, state.hand
    stacks = {n: hand.opening.seats[n].stack for n in hand.seats} if hand else {}
    return {
        holder_of(seat): stacks.get(n, seat.stack) + seat.incoming
        for n, seat in enumerate(seats)
        if seat.kind != "empty"
    }


GAME_STANDINGS = Projection(
    game_standings,
    (GameCreated, SeatOpened, ChipsRequested, ChipsAdded, PlayerLeft, *CHANGE_RESULTS),
    _changes,
)
