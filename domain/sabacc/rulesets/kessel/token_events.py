"""Getting and spending shift tokens."""

from sabacc.events.base import Event, Secret
from sabacc.events.narrator import Narrator
from sabacc.model.cards import Cards, without
from sabacc.model.state import State
from sabacc.model.types import HIDDEN, Value, replace
from sabacc.rulesets.kessel.progress import next_to_act, progress, with_progress
from sabacc.rulesets.kessel.tokens import BINDING, RULE_OF, held_tokens, token_names, with_played


class SomeTokens(Value, frozen=True):
    tokens: Cards


class ShiftTokensTaken(Event, frozen=True, tag="shift_tokens_taken"):
    """A seat picks a shift token, or is `dealt` its set. Their secret serves the whole game."""

    seat: int
    count: int
    secrets: tuple[Secret[SomeTokens], ...]
    dealt: bool = False

    def _tokens(self) -> Cards:
        taken = self.secrets[0].value
        return taken.tokens if taken else (HIDDEN,) * self.count

    def apply(self, state: State) -> State:
        return state.with_kept(self.seat, held_tokens(state, self.seat) + self._tokens())

    def tell(self, narrator: Narrator) -> str:
        verb = "is dealt" if self.dealt else "picks"
        return f"{narrator.name(self.seat)} {verb} {token_names(self._tokens())}."


class ShiftTokensReturned(Event, frozen=True, tag="shift_tokens_returned"):
    """Before the first deal, a change of options makes a seat give its shift tokens back."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_kept(self.seat, ())

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} hands back all shift tokens (HOU-27)."


class ShiftTokenPlayed(Event, frozen=True, tag="shift_token_played"):
    """A seat spends a shift token. Any cards, chips or dice that it moves have their own events."""

    seat: int
    token: str
    target: int | None = None

    def apply(self, state: State) -> State:
        seat, token, own = self.seat, self.token, progress(state)
        state = state.with_kept(seat, without(held_tokens(state, seat), token))
        state = with_played(state, seat, token).with_move(token)
        if token == "immunity":
            return with_progress(state, immune=(*own.immune, seat))
        if token == "embargo":
            return with_progress(state, embargoes=(*own.embargoes, next_to_act(state, seat)))
        if token in BINDING and token not in own.in_force.tokens:
            tokens = (*own.in_force.tokens, token)
            return with_progress(state, in_force=replace(own.in_force, tokens=tokens))
        return state

    def spends(self) -> tuple[int, str]:
        return self.seat, self.token

    def tell(self, narrator: Narrator) -> str:
        target = "" if self.target is None else f" on {narrator.name(self.target)}"
        rule = RULE_OF[self.token]
        return f"{narrator.name(self.seat)} plays {token_names((self.token,))}{target} ({rule})."


class PrimeNamed(Event, frozen=True, tag="prime_named"):
    """For Prime Sabacc, a seat picks a die: a pair of this value beats all but Pure Sabacc."""

    seat: int
    value: int

    def apply(self, state: State) -> State:
        own = progress(state)
        in_force = replace(own.in_force, prime=self.value)
        return with_progress(state, in_force=in_force, dice_picked=own.dice_picked + 1)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} makes a pair of {self.value}s the Prime Sabacc."
