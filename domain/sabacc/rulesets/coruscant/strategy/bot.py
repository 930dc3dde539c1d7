"""How the bots play Coruscant Shift."""

from sabacc.model.cards import Cards
from sabacc.play.command import Play
from sabacc.rulesets.coruscant.phases import HAND_SIZE, Improve, Select, choices
from sabacc.rulesets.coruscant.ranking import Target, rank_selection, suit_cards
from sabacc.rulesets.coruscant.strategy.odds import Outlook
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.strategy.draws import pool_without
from sabacc.strategy.bot_betting import wager
from sabacc.strategy.bot_turn import BotTurn

# About how often a selection beats a good player's: on the target, by its cards of the target
# suit, or else by how far it misses.
_HITS = (0.3, 0.5, 0.77, 0.95, 0.99, 1.0)
_MISSES = (0.16, 0.08, 0.035, 0.02, 0.01)

# About how many cards of the target suit a hit gains from each new card.
_SUITED_IF_NEEDED = 0.19
_SUITED_IF_SPARE = 0.08


def coruscant_play(turn: BotTurn) -> Play:
    player = _Player(turn)
    if turn.view.betting:
        return wager(turn, player.chance())
    if turn.plays(Improve):
        return Improve(player.best_addition())
    if turn.level == "easy":
        return min(turn.plays(Select), key=lambda play: player.miss(play.cards))
    outlook = player.outlook()
    return max(turn.plays(Select), key=lambda play: player.expected_strength(outlook, play.cards))


def _strength(name: str, miss: int, suited: float) -> float:
    if name == "pure_sabacc":
        return 1
    if miss:
        usual = _MISSES[miss - 1] if miss <= len(_MISSES) else _MISSES[-1] * len(_MISSES) / miss
        return usual * (0.7 + suited / 5)
    whole = min(int(suited), len(_HITS) - 2)
    return _HITS[whole] + (suited - whole) * (_HITS[whole + 1] - _HITS[whole])


class _Player:
    """`easy` looks only at the total that it has now. `hard` counts suits, and the shift."""

    def __init__(self, turn: BotTurn) -> None:
        self.turn = turn
        self.aim = Target(turn.view.details["target"], turn.view.details["suit"])
        self.pure_sabacc = turn.view.options["pure_sabacc"]

    def miss(self, selection: Cards) -> int:
        return abs(DECK.total(selection) - self.aim.target)

    def outlook(self) -> Outlook:
        pool = pool_without(self.turn.cards + self.turn.field)
        return Outlook(pool, self.aim.target, self.pure_sabacc)

    def best_addition(self) -> Cards:
        field, additions = self.turn.field, choices(self.turn.cards)
        if self.turn.level == "easy":
            return min(additions, key=lambda added: self.miss(field + added))
        return max(
            additions,
            key=lambda added: rank_selection(field + added, self.aim, self.pure_sabacc).key,
        )

    def expected_strength(self, outlook: Outlook, selection: Cards) -> float:
        """The selection's mean strength, once it is shifted and improved."""
        each = _SUITED_IF_NEEDED if self.miss(selection) else _SUITED_IF_SPARE
        suited = suit_cards(selection, self.aim.suit) + each * (HAND_SIZE - len(selection))
        tally = outlook.of(selection)
        strengths = (
            ways * _strength(name, abs((total or 0) - self.aim.target), suited)
            for (name, total), ways in tally.items()
        )
        return sum(strengths) / sum(tally.values())

    def chance(self) -> float:
        selection = self.turn.field
        if self.turn.view.round != 1:
            selection += self.best_addition()
        elif self.turn.level == "hard":
            return self.expected_strength(self.outlook(), selection)
        rank = rank_selection(selection, self.aim, self.pure_sabacc)
        return _strength(rank.name, rank.details["distance"], rank.details["suit_cards"])
