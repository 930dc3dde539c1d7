"""The base classes of commands, and the envelope that brings one to the engine."""

from functools import cache
from typing import ClassVar, Final, Literal

from msgspec.structs import astuple

from sabacc.events.narrator import Narrator
from sabacc.model.types import HIDDEN, Value

HOST: Final = "host"
CLOCK: Final = "clock"
GUEST: Final = "guest"  # someone with a join code
OPERATOR: Final = "operator"
REFEREE: Final = "referee"
SEAT: Final = "seat"
FORMER_PLAYER: Final = "former player"

# A seat's number, one of the first four names above, "referee:" and a name, or the id of a player
# who has left.
Sender = int | str


def referee_named(name: str) -> Sender:
    return f"{REFEREE}:{name}"


def referee_in(by: Sender) -> str | None:
    """The sender's name, if it is a referee."""
    role, _, name = str(by).partition(":")
    return name if role == REFEREE and name else None


class Command(Value, frozen=True, tag_field="type"):
    SENDERS: ClassVar[tuple[str, ...]] = (SEAT,)

    # If set, the record keeps its fields secret until this hand, or the game, is revealed.
    SECRET: ClassVar[Literal["hand", "game"] | None] = None

    @classmethod
    @cache
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)


class Play(Command, frozen=True):
    """A command that a seat sends on its turn. The current phase decides whether it is legal."""

    def label(self, narrator: Narrator) -> str:
        """A few words for a button, which differ from those of every other legal play."""
        return " ".join([self.kind().replace("_", " ").capitalize(), *map(str, astuple(self))])


class Deal(Play, frozen=True, tag="deal"):
    """Deal the next hand."""

    SENDERS = (SEAT, HOST)


class Stand(Play, frozen=True, tag="stand"):
    """Take no more cards, and end the turn."""


class CommandEnvelope(Value, frozen=True):
    """A command with its sender, time and seeds: the engine has no clock or random source."""

    command: Command
    by: Sender
    at: int  # milliseconds since 1970
    seed: str = HIDDEN  # newly drawn, and used only if the command commits to a seed
    game_seed: str = HIDDEN  # newly drawn, and used only when a game is created
    seen_seq: int | None = None
    rules_version: int | None = None  # an audit creates a game under the version that was recorded

    @property
    def role(self) -> str:
        if isinstance(self.by, int):
            return SEAT
        if referee_in(self.by):
            return REFEREE
        return self.by if self.by in (HOST, CLOCK, GUEST, OPERATOR) else FORMER_PLAYER
