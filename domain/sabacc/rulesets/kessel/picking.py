"""How players come by their shift tokens, before the first deal (KES-2)."""

from collections.abc import Iterable

from sabacc.events.base import Secret
from sabacc.model.cards import Cards, known
from sabacc.model.chance import stream
from sabacc.model.options import Options
from sabacc.model.refusal import Refusal, illegal
from sabacc.model.state import State
from sabacc.model.types import HIDDEN
from sabacc.play.command import Play
from sabacc.play.context import DecisionContext
from sabacc.play.phase import Phase
from sabacc.rulesets.kessel.plays import PickToken
from sabacc.rulesets.kessel.token_events import ShiftTokensTaken, SomeTokens
from sabacc.rulesets.kessel.tokens import TOKENS, Token, held_tokens, played_tokens


class PickingTokens(Phase):
    """A seat picks all of its shift tokens in one turn."""

    name = "picking_tokens"

    def candidates(self, state: State, seat: int) -> Iterable[Play]:
        return () if HIDDEN in held_tokens(state, seat) else map(PickToken, TOKENS)

    def refusal(self, state: State, seat: int, play: Play) -> Refusal | None:
        if not isinstance(play, PickToken):
            return illegal("KES-2", "Pick your shift tokens first")
        if play.token in known(held_tokens(state, seat)):
            return illegal("KES-2", f"You already hold {play.token}: pick another token")
        return None

    def perform(self, context: DecisionContext, seat: int, play: Play) -> bool:
        assert isinstance(play, PickToken)
        _give(context, seat, (play.token,), dealt=False)
        return not _owed(context.state, seat)

    def fallback(self, context: DecisionContext, seat: int) -> Play:
        return PickToken(_at_random(context.state, seat)[0])


def hand_out_tokens(context: DecisionContext, dealt_in: Iterable[int]) -> int | None:
    """Deals any missing tokens if they come at random. Else returns the seat that must pick."""
    state = context.state
    waiting = [seat for seat in dealt_in if _owed(state, seat)]
    if _options(state)["token_choice"] == "random":
        deal_tokens(context, waiting)
        return None
    if state.table.awaits_invited:  # bots put their picks off (HOU-30)
        waiting = [seat for seat in waiting if not state.table.seats[seat].bot]
    # Someone who joins in a lower seat does not take the turn from a player who is picking.
    if state.phase == PickingTokens.name and state.turn in waiting:
        return state.turn
    return waiting[0] if waiting else None


def deal_tokens(context: DecisionContext, seats: Iterable[int]) -> None:
    """Gives each of these seats, at random, any tokens that it is still owed."""
    state = context.state
    for seat in seats:
        if owed := _owed(state, seat):
            _give(context, seat, tuple(_at_random(state, seat)[:owed]), dealt=True)


def _options(state: State) -> Options:
    """Tokens come before the first deal, so they go by the options that it will have."""
    return state.table.changed_options or state.options


def _owed(state: State, seat: int) -> int:
    taken = state.table.seats[seat].kept + len(played_tokens(state, seat))
    return int(_options(state)["tokens_per_player"]) - taken


def _at_random(state: State, seat: int) -> list[Token]:
    """The tokens that the seat does not hold, in a random order.

    The order comes from the game's seed, since a hand's seed is revealed while tokens are still
    secret.
    """
    label = f"tokens/{state.table.seats[seat].player}"
    order = stream(state.game_seed or HIDDEN, label).shuffled(TOKENS)
    held = known(held_tokens(state, seat))
    return sorted((token for token in TOKENS if token not in held), key=order.index)


def _give(context: DecisionContext, seat: int, tokens: Cards, *, dealt: bool) -> None:
    secret = Secret(context.state.table.seats[seat].player, None, SomeTokens(tokens))
    context.emit(ShiftTokensTaken(seat, len(tokens), (secret,), dealt))
