"""The former players whose tokens a host has cut down."""

from msgspec.structs import asdict
from sqlalchemy import bindparam, func, select
from sqlalchemy.dialects.postgresql import insert

from sabacc.model.types import Value
from sabacc_api.store.database import Database
from sabacc_api.store.tables import cut_tokens

_of_game = cut_tokens.c.game == bindparam("game")
_ADD = insert(cut_tokens).on_conflict_do_nothing()
_FIND = select(*cut_tokens.c["first_hand", "last_hand", "earlier_disputes"]).where(
    _of_game, cut_tokens.c.player == bindparam("player")
)
_PLAYERS = (
    select(cut_tokens.c.player)
    .where(_of_game)
    .order_by(func.length(cut_tokens.c.player), cut_tokens.c.player)
)


class Cut(Value, frozen=True):
    """The hands of a player's stay, and how many disputes the game had when the token was cut."""

    first_hand: int
    last_hand: int
    earlier_disputes: int

    @property
    def hands(self) -> range:
        return range(self.first_hand, self.last_hand + 1)


class CutTokens:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, game: str, player: str, cut: Cut) -> None:
        """A second cut of one token changes nothing."""
        self.database.run(_ADD, {"game": game, "player": player, **asdict(cut)})

    def find(self, game: str, player: str) -> Cut | None:
        rows = self.database.read(_FIND, game=game, player=player)
        return Cut(*rows[0]) if rows else None

    def players(self, game: str) -> list[str]:
        return [player for (player,) in self.database.read(_PLAYERS, game=game)]
