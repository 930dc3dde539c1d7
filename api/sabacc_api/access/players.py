"""Reading one game's players and their accounts."""

from sqlalchemy import BigInteger, bindparam, func, select

from sabacc.model.types import Value
from sabacc.results import Tally
from sabacc_api.damage import Damaged
from sabacc_api.db.changes import GAME
from sabacc_api.db.database import Database
from sabacc_api.db.tables import debts, players, seat_accounts, seat_names, summaries

LINKED = (players.c.game == seat_accounts.c.game) & (players.c.player == seat_accounts.c.holder)

# What a row of `players` is owed, less what it owes.
OWED = (
    select(func.coalesce(func.sum(debts.c.chips), 0).cast(BigInteger))
    .where(debts.c.game == players.c.game, debts.c.player == players.c.player)
    .scalar_subquery()
)

_SUMS = (
    select(summaries.c.seq, seat_accounts.c.ciphertext, OWED.label("owed"))
    .add_columns(*players.c[Tally.__struct_fields__])
    .outerjoin_from(summaries, players, players.c.game == summaries.c.game)
    .outerjoin(seat_accounts, LINKED)
    .where(summaries.c.game == GAME)
)
_LINK, _NAMED_LINK = (
    select(table.c.ciphertext).where(table.c.game == GAME, table.c.holder == bindparam("holder"))
    for table in (seat_accounts, seat_names)
)
_STAY = select(*players.c["player", "joined_seq", "left_seq"]).where(
    players.c.game == GAME, players.c.player == bindparam("player")
)
_STAYS = (
    select(seat_accounts.c.holder, *players.c["joined_seq", "left_seq"])
    .outerjoin_from(seat_accounts, players, LINKED)
    .where(seat_accounts.c.game == GAME, seat_accounts.c.digest == bindparam("digest"))
)


class Stay(Value, frozen=True):
    """When a player had a seat. An open seat has no `joined_seq`."""

    holder: str
    joined_seq: int | None
    left_seq: int | None


class Sums(Value, frozen=True):
    """Each player's sums as of event `seq`, and the ciphertext of each one's account."""

    seq: int
    tallies: list[Tally]
    owed: dict[str, int]
    ciphertexts: dict[str, str]


class StoredResults:
    def __init__(self, database: Database) -> None:
        self.database = database

    def sums(self, game: str) -> Sums:
        rows = self.database.read(_SUMS, game=game)
        if not rows:
            raise Damaged.derived(game, summaries.name)
        tallies = [Tally(*row[3:]) for row in rows if row.player]
        owed = {row.player: row.owed for row in rows if row.owed}
        ciphertexts = {row.player: row.ciphertext for row in rows if row.ciphertext}
        return Sums(rows[0].seq, tallies, owed, ciphertexts)

    def link_of(self, game: str, holder: str) -> str | None:
        rows = self.database.read(_LINK, game=game, holder=holder)
        return rows[0][0] if rows else None

    def named_link_of(self, game: str, holder: str) -> str | None:
        """The link that holds this holder's name, if the record leaves that out."""
        rows = self.database.read(_NAMED_LINK, game=game, holder=holder)
        return rows[0][0] if rows else None

    def stay_of(self, game: str, player: str) -> Stay | None:
        rows = self.database.read(_STAY, game=game, player=player)
        return Stay(*rows[0]) if rows else None

    def stays_of_account(self, game: str, digest: bytes) -> list[Stay]:
        return [Stay(*row) for row in self.database.read(_STAYS, game=game, digest=digest)]
