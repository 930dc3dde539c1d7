"""Showing the names that a record leaves out, so that they can be erased.

The record calls such a seat by its stand-in, such as "Seat 2". These functions give copies to tell
or view. A named entry no longer fits its hash, so it must never be served as an event.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any, Final

from sabacc.events.accounts import holder_of
from sabacc.model.canonical import canonical
from sabacc.model.state import State
from sabacc.model.types import Name, Value, replace
from sabacc.record.entries import Entry, Signature

NAMES_FORMAT: Final = "sabacc-names/1"

# Gives the names of any of these holders that have one. A holder is a player or an invitation.
Names = Callable[[Sequence[str]], Mapping[str, str]]

_STAND_IN = re.compile(r"(Seat|[A-Z][a-z]+ bot) [0-7]")


class ExportedNames(Value, frozen=True):
    """The names that the events leave out, by player or invitation."""

    holders: dict[str, Name]
    signature: Signature


def names_statement(head: str, holders: Mapping[str, str]) -> bytes:
    covered = canonical({"head": head, "holders": holders})
    return f"{NAMES_FORMAT} {sha256(covered).hexdigest()}".encode()


def no_names(holders: Sequence[str]) -> Mapping[str, str]:
    return {}


@lru_cache(1024)
def is_stand_in(name: str | None) -> bool:
    """Whether it is what the engine calls a seat that was given no name."""
    return name is None or bool(_STAND_IN.fullmatch(name))


def named_state(state: State, names: Names) -> State:
    table = state.table
    holders = [holder_of(seat) or "" for seat in table.seats if is_stand_in(seat.name)]
    holders += [place.player for place in table.places if is_stand_in(place.name)]
    if not holders or not (found := names(holders)):
        return state
    seats = [replace(s, name=found.get(holder_of(s) or "", s.name)) for s in table.seats]
    places = [replace(p, name=found.get(p.player, p.name)) for p in table.places]
    return state.with_table(seats=tuple(seats), places=tuple(places))


def named_entry(entry: Entry, names: Names) -> Entry:
    if not (holders := unnamed_in(entry)) or not (found := names(holders)):
        return entry

    def named(seat: dict[str, Any]) -> dict[str, Any]:
        return seat | {"name": found[holder]} if (holder := _holder(seat)) in found else seat

    data = entry["data"]
    if "table" not in data:
        return {**entry, "data": named(data)}
    table = data["table"]
    lists = {
        key: [named(each) for each in table[key]] for key in ("seats", "places") if key in table
    }
    return {**entry, "data": data | {"table": table | lists}}


def unnamed_in(entry: Entry) -> list[str]:
    """The holders whom this entry calls by a stand-in."""
    match entry["type"]:
        case "game_created" | "hand_started":
            table = entry["data"]["table"]
            seats = [*table["seats"], *table.get("places", ())]
        case "player_seated" | "seat_opened":
            seats = [entry["data"]]
        case _:
            return []
    return [holder for s in seats if is_stand_in(s.get("name")) and (holder := _holder(s))]


def _holder(seat: dict[str, Any]) -> str:
    return str(seat.get("player") or (f"i{seat['invitation']}" if "invitation" in seat else ""))
