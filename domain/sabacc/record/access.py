"""Who may see which secret. Everything that leaves the service passes through here."""

from typing import Any, Literal

from sabacc.model.state import State
from sabacc.model.table import Reveal
from sabacc.model.types import Value
from sabacc.record.entries import Entry, closed


class Viewer(Value, frozen=True):
    role: Literal["host", "seat", "spectator"]
    player: str | None = None


class Access(Value, frozen=True):
    """Decides which secrets a viewer may see, given how far the game has got."""

    viewer: Viewer
    reveal: Reveal
    finished_hands: int
    ended: bool
    disclosed: frozenset[int]
    last_hand: int | None = None  # no later hand is ever released to this viewer
    only_hand: int | None = None  # no secret, result or dispute's words of another hand is given

    @classmethod
    def of(
        cls,
        viewer: Viewer,
        state: State,
        disclosed: frozenset[int] = frozenset(),
        last_hand: int | None = None,
        only_hand: int | None = None,
    ) -> "Access":
        reveal, ended = state.table.settings.reveal, state.table.status == "ended"
        return cls(viewer, reveal, state.finished_hands, ended, disclosed, last_hand, only_hand)

    @classmethod
    def while_playing(cls, player: str | None) -> "Access":
        """A player's own secrets, with nothing yet revealed."""
        return cls(Viewer("seat", player), "referee", 0, False, frozenset())

    def released(self, hand: int | None) -> bool:
        """Whether the viewer may see all of a hand's secrets or, for None, the game's own."""
        if hand is not None and self.last_hand is not None and hand > self.last_hand:
            return False
        if not (self.ended or (hand is not None and hand <= self.finished_hands)):
            return False
        return (
            self.viewer.role == "host"
            or self.reveal == "after_hand"
            or (self.reveal == "after_game" and self.ended)
            or hand in self.disclosed
        )

    def without_last_hand(self) -> "Access":
        """No more than this access, in the terms of a manifest, which has no `last_hand`."""
        if (last := self.last_hand) is None:
            return self
        disclosed = frozenset(hand for hand in self.disclosed if hand <= last)
        return Access(self.viewer, self.reveal, min(self.finished_hands, last), False, disclosed)

    def sees(self, secret: dict[str, Any]) -> bool:
        if self.only_hand not in (None, secret["hand"]):
            return False
        own = self.viewer.player is not None and secret["for"] == self.viewer.player
        return own or self.released(secret["hand"])

    def redact(self, entry: Entry) -> Entry:
        if self.only_hand is not None:
            entry = _without_other_hands(entry)
        if not entry["secrets"]:
            return entry
        return {**entry, "secrets": [s if self.sees(s) else closed(s) for s in entry["secrets"]]}


def _without_other_hands(entry: Entry) -> Entry:
    """Blanks what one of a hand's entries says in the clear about an earlier hand.

    Only a finished hand is disputed, so every dispute among them is about another. An entry that
    is changed here no longer fits its hash.
    """
    data, command = entry["data"], entry.get("command", {})
    if entry["type"] == "hand_started":
        table = _without(data["table"], "last_result")
        if reports := table.get("reports"):
            table["reports"] = [_without(report, "last_result") for report in reports]
        return entry | {"data": data | {"table": table}}
    if entry["type"] == "dispute_opened":
        return entry | {"data": data | {"reason": ""}, "command": command | {"reason": ""}}
    if entry["type"] == "dispute_ruled":
        return entry | {"data": data | {"note": None}, "command": _without(command, "note")}
    return entry


def _without(fields: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key != name}
