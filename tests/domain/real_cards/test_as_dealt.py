"""Random dealt games, copied hand by hand into a game with real cards."""

import random
from collections import Counter

import msgspec
import pytest

from sabacc.commands.create import CreateGame
from sabacc.events.base import evolve
from sabacc.events.bets import BetReturned, ChargedForFolding, HandAntePaid, SabaccAntePaid
from sabacc.events.game import HandEnded, HandStarted
from sabacc.model.state import BLANK
from sabacc.play.command import HOST
from sabacc.record.codec import replay
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS, rules_of
from sabacc.rulesets.kessel.chip_events import ChipEmbezzled
from sabacc.table_text import table_text
from sabacc.views import view
from tests.support.records.exports import SPECTATOR, audited, exported, viewers_of
from tests.support.tables.played_hands import noted_tie_breaks, played_hand
from tests.support.tables.random_play import play_hands, random_table
from tests.support.tables.reports import report
from tests.support.tables.table import GAME, Table


def report_of(dealt, real, taken):
    """The dealt game's last hand, as someone who had watched it would report it."""
    start = max(n for n, event in enumerate(dealt.events) if isinstance(event, HandStarted))
    events, by_rule, embezzled, antes = dealt.events[start:], Counter(), Counter(), Counter()
    state = BLANK
    for event in events:
        if isinstance(event, HandEnded) or getattr(event, "rule", None) == "POT-1":
            break
        state = evolve(state, event)
        if isinstance(event, SabaccAntePaid | ChargedForFolding):
            by_rule[event.seat] += event.chips
        elif isinstance(event, HandAntePaid):
            antes[event.seat] = event.chips
        elif isinstance(event, ChipEmbezzled):
            embezzled.update({event.seat: event.chips, event.victim: -event.chips})
    numbers, more = sorted(state.live_hand.seats), {}
    if dealt.result.outcome == "showdown":
        played, terms = played_hand(events, taken["card"], taken["die"])
        shown = [msgspec.to_builtins(seat) for seat in played.seats]
        more = msgspec.to_builtins(terms)
        more["caller"] = None if played.caller is None else numbers[played.caller]
    else:
        in_hand = state.live_hand.seats
        shown = [
            {"stack": state.stack(n), "stake": in_hand[n].stake, "folded": in_hand[n].folded}
            for n in numbers
        ]
        more = {"target": 0, "suit": "Circle"} if rules_of(state).id == "coruscant-shift" else {}
    seats = []
    for n, seat in zip(numbers, shown, strict=True):
        seat.pop("skipped_ante", None)
        stake, paid = seat.get("stake", 0), events[0].table.seats[n].stack - seat.pop("stack")
        spent = paid - by_rule[n] - stake + embezzled[n]
        if any(isinstance(e, BetReturned) and e.seat == n for e in events):
            stake = max(stake, antes[n])
        seats.append(seat | {"seat": n, "stake": stake, "spent": spent, "embezzled": embezzled[n]})
    return report(real, *seats, **more)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_reported_hand_pays_what_it_pays_when_dealt(ruleset, monkeypatch, sized):
    rng, showdowns, taken = random.Random(ruleset), 0, noted_tie_breaks(monkeypatch)
    while showdowns < sized(12, 300):
        dealt = random_table(ruleset, rng)
        create = msgspec.to_builtins(CreateGame.that_made(dealt.state))
        real = Table(
            ruleset=ruleset, seats=create["seats"], options=create["options"], cards="real"
        )
        for number in range(1, 5):
            for noted in taken.values():
                noted.clear()
            if play_hands(dealt, rng, 1).state.finished_hands < number:
                break
            real.send(HOST, report_of(dealt, real, taken))
            paid = ("dealt_in", "winners", "rule", "net", "stacks", "sabacc_pot")
            assert [getattr(real.result, n) for n in paid] == [
                getattr(dealt.result, n) for n in paid
            ]
            assert real.view().real_cards.end_due == (dealt.view().status == "ended")
            showdowns += dealt.result.outcome == "showdown"
        check_record(real)


def check_record(real):
    """Every step can be viewed and told, all readers get the same, and none gets the next seed."""
    assert replay(real.entries).table == real.state.table
    assert list(prose(real.entries))
    state = BLANK
    for event in real.events:
        state = evolve(state, event)
        assert table_text(view(GAME, state, None, at_rest=False))
    public = real.seen_by(SPECTATOR)
    assert all(real.seen_by(viewer) == public for viewer in viewers_of(real))
    assert real.state.next_seed not in str(public)
    found = audited(exported(real, SPECTATOR))
    assert (found.findings, [reason.check for reason in found.reasons]) == ((), ["shuffle"])
