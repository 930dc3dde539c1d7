"""Weighing one decision: what each play would bring, and whether another was clearly better."""

from math import hypot
from typing import Annotated, Final

import msgspec

from sabacc.engine import legal_plays
from sabacc.model.chance import Stream
from sabacc.model.state import State
from sabacc.model.types import ActionJson, Value, about
from sabacc.play.betting import Bet, Raise
from sabacc.play.command import Play
from sabacc.study.estimates import Trials, mean_and_error, try_plays
from sabacc.study.knowledge import Knowledge
from sabacc.study.playout import Stayer, after, is_free, ready_to_play_out

# A mistake's cost is at least this many standard errors, and this share of the hand pot.
CLEAR: Final = 3.0
SHARE_OF_POT: Final = 0.1

WinChance = Annotated[
    float,
    about("Of taking the main pot, alone or shared, if everyone still in stays to the showdown."),
]


class Choice(Value, frozen=True):
    """One play that the seat had. Both figures are estimates."""

    play: ActionJson
    win_chance: WinChance
    gain: Annotated[
        float, about("How far the seat's stack is expected to rise from here to the hand's end.")
    ]
    margin: Annotated[float, about("Half the width of the 95% interval of `gain`.")]


class Mistake(Value, frozen=True):
    """The play `better` gains so many `chips` more, which is more than chance could explain.

    It is never a bet, a raise or a shift token, whose worth the estimates cannot judge.
    """

    better: ActionJson
    chips: float


class Weighed(Value, frozen=True):
    win_chance: float
    choices: list[Choice]
    mistake: Mistake | None = None
    better: Play | None = None


def weigh(knowledge: Knowledge, played: Play | None, suggested: Play, work: int) -> Weighed:
    """A bet or raise is weighed at its smallest, and at the sizes played and suggested."""
    stream = Stream(b"weighing", "")
    state = ready_to_play_out(knowledge.sample(stream))
    legal = legal_plays(state, knowledge.seat)
    usual = _as_listed(Stayer("hard", stream).play(state), legal)
    played = played and _as_listed(played, legal)
    needed = [usual, _as_listed(suggested, legal), *([played] if played else [])]
    plays = list(dict.fromkeys([*legal, *needed]))
    trials = dict(zip(plays, try_plays(knowledge, plays, needed, work), strict=True))
    choices = [_choice(*each, trials[usual], state.live_hand.pot) for each in trials.items()]
    choices.sort(key=lambda choice: (-choice.gain, -choice.win_chance))
    chance = round(trials[usual].win_chance, 3)
    if played is None or not (leads := _clear_leads(state, played, trials)):
        return Weighed(chance, choices)
    # A free play, such as `protect`, is named only if no play that ends the turn will do.
    better = max(leads, key=lambda play: (not is_free(state, after(state, play)), leads[play]))
    mistake = Mistake(as_json(better), round(leads[better], 1))
    return Weighed(chance, choices, mistake, better)


def _clear_leads(state: State, played: Play, trials: dict[Play, Trials]) -> dict[Play, float]:
    """Each play that clearly gains more than the one that was made, and by how much."""
    then = after(state, played)
    still_open = legal_plays(then, state.turn or 0) if is_free(state, then) else []
    leads = {}
    for play, tried in trials.items():
        # No estimate here knows how rivals would answer a bet, or what a token is worth later.
        unsure = isinstance(play, Bet | Raise) or after(state, play).kept != state.kept
        if unsure or play in still_open:
            continue
        lead, error = tried.lead_over(trials[played], state.live_hand.pot)
        if lead > CLEAR * error and lead >= SHARE_OF_POT * max(state.live_hand.pot, 3):
            leads[play] = lead
    return leads


def _choice(play: Play, trials: Trials, usual: Trials, pot: int) -> Choice:
    """A play that dropped out early is measured from the usual one, lest its deals flatter it."""
    folded = not trials.fair_share
    chance, (gain, error) = trials.win_chance, mean_and_error(trials.gains, 0 if folded else pot)
    if len(trials.gains) < len(usual.gains) and not folded:
        lead, lead_error = trials.lead_over(usual, pot)
        chance, gain = trials.chance_beside(usual), usual.gain + lead
        error = hypot(lead_error, mean_and_error(usual.gains, pot)[1])
    return Choice(as_json(play), round(chance, 3), round(gain, 1), round(2 * error, 1))


def _as_listed(play: Play, legal: list[Play]) -> Play:
    """The legal play that differs from this one at most in the order of its cards."""

    def unordered(play: Play) -> list[object]:
        fields = msgspec.structs.astuple(play)
        return [type(play), *(sorted(f) if isinstance(f, tuple) else f for f in fields)]

    return next((each for each in legal if unordered(each) == unordered(play)), play)


def as_json(play: Play) -> ActionJson:
    written: ActionJson = msgspec.json.decode(msgspec.json.encode(play))
    return written
