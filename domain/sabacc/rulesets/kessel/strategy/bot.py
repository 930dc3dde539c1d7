"""The bots. `easy` looks at its own hand; `hard` weighs every draw and token in chips."""

from typing import Final

from sabacc.model.types import replace
from sabacc.play.command import Play, Stand
from sabacc.rulesets.kessel.deck import DISCARD_PILES, DRAW_PILES, IMPOSTER, face_of, slot_of
from sabacc.rulesets.kessel.effects import REFUNDS, TAXES
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PickToken, PlayToken
from sabacc.rulesets.kessel.progress import TURNS, InForce
from sabacc.rulesets.kessel.ranking import Pair
from sabacc.rulesets.kessel.showdown import ValuingImposter
from sabacc.rulesets.kessel.strategy.appraisal import Appraisal
from sabacc.rulesets.kessel.strategy.outlook import outlook
from sabacc.rulesets.kessel.tokens import BINDING
from sabacc.strategy.bot_turn import BotTurn

# The hard bot picks among these at random, so that rivals cannot predict its tokens.
STRONG_TOKENS: Final = (
    "direct-transaction",
    "exhaustion",
    "target-audit",
    "general-audit",
    "target-tariff",
    "cook-the-books",
)
WORTH_A_TOKEN: Final = 0.9  # the least gain, in chips, for which the hard bot spends a token


def kessel_play(turn: BotTurn) -> Play:
    if picks := turn.plays(PickToken):
        strong = [pick for pick in picks if pick.token in STRONG_TOKENS]
        return turn.any_of(strong if turn.level == "hard" else picks)
    details = turn.view.details
    in_force = InForce(
        tuple(t for t in BINDING if t in details["tokens_in_force"]), details["prime"]
    )
    valued = turn.seat.details["imposters"]
    pair = Pair(*(valued[slot] or face_of(turn.cards[slot]) for slot in range(2)))
    if dice := turn.plays(PickDie):
        return _pick_die(turn, dice, pair, in_force)
    if turn.plays(DiscardOne):
        return _discard(turn, pair, in_force)
    return (_hard_turn if turn.level == "hard" else _easy_turn)(turn, pair, in_force)


def _pick_die(turn: BotTurn, dice: list[PickDie], pair: Pair, in_force: InForce) -> Play:
    if turn.view.phase == ValuingImposter.name:
        merit, slot = outlook(in_force).merit, pair.index(IMPOSTER)
        return max(dice, key=lambda die: merit[pair.with_face(slot, die.value)])
    # For Prime Sabacc: a value that it holds, or else the low pair that would have won anyway.
    return max(dice, key=lambda die: pair.count(die.value))


def _discard(turn: BotTurn, pair: Pair, in_force: InForce) -> Play:
    drawn = turn.cards[2]
    slot = slot_of(drawn)
    changed = pair.with_face(slot, face_of(drawn))
    if turn.level == "hard":
        appraisal = Appraisal(turn, in_force)
        stake, draws = turn.seat.stake, appraisal.later_draws()
        kept = max((pair, changed), key=lambda held: appraisal.worth(held, stake, draws))
    else:
        kept = outlook(in_force).best((pair, changed))
    return DiscardOne(drawn if kept == pair else turn.cards[slot])


def _easy_turn(turn: BotTurn, pair: Pair, in_force: InForce) -> Play:
    ranks = outlook(in_force).ranks
    difference = ranks[pair].details["difference"] if pair in ranks else 1
    content = difference == 0 or (difference == 1 and turn.sometimes(50))
    drawing = not content and bool(turn.plays(DrawFromPile))
    for play in turn.plays(PlayToken):
        helps = drawing if play.token == "free-draw" else _chips_moved(turn, play) > 0
        if play.token == "direct-transaction":
            helps = difference > 2
        elif play.token in BINDING:
            before, after = outlook(in_force), outlook(_with_token(in_force, play.token))
            helps = content and after.merit[pair] >= before.merit[pair]
        elif play.token in ("embargo", "exhaustion", "immunity"):
            helps = content
        if helps and turn.sometimes(20):
            return play
    if not drawing:
        return Stand()
    for slot, pile in enumerate(DISCARD_PILES):
        if face_of((turn.view.piles[pile].cards or ())[0]) == pair[1 - slot] != IMPOSTER:
            return DrawFromPile(pile)
    return DrawFromPile(turn.any_of(DRAW_PILES))


def _hard_turn(turn: BotTurn, pair: Pair, in_force: InForce) -> Play:
    appraisal = Appraisal(turn, in_force)
    cost = 0 if turn.seat.details["token_this_turn"] == "free-draw" else 1
    pile = appraisal.best_pile(pair, cost) if turn.plays(DrawFromPile) else None
    last_turn = turn.view.round == TURNS or (
        pile is None and all(rival.details["standing"] for rival in turn.rivals)
    )
    gains = {
        play: _token_gain(appraisal, play, pair, in_force, last_turn)
        for play in turn.plays(PlayToken)
    }
    if gains and max(gains.values()) >= WORTH_A_TOKEN:
        return max(gains, key=gains.__getitem__)
    return DrawFromPile(pile) if pile else Stand()


def _token_gain(
    appraisal: Appraisal, play: PlayToken, pair: Pair, in_force: InForce, last_turn: bool
) -> float:
    """Roughly what playing the token gains, in chips.

    `last_turn` is True if the seat may have no later turn in this round.
    """
    turn, token, win = appraisal.turn, play.token, appraisal.win[pair]
    seat = turn.seat
    if token in TAXES:
        return _chips_moved(turn, play)
    if token in REFUNDS:
        return _chips_moved(turn, play) * (1 - win) if last_turn or not seat.stack else 0
    if token == "embezzlement":
        return _chips_moved(turn, play) * (1 + win) / 2 if last_turn else 0
    if token == "free-draw":
        return float(not seat.details["embargoed"] and appraisal.best_pile(pair, 0) is not None)
    if token == "immunity":
        return float(win > 0.6 and any(rival.details["tokens"] for rival in turn.rivals))
    if token == "embargo":
        return float(win > 0.4 and all(r.stack and not r.details["standing"] for r in turn.rivals))
    if play.target is not None:
        # Whoever stands by choice is happy with their hand.
        target = turn.view.seats[play.target]
        happy = target.details["standing"] and target.stack > 0
        if token == "direct-transaction":
            return 6 * ((0.6 if happy else 0.35) - win) if happy or last_turn else 0
        return 3 * min(win + 0.2, 1 - win) if happy and last_turn else 0
    if not last_turn:
        return 0
    if token == "prime-sabacc":
        return 3 * (1 - win) if pair.sand == pair.blood != IMPOSTER else 0
    changed = Appraisal(turn, _with_token(in_force, token))
    return changed.worth(pair, seat.stake, 0) - appraisal.worth(pair, seat.stake, 0)


def _chips_moved(turn: BotTurn, play: PlayToken) -> int:
    """What a refund gives back, or a tax or embezzlement takes from the rivals."""
    if play.token in REFUNDS:
        return min(REFUNDS[play.token], turn.seat.stake)
    rivals = [r for r in turn.rivals if not r.details["immune"] and play.target in (None, r.seat)]
    if play.token == "embezzlement":
        return sum(rival.stake > 0 for rival in rivals)
    if play.token.endswith("audit"):
        rivals = [rival for rival in rivals if rival.details["standing"]]
    return sum(min(TAXES.get(play.token, 0), rival.stack) for rival in rivals)


def _with_token(in_force: InForce, token: str) -> InForce:
    return replace(in_force, tokens=tuple(t for t in BINDING if t in (*in_force.tokens, token)))
