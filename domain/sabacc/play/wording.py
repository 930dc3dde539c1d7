"""How a rule set puts its rules and hands into words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sabacc.events.narrator import Narrator
from sabacc.model.cards import Deck
from sabacc.model.ranking import Rank
from sabacc.model.state import State
from sabacc.model.table import ShownHand


@dataclass(frozen=True)
class Wording:
    deck: Deck
    rule_text: Mapping[str, str]  # the rule set's own numbered rules, by id
    describe: Callable[[str, int], str]  # a hand's name and total, in words to follow "wins with"
    # The same, where the words need the hand's `details`.
    describe_in_detail: Callable[[Rank | ShownHand], str] | None = None
    narrator_class: type[Narrator] = Narrator

    def describe_rank(self, rank: Rank | ShownHand) -> str:
        if self.describe_in_detail:
            return self.describe_in_detail(rank)
        return self.describe(rank.name, rank.total)

    def narrator(self, state: State) -> Narrator:
        return self.narrator_class(state, self.deck, self.describe, self.describe_rank)
