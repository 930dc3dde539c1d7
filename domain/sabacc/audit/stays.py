"""Who has each seat, with which key, and who made their plays: the report's `seats`."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Final

import msgspec

from sabacc.audit.findings import CheckFailure, Findings, quoted, shortened
from sabacc.audit.reader import SeatKey
from sabacc.audit.report import KeySetOn, SeatPlays
from sabacc.audit.summary import MOST_LISTED
from sabacc.record.entries import Entry

MOST_SEATS: Final = 8

CHANGE_SEATS: Final = frozenset(
    ("game_created", "hand_started", "player_seated", "player_left", "key_set")
)


class _Seat(msgspec.Struct):
    """A seat of a table, or the data of an event that changes one."""

    seat: int = 0
    kind: str = ""
    player: str | None = None
    name: str | None = None
    public_key: str | None = None
    key_reclaimed: bool = False
    reclaimed: bool = False


@dataclass(slots=True)
class Stay:
    """One player's time in a seat. The counts are of the audited hands only."""

    seat: int
    player: str
    name: str
    kind: str
    public_key: str | None = None
    key_reclaimed: bool = False
    key_set_at: int = 0  # 0 if that was before the record begins
    signed: int = 0
    unsigned: int = 0
    by_server: int = 0
    has_signed: bool = False  # anywhere in the record
    listed_at: int = 0  # the first audited event with this player at the table

    def plays(self, names: Mapping[str, str]) -> SeatPlays:
        set_on: KeySetOn = (
            "reclaimed" if self.key_reclaimed else "claimed" if self.kind == "claimed" else "given"
        )
        return SeatPlays(
            self.seat,
            shortened(self.player),
            shortened(names.get(self.player, self.name)),
            self.public_key and shortened(self.public_key),
            set_on if self.public_key else None,
            self.signed,
            self.unsigned,
            self.by_server,
        )


class Stays:
    """Follows the seats by their own events, so that it does not depend on the rules check.

    Each of `player_keys` is one that the verifier's user knows to be a player's. Of
    `seat_key` they also know when it was set, so the unsigned actions before that are no surprise.
    """

    def __init__(
        self, findings: Findings, player_keys: Iterable[str], seat_key: SeatKey | None
    ) -> None:
        self.findings = findings
        self.seated: dict[int, Stay] = {}
        self.listed: deque[Stay] = deque(maxlen=MOST_LISTED)
        self.count = 0
        self._set_by = {seat_key.public_key: seat_key.since} if seat_key else {}
        self._found = dict.fromkeys([*player_keys, *self._set_by], False)

    def feed(self, entry: Entry, audited: bool, following: bool) -> None:
        """Takes an entry of CHANGE_SEATS. Without `following`, a table's keys are taken as true."""
        if entry["type"] in ("game_created", "hand_started"):
            self._take_table(entry, following or entry["type"] == "game_created")
        else:
            self._change_seat(entry, msgspec.convert(entry["data"], _Seat))
        for stay in self.seated.values() if audited else ():
            if not stay.listed_at:
                stay.listed_at = max(entry["seq"], 1)
                self.listed.append(stay)
                self.count += 1

    def finish(self, last_seq: int) -> None:
        for seat in list(self.seated):
            self._end(seat)
        for key, found in self._found.items():
            if not found:
                message = (
                    f"No seat has the player's key {key}. If that player set it for this play,"
                    " the record has dropped it or put another in its place."
                )
                self.findings.fail("signatures", last_seq, message)

    def _take_table(self, entry: Entry, keys_are_known: bool) -> None:
        seats = msgspec.convert(entry["data"]["table"]["seats"][:MOST_SEATS], list[_Seat])
        seats += [_Seat()] * (MOST_SEATS - len(seats))
        for number, seat in enumerate(seats):
            stay = self.seated.get(number)
            if keys_are_known and seat.public_key != (key := stay and stay.public_key):
                keys = f"the key {quoted(key)}, but this table has {quoted(seat.public_key)}"
                self.findings.add(CheckFailure("signatures", entry, f"seat {number} had {keys}"))
            if (stay and stay.player) != seat.player:
                self._replace(number, seat)
            if stay := self.seated.get(number):
                stay.public_key, stay.key_reclaimed = seat.public_key, seat.key_reclaimed

    def _change_seat(self, entry: Entry, change: _Seat) -> None:
        if change.seat not in range(MOST_SEATS):
            raise LookupError(change.seat)
        stay = self.seated.get(change.seat)
        if entry["type"] == "player_left":
            self._end(change.seat)
        elif stay and stay.public_key:
            problem = f"seat {change.seat} has a key, which only its player's leaving can end"
            self.findings.add(CheckFailure("signatures", entry, problem))
        elif entry["type"] == "player_seated":
            self._replace(change.seat, change)
        elif any(other.public_key == change.public_key for other in self.seated.values()):
            self.findings.add(CheckFailure("signatures", entry, "another seat has that key"))
        else:
            stay = self.seated[change.seat]
            stay.public_key, stay.key_reclaimed = change.public_key, change.reclaimed
            stay.key_set_at = entry["seq"]

    def _replace(self, number: int, seat: _Seat) -> None:
        self._end(number)
        if seat.player is not None:
            self.seated[number] = Stay(
                number, seat.player, seat.name or f"Seat {number}", seat.kind
            )

    def _end(self, seat: int) -> None:
        """Ends a stay, and says what a given key leaves open. Anyone can copy a public key."""
        stay = self.seated.pop(seat, None)
        if not (stay and stay.listed_at and stay.public_key and stay.public_key in self._found):
            return
        self._found[stay.public_key] = True
        if (since := self._set_by.get(stay.public_key)) is not None:
            if stay.key_set_at > since:
                message = f"Seat {seat} had its player's key by event {since}, but not here."
                self.findings.fail("signatures", stay.key_set_at, message)
            return
        if stay.unsigned:
            doubt = f"only after {stay.unsigned:,} of its actions, which nothing vouches for"
        elif not stay.has_signed:
            doubt = "but signed nothing with it, so nothing shows that the seat is that player's"
        else:
            return
        message = f"Seat {seat} got the player's key {stay.public_key[:16]}, {doubt}."
        self.findings.skip(f"key {stay.public_key}", stay.listed_at, message, "signatures")
