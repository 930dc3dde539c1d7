"""The kinds of option that list a hand's steps (HOU-1) and price a turn's plays (HOU-5)."""

from dataclasses import dataclass
from typing import Any, Final

from sabacc.model.options import CHIPS_SCHEMA, Number, Structured, is_whole
from sabacc.model.types import MAX_CHIPS

MOST_STEPS: Final = 6
MOST_ROUNDS: Final = 100
MOST_DEALT_UP: Final = 3

PEEKS: Final = ("draw_or_return", "draw_may_discard", "draw_must_discard")
ALWAYS_FREE: Final = ("stand", "junk")


@dataclass(frozen=True)
class StepList(Structured):
    """Names of steps, in the order in which they run."""

    steps: tuple[str, ...]

    def read(self, value: object) -> list[str]:
        if not isinstance(value, list | tuple) or len(value) > MOST_STEPS:
            raise self.invalid("", f"Must be a list of at most {MOST_STEPS} steps.")
        steps = [self.one_of(self.steps, step, f".{n}", "step") for n, step in enumerate(value)]
        self.check(steps)
        return steps

    def check(self, steps: list[str]) -> None:
        """Raises Invalid if these steps, each of them known, cannot run in this order."""

    def require(self, steps: list[str], name: str) -> None:
        """Raises Invalid unless the step comes exactly once."""
        if name not in steps:
            raise self.invalid("", f"Must have a {name!r} step (HOU-1).")
        self.limit(steps, name, 1, "HOU-1")

    def limit(self, steps: list[str], name: str, most: int, rule: str) -> None:
        if surplus := [n for n, step in enumerate(steps) if step == name][most:]:
            times = "once" if most == 1 else f"{most} times"
            raise self.invalid(f".{surplus[0]}", f"{name!r} may come only {times} ({rule}).")

    def schema(self) -> dict[str, Any]:
        step = {"type": "string", "enum": list(self.steps)}
        return {"type": "array", "items": step, "maxItems": MOST_STEPS}

    def in_words(self) -> str:
        return "a list of " + ", ".join(f"`{step}`" for step in self.steps)


class OpeningSteps(StepList):
    def check(self, steps: list[str]) -> None:
        self.require(steps, "deal")
        self.limit(steps, "deal_up", MOST_DEALT_UP, "HOU-1")
        for n, step in enumerate(steps[: steps.index("deal")]):
            if step != "betting":
                raise self.invalid(f".{n}", f"{step!r} must come after 'deal' (HOU-1).")


class RoundSteps(StepList):
    def check(self, steps: list[str]) -> None:
        self.require(steps, "drawing")


class StepsAfterCall(StepList):
    def check(self, steps: list[str]) -> None:
        for step in steps:
            self.limit(steps, step, 1, "HOU-4")
        if "finish_drawing" in steps[1:]:
            entry = f".{steps.index('finish_drawing')}"
            raise self.invalid(entry, "'finish_drawing' must come first (HOU-4).")


@dataclass(frozen=True)
class PriceList(Structured):
    """Each play that a drawing turn allows, with its price or its prices by round."""

    plays: tuple[str, ...]

    def read(self, value: object) -> dict[str, int | list[int]] | None:
        if value is None:
            return None
        if not isinstance(value, dict):
            raise self.invalid("", 'Must give each play its price, as in {"draw": 1}, or be null.')
        prices: dict[str, int | list[int]] = {}
        for written, price in value.items():
            play = self.one_of(self.plays, written, f".{str(written)[:64]}", "play")
            if play in prices:
                raise self.invalid(f".{play}", f"{play!r} is listed twice.")
            prices[play] = self._price(play, price)
        if len(peeks := [play for play in PEEKS if play in prices]) > 1:
            cause = f"A turn cannot have both {peeks[0]!r} and {peeks[1]!r} (HOU-5)."
            raise self.invalid(f".{peeks[1]}", cause)
        return prices

    def _price(self, play: str, price: Any) -> int | list[int]:
        by_round = isinstance(price, list | tuple)
        if by_round and not 1 <= len(price) <= MOST_ROUNDS:
            raise self.invalid(f".{play}", f"Must list prices for 1 to {MOST_ROUNDS} rounds.")
        for n, chips in enumerate(price if by_round else [price]):
            entry = f".{play}.{n}" if by_round else f".{play}"
            if not is_whole(chips, 0, MAX_CHIPS):
                raise self.invalid(entry, f"Must be a whole number from 0 to {MAX_CHIPS}.")
            if chips and play in ALWAYS_FREE:
                raise self.invalid(entry, f"Must be 0, since it is free to {play} (HOU-6).")
        return list(price) if by_round else int(price)

    def schema(self) -> dict[str, Any]:
        by_round = {"type": "array", "items": CHIPS_SCHEMA, "minItems": 1, "maxItems": MOST_ROUNDS}
        price = {
            "title": "Price",
            "description": "Chips, or chips for each round, of which the last holds from then on.",
            "anyOf": [CHIPS_SCHEMA, by_round],
        }
        return {
            "type": ["object", "null"],
            "properties": dict.fromkeys(self.plays, price),
            "additionalProperties": False,
        }

    def in_words(self) -> str:
        return "null, or prices for " + ", ".join(f"`{p}`" for p in self.plays if p != "stand")


def opening_option(default: list[str], *own_steps: str) -> OpeningSteps:
    steps = ("deal", *own_steps, "betting", "shift")
    return OpeningSteps("opening", "The steps before the first round.", default, steps)


def round_option(default: list[str], *own_steps: str) -> RoundSteps:
    steps = ("drawing", "betting", "shift", *own_steps)
    return RoundSteps("round", "The steps of each round.", default, steps)


def plays_option(*own_plays: str) -> PriceList:
    about = "The plays of a drawing turn, with their prices; null for the usual ones."
    return PriceList(
        "plays", about, None, ("stand", "draw", "trade", "discard", "junk", *own_plays)
    )


MAX_ROUNDS: Final = Number("max_rounds", "The most rounds before the showdown.", 3, 1, MOST_ROUNDS)
