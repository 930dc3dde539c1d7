"""The library's game."""

import operator
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import msgspec

from sabacc.commands.create import CreateGame
from sabacc.commands.host import Disclose
from sabacc.events.base import Event
from sabacc.library.arguments import Json, read_action, read_value, read_whole
from sabacc.library.recorded import entries_in, game_at, refusing_malformed
from sabacc.library.refused import Refused, refusing_invalid
from sabacc.library.seeded_game import SeededGame
from sabacc.library.shared_list import SharedList
from sabacc.library.unsigned_game import Past, UnsignedGame, derived_seed
from sabacc.model.canonical import canonical
from sabacc.model.chance import Stream
from sabacc.model.refusal import Invalid, Refusal
from sabacc.model.view import View
from sabacc.play.command import HOST, Sender
from sabacc.record.access import Access, Viewer
from sabacc.rulesets import rules_of
from sabacc.rulesets.presets import preset_expanded
from sabacc.study.knowledge import Knowledge, as_seen_by
from sabacc.study.review import NO_PLAYS_RECORDED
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
        with refusing_invalid():
            create = creation(ruleset=ruleset, seats=seats, options=options, **settings)
            seed = _seed_from(seed)
        self._start(SeededGame(create, seed), seed, [])

    def _start(self, game: SeededGame | UnsignedGame, seed: int | str, events: list[Event]) -> Self:
        self._game, self._seed = game, seed
        self._events = SharedList(events)  # from the command that dealt the latest hand
        self._disclosed: frozenset[int] = getattr(game, "disclosed", frozenset())
        self._sampled: tuple[Knowledge, Past] | None = None  # for the next sample at this step
        return self

    @classmethod
    def from_export(
        cls, export: Json, *, at: int | None = None, seed: int | str | None = None
    ) -> Self:
        """A recorded game just after event `at`, or at its end. `audit` says whether it is honest.

        It plays on with the real deck and dice as far as the export shows them. `seed` decides
        the hands that follow.
        """
        with refusing_invalid(), entries_in(export) as entries:
            seed = _seed_from(seed)
            game, events = game_at(entries, at if at is None else read_whole("at", at), seed)
        return cls.__new__(cls)._start(game, seed, events)

    def copy(self) -> Self:
        """The same game, with the same cards to come. A play in one does not change the other."""
        other = type(self).__new__(type(self))
        vars(other).update(vars(self), _game=self._game.copy(), _events=self._events.copy())
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_sampled": None}

    def sample(self, seat: int, seed: int | str | None = None) -> Self:
        """A game that looks the same to the seat, with all that it cannot see drawn afresh.

        It depends only on `seed` and on what the seat has seen. Rivals' bets and choices of cards
        are taken to say nothing about what they hold.
        """
        game, state = self._game, self._game.state
        if state.table.settings.real_cards:
            raise Refused(NO_PLAYS_RECORDED)
        with refusing_invalid(), refusing_malformed("export", "No deal fits this hand's events."):
            seat, seed = self._seat(seat), _seed_from(seed)
            player = state.table.seats[seat].player
            events = self._events.after(len(self._events) - (state.seq - state.deal_seq + 1))
            kept = self._sampled
            if kept is None or kept[0].state is not state or kept[0].seat != seat:
                # Samples share their past, so that it is sealed once and a pickle holds it once.
                past = Past((game.copy(), self._access(seat)))
                kept = self._sampled = Knowledge(state, seat, events), past
            known, past = kept
            drawn = known.sample(Stream(derived_seed(seed, "sample").encode(), str(state.seq)))
        at_rest = getattr(game, "at_rest", True)
        sample = UnsignedGame(
            game.id, drawn, past, seed, self._disclosed, now=game.now, at_rest=at_rest
        )
        seen = [as_seen_by(player, event) for event in events] if state.hand else []
        return type(self).__new__(type(self))._start(sample, seed, seen)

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
        """The public keys, in hex, that sign this game's record, if it has one."""
        return (self._game.signer.public.public_key,) if isinstance(self._game, SeededGame) else ()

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
        before = self._game.state
        try:
            command, seen_seq, proof = read_action(rules_of(before), action)
        except Invalid as invalid:
            raise Refused(invalid.refusal()) from None
        decision = self._game.submit(self._sender(by), command, seen_seq, proof)
        if decision.state.deal_seq != before.deal_seq:
            self._events = SharedList()
        self._events += decision.events
        if type(command) is Disclose:
            self._disclosed |= {command.hand}

    def events(self, viewer: SeatOrHost | None = None, *, after: int = 0) -> list[dict[str, Any]]:
        """The events after seq `after`, with the secrets that the viewer may see by now."""
        with refusing_invalid():
            access, after = self._access(viewer), max(read_whole("after", after), 0)
        seen = [access.redact(entry) for entry in self._game.entries_after(after)]
        events: list[dict[str, Any]] = msgspec.json.decode(canonical(seen))  # the caller's own copy
        return events

    def export(self, viewer: SeatOrHost | None = "host") -> bytes:
        """The signed record, with the secrets that the viewer may see by now."""
        return self._game.export(self._access(viewer).viewer)

    def __repr__(self) -> str:
        state = self._game.state
        ruleset = state.table.settings.ruleset
        return f"<Game {ruleset}, hand {state.table.hand}, {state.phase}, turn {self.turn}>"

    def _access(self, viewer: SeatOrHost | None) -> Access:
        state, who = self._game.state, None if viewer is None else self._sender(viewer)
        if isinstance(who, int):
            return Access.of(Viewer("seat", state.table.seats[who].player), state, self._disclosed)
        return Access.of(Viewer("host" if who else "spectator"), state, self._disclosed)

    def _seat(self, given: Any) -> int:
        seat, seats = read_whole("seat", given), len(self._game.state.table.seats)
        if not 0 <= seat < seats:
            raise Invalid("seat", f"Must be a seat from 0 to {seats - 1}, not {seat}.")
        return seat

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


def _seed_from(given: int | str | None) -> int | str:
    if given is None:
        return secrets.randbits(128)
    if not (isinstance(given, str) or hasattr(given, "__index__")):
        raise Invalid("seed", "Must be a whole number or a string.")
    return given


def creation(**fields: Any) -> CreateGame:
    """The command for `Game`'s arguments, of which None means the default. Raises Invalid."""
    fields = {name: value for name, value in fields.items() if value is not None}
    if "turn_seconds" in fields:
        raise Invalid("turn_seconds", "A game in memory has no clock. Leave this out.")
    seats = fields.get("seats")
    if isinstance(seats, Sequence) and not isinstance(seats, str):
        fields["seats"] = [{"name": seat} if isinstance(seat, str) else seat for seat in seats]
    return read_value(CreateGame, {"host": LOCAL_HOST, **preset_expanded(fields)})
