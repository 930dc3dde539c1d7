"""What a rule sheet says of a hand's steps, and of the prices of plays."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Final

from sabacc.events.narrator import listed
from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section, sentences
from sabacc.play.all_in import must_pay_in_full
from sabacc.rulesets.house.rounds.plays import Prices
from sabacc.rulesets.house.rounds.schedule import steps_of
from sabacc.rulesets.house.stakes_sheet import SEATING, chips, fold_fee

RESHUFFLE: Final = "When the draw pile runs out, the discards are shuffled to make a new one."
_STEPS: Final = {
    "deal": "deal two cards face down to each player",
    "deal_up": "deal one card face up to each player",
    "announce": "each player announces their true total",
    "betting": "bet",
    "drawing": "each player takes a turn",
    "shift": "roll for a shift",
    "calling": "each player calls the hand or passes",
    "finish_drawing": "the remaining players take their turns",
    "last_trade": "from the caller's left, each other player may trade one card",
}
_PLAYS: Final = {
    "draw": ("Draw", "Add the top card of the draw pile to your hand."),
    "trade": ("Trade", "Discard a card, and then take the top card of the draw pile."),
    "take": ("Take", "Add the top discard to your hand."),
    "swap": ("Swap", "Take the top discard, and discard another card in its place."),
    "draw_or_return": ("Peek", "Draw a card and look. Keep it, or discard that same card."),
    "draw_may_discard": ("Peek", "Draw a card and look. You may then discard any one card."),
    "draw_must_discard": ("Peek", "Draw a card and look. You must then discard any one card."),
    "discard": ("Discard", "Give up a card and take none. You must keep at least two."),
    "junk": ("Junk", "Throw in your cards and leave the hand."),
}


def in_order(steps: list[str], words: Mapping[str, str] = _STEPS) -> str:
    """Such as "bet; then roll for a shift"."""
    return "; then ".join(words[step] for step in steps)


def course_of_a_hand(options: Options, *, called: bool = False, deal: str = "") -> SheetSection:
    """`called` says whether a call can cut the hand short, and `deal` is added to that step."""
    words = {**_STEPS, "deal": _STEPS["deal"] + deal}
    each_round = [step for step in steps_of(options, "round") if called or step != "calling"]
    rounds = options["max_rounds"]
    name = "One round" if rounds == 1 else f"{'Up to ' * called}{rounds} rounds"
    opening, round = in_order(steps_of(options, "opening"), words), in_order(each_round)
    when = "after a call, or else after the last round" if called else "after the last round"
    steps = (
        SheetItem("Opening", f"{opening.capitalize()}."),
        SheetItem(name, f"{round.capitalize()}." if rounds == 1 else f"Every round, {round}."),
        SheetItem("Showdown", f"Hands are compared {when}."),
    )
    return section("play", "How a hand goes", SEATING, items=steps, ordered=True)


def prices_in_play(options: Options, prices: Prices) -> dict[str, list[int]]:
    """Each play's prices by round, as far as a hand lasts."""
    return {
        play: [price] if isinstance(price, int) else price[: options["max_rounds"]]
        for play, price in prices.items()
    }


def any_price(options: Options, prices: Prices) -> bool:
    return any(map(any, prices_in_play(options, prices).values()))


def paying(options: Options, prices: Prices) -> str:
    if not any_price(options, prices):
        return ""
    if must_pay_in_full(options):
        return "A play's price goes into the hand pot. If you cannot pay, you cannot make it."
    return "A play's price goes into the hand pot. If you are short, pay what you have."


def play_items(options: Options, prices: Prices) -> Iterator[SheetItem]:
    by_round, priced = prices_in_play(options, prices), any_price(options, prices)
    yield SheetItem("Stand", sentences("Keep your cards as they are.", "It is free." * priced))
    for play, (name, text) in _PLAYS.items():
        if play == "junk" and play in prices:
            yield SheetItem(name, sentences(text, fold_fee(options)))
        elif play in prices:
            yield SheetItem(name, sentences(text, _price(by_round[play]) * priced))


def _price(by_round: list[int]) -> str:
    runs = [(price, len(list(same))) for price, same in groupby(by_round)]
    if len(runs) == 1:
        return f"It costs {chips(by_round[0])}." if by_round[0] else "It is free."
    parts, first = [], 1
    for price, count in runs[:-1]:
        rounds = f"round {first}" if count == 1 else f"rounds {first} to {first + count - 1}"
        parts.append(f"{chips(price)} in {rounds}")
        first += count
    return f"It costs {listed([*parts, f'{chips(runs[-1][0])} from round {first} on'])}."
