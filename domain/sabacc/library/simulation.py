"""Bots playing many hands, and a count of what happened.

The hands are played in batches. A batch depends only on the seed and its own number, and tallies
are exact, so it does not matter where or in what order the batches run.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import takewhile

from sabacc.bots import choose
from sabacc.commands.create import CreateGame
from sabacc.events.base import Event
from sabacc.events.cards import DiceRolled
from sabacc.events.game import HandEnded
from sabacc.events.payouts import SabaccPotWon
from sabacc.library.seeded_game import SeededGame
from sabacc.model.chance import Stream
from sabacc.model.refusal import Invalid
from sabacc.model.state import State
from sabacc.model.types import Value, replace
from sabacc.rulesets import rules_of
from sabacc.strategy.sample import Sample

BATCH_HANDS = 100


class Batch(Value, frozen=True):
    create: CreateGame  # every seat is a bot
    seed: str
    hands: int


class Tally:
    """What happened in some hands. Seats are numbered as they were given, wherever they sat."""

    def __init__(self, seats: int) -> None:
        self.hands = 0
        self.gains = [Sample() for _ in range(seats)]
        self.hands_won: Counter[int] = Counter()
        self.games_won: Counter[int] = Counter()
        self.hand_names: Counter[str] = Counter()
        self.showdowns = self.shifts = self.sabacc_pots = 0

    def merge(self, other: "Tally") -> None:
        self.hands += other.hands
        for ours, theirs in zip(self.gains, other.gains, strict=True):
            ours.merge(theirs)
        self.hands_won += other.hands_won
        self.games_won += other.games_won
        self.hand_names += other.hand_names
        self.showdowns += other.showdowns
        self.shifts += other.shifts
        self.sabacc_pots += other.sabacc_pots

    def count_hand(self, events: Sequence[Event], pot_before: int, players: Sequence[int]) -> None:
        """`players` says which of the given seats sat in each of the table's."""
        [result] = [event.result for event in events if isinstance(event, HandEnded)]
        # A game's end shares out the sabacc pot too, but after the hand.
        during = list(takewhile(lambda event: not isinstance(event, HandEnded), events))
        self.hands += 1
        # Until it is won, the sabacc pot belongs to all the seats equally.
        share = Fraction(result.sabacc_pot - pot_before, len(players))
        for seat, player in enumerate(players):
            self.gains[player].add(result.net[seat] + share)
        self.hands_won.update(players[seat] for seat in result.winners)
        self.hand_names.update(shown.name for shown in result.shown)
        self.showdowns += result.outcome == "showdown"
        self.shifts += sum(isinstance(event, DiceRolled) and bool(event.shift) for event in during)
        self.sabacc_pots += any(isinstance(event, SabaccPotWon) for event in during)


def batches(create: CreateGame, hands: int, seed: int) -> Iterator[Batch]:
    for first in range(0, hands, BATCH_HANDS):
        yield Batch(create, f"{seed}/{first}", min(BATCH_HANDS, hands - first))


def check_playable(create: CreateGame) -> State:
    """The state of a new table. Raises Refused or Invalid if it cannot deal to every seat."""
    state = SeededGame(create, 0).state
    if not _can_go_on(state):
        needed = rules_of(state).chips_needed(state.options)
        raise Invalid("stack", f"With these options, a seat needs at least {needed:,} chips.")
    return state


def play_batch(batch: Batch) -> Tally:
    """Plays at one table after another. Each has fresh stacks, and the last one's sabacc pot."""
    check_playable(batch.create)
    seats = batch.create.seats
    tally, sabacc_pot = Tally(len(seats)), None
    chance = Stream(sha256(batch.seed.encode()).digest(), "bots")
    while tally.hands < batch.hands:
        first = chance.below(len(seats))  # so that no bot is always the first to deal
        players = [*range(first, len(seats)), *range(first)]
        create = replace(batch.create, seats=tuple(seats[player] for player in players))
        game = SeededGame(create, f"{batch.seed}/{tally.hands}")
        if sabacc_pot is not None:
            game.state = game.state.with_table(sabacc_pot=sabacc_pot)
        while tally.hands < batch.hands and _can_go_on(game.state):
            pot_before = game.state.table.sabacc_pot
            tally.count_hand(_play_hand(game, chance), pot_before, players)
        tally.games_won.update(players[seat] for seat in game.state.table.winners)
        sabacc_pot = game.state.table.sabacc_pot
    return tally


def _play_hand(game: SeededGame, chance: Stream) -> list[Event]:
    events: list[Event] = []
    finished = game.state.finished_hands
    while game.state.finished_hands == finished:
        seat = game.state.turn
        assert seat is not None
        level = game.state.table.seats[seat].bot or "easy"
        events += game.submit(seat, choose(game.view(seat), level, chance)).events
    return events


def _can_go_on(state: State) -> bool:
    """A knock-out game, such as Kessel, goes on to its end. Any other needs all its seats."""
    rules, table = rules_of(state), state.table
    if state.turn is None:
        return False
    return bool(rules.closed_by(table)) or len(rules.dealt_in(table)) == len(table.seats)
