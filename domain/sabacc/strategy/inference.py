"""What a rule set supplies so that a seat's unseen cards can be drawn afresh."""

from collections.abc import Hashable, Sequence

from sabacc.events.base import Event
from sabacc.model.cards import Cards, Deck
from sabacc.model.state import State
from sabacc.model.view import View


class Inference:
    """The defaults suit one deck, and events that tell of a card only by showing it."""

    grade_length = 2  # how many of the first items of a rank's key say roughly how good a hand is
    # A chance leans towards a fair share, which counts as one deal when the showdown is this many
    # plays off, and as four at twice that. It is higher where a hand tends to keep its worth.
    plays_for_one_deal = 4

    def stock(self, deck: Deck, place: str | int) -> Cards:
        """The cards that can lie in the pile of this name, or at this index of a hand."""
        return deck.codes

    def possible_kept(self, state: State, seat: int) -> Cards:
        """What the seat's secrets in `State.kept` could be, each at most once."""
        return ()

    def exchanged(self, event: Event) -> tuple[int, int] | None:
        """The two seats, if the event makes them exchange their hands."""
        return None

    def announced(self, state: State, event: Event) -> dict[int, Sequence[Cards]]:
        """For each seat whose hand the event describes, every hand that fits."""
        return {}

    def announced_in(self, state: State) -> dict[int, Sequence[Cards]]:
        """The same, for what a view's state tells with no history behind it."""
        return {}

    def signs(self, state: State, seat: int) -> Hashable:
        """Whatever in a view hints at how good the seat's hand is, beside its number of cards."""
        return None

    def resumed(self, state: State, view: View) -> State:
        """A state that was made from a view, with the view's `details` put back."""
        return state
