"""Who sits where (TRN-1, TRN-2). The record format specifies every step of a draw."""

import hmac
from collections.abc import Mapping, Sequence
from itertools import islice

from sabacc.model.canonical import canonical
from sabacc.model.refusal import Invalid
from sabacc.model.types import HIDDEN, Hidden


def table_count(players: int, table_size: int) -> int:
    """As few tables as the size allows, none of which has one player."""
    return max(1, min(-(-players // table_size), players // 2))


def draw_key(seed: str, entropy: Mapping[int, str]) -> bytes:
    if seed == HIDDEN:
        raise Hidden
    return hmac.digest(bytes.fromhex(seed), canonical(sorted(entropy.items())), "sha256")


def drawn_tables(key: bytes, entrants: Sequence[int], table_size: int) -> list[tuple[int, ...]]:
    """Each table's entrants by seat, with the larger tables first."""
    order = iter(sorted(entrants, key=lambda n: hmac.digest(key, b"entrant/%d" % n, "sha256")))
    count = table_count(len(entrants), table_size)
    size, larger = divmod(len(entrants), count)
    return [tuple(islice(order, size + (index < larger))) for index in range(count)]


def game_id(key: bytes, table: int) -> str:
    """A UUID that comes from the draw, so that after a reseed no old token fits a new table."""
    text = hmac.digest(key, b"table/%d" % table, "sha256").hex()
    return f"{text[:8]}-{text[8:12]}-4{text[13:16]}-8{text[17:20]}-{text[20:32]}"


def check_named_tables(
    tables: Sequence[Sequence[int]], entrants: Sequence[int], table_size: int
) -> None:
    """Raises Invalid unless these tables seat each of the entrants once."""
    waiting = set(entrants)
    largest = 3 if table_size == 2 and len(entrants) % 2 else table_size
    for index, table in enumerate(tables):
        if not 2 <= len(table) <= largest:
            message = f"A table seats 2 to {largest}, and this one has {len(table)} (TRN-1)."
            raise Invalid(f"tables.{index}", message)
        for seat, number in enumerate(table):
            if number not in waiting:
                why = "already has a seat" if number in entrants else "is not in this round"
                raise Invalid(f"tables.{index}.{seat}", f"Entrant {number} {why}.")
            waiting.remove(number)
    if waiting:
        others = f", and nor have {len(waiting) - 1:,} more" if len(waiting) > 1 else ""
        raise Invalid("tables", f"Entrant {min(waiting)} has no seat{others}.")
