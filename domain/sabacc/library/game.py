"""The library's game."""

import operator
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from sabacc.commands.create import CreateGame
from sabacc.library.arguments import read_action, read_value
from sabacc.library.refused import Refused, refusing_invalid
from sabacc.library.seeded_game import SeededGame
from sabacc.model.refusal import Invalid, Refusal
from sabacc.model.view import View
from sabacc.play.command import HOST, Sender
from sabacc.record.access import Viewer
from sabacc.rulesets import rules_of
from sabacc.rulesets.presets import preset_expanded
from sabacc.table_text import table_text

SeatOrHost = int | Literal["host"]

LOCAL_HOST = "local"


class Game:
    """A game in memory, refereed by the server's engine. Nobody moves until you call `play`.

    A seat is a name, or a dict such as `{"name": "North", "stack": 500}`. `settings` are the other
    fields of the API's `POST /v1/games`, such as `preset`, `reveal` and `script`.

    The same `seed` and the same plays give the same record, byte for byte. Without one, the game
    draws a seed from the operating system. It has no clock: its record is dated 1970.
    """

    def __init__(
        self,
        ruleset: str | None = None,
        *,
        seats: Sequence[str | Mapping[str, Any]],
        options: Mapping[str, Any] | None = None,
        seed: int | str | None = None,
        **settings: Any,
    ) -> None:
        self._seed = secrets.randbits(128) if seed is None else seed
        with refusing_invalid():
            create = creation(ruleset=ruleset, seats=seats, options=options, **settings)
            if not (isinstance(self._seed, str) or hasattr(self._seed, "__index__")):
                raise Invalid("seed", "Must be a whole number or a string.")
        self._game = SeededGame(create, self._seed)
        self._rules = rules_of(self._game.state)

    @property
    def seed(self) -> int | str:
        """Whoever knows the seed can work out every card, and sign as this game does."""
        return self._seed

    @property
    def turn(self) -> int | None:
        """The seat that must act, or None if no seat can, as when the game is over or paused."""
        state = self._game.state
        return state.turn if state.table.status == "active" else None

    @property
    def finished_hands(self) -> int:
        return self._game.state.finished_hands

    @property
    def keys(self) -> tuple[str, ...]:
        """The public keys, in hex, that sign this game's record."""
        return (self._game.signer.public.public_key,)

    def view(self, viewer: SeatOrHost | None = None, *, labels: bool = False) -> View:
        """The game as a seat or the host sees it, or with None a spectator. Do not change it.

        With `labels`, each legal action has a `label` for a button, and can be played with it.
        """
        return self._game.view(None if viewer is None else self._sender(viewer), labels=labels)

    def text(self, viewer: SeatOrHost | None = None) -> str:
        """That view in a few lines of text."""
        return table_text(self.view(viewer, labels=True))

    def play(self, by: SeatOrHost | None, action: Mapping[str, Any]) -> None:
        """Takes one of a view's `legal_actions`, or any other action of the API. Raises Refused.

        `by` may be `turn` as it is. If that is None, the action is refused.
        """
        try:
            command, seen_seq, proof = read_action(self._rules, action)
        except Invalid as invalid:
            raise Refused(invalid.refusal()) from None
        self._game.submit(self._sender(by), command, seen_seq, proof)

    def export(self, viewer: SeatOrHost | None = "host") -> bytes:
        """The signed record, with the secrets that the viewer may see by now."""
        who = None if viewer is None else self._sender(viewer)
        if isinstance(who, int):
            return self._game.export(Viewer("seat", self._game.state.table.seats[who].player))
        return self._game.export(Viewer("host" if who else "spectator"))

    def __repr__(self) -> str:
        state = self._game.state
        return f"<Game {self._rules.id}, hand {state.table.hand}, {state.phase}, turn {self.turn}>"

    def _sender(self, who: SeatOrHost | None) -> Sender:
        seats = len(self._game.state.table.seats)
        try:
            if 0 <= (seat := operator.index(who)) < seats:  # type: ignore[arg-type]
                return seat
        except TypeError:
            if who == HOST:
                return HOST
        message = f'Must be a seat from 0 to {seats - 1}, or "host", not {who!r}.'
        raise Refused(Refusal("invalid", message, field="seat"))


def creation(**fields: Any) -> CreateGame:
    """The command for `Game`'s arguments, of which None means the default. Raises Invalid."""
    fields = {name: value for name, value in fields.items() if value is not None}
    if "turn_seconds" in fields:
        raise Invalid("turn_seconds", "A game in memory has no clock. Leave this out.")
    seats = fields.get("seats")
    if isinstance(seats, Sequence) and not isinstance(seats, str):
        fields["seats"] = [{"name": seat} if isinstance(seat, str) else seat for seat in seats]
    return read_value(CreateGame, {"host": LOCAL_HOST, **preset_expanded(fields)})
