"""The page's toy rule set, added by the one step that the page names."""

import random
import re
from pathlib import Path

import pytest

from sabacc.audit import audit_entries
from sabacc.bots import choose
from sabacc.calculators.settlements import PlayedHand, PlayedSeat, settlement
from sabacc.calculators.verdicts import verdict
from sabacc.model.chance import Stream
from sabacc.model.ranking import NoTerms
from sabacc.play.command import Stand
from sabacc.record.access import Viewer
from sabacc.record.codec import replay
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from tests.support.tables.random_play import play_hands, random_table
from tests.support.tables.table import SIGNER, dealt
from tests.support.tables.toy import HighCard

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    rules = HighCard()
    monkeypatch.setitem(RULESETS, rules.id, rules)
    return rules


def test_a_hand_is_played_kept_secret_and_told():
    table = dealt("high-card", stacks=(50, 50), cards=["toy:2", "toy:7", "toy:9"])
    assert [action["type"] for action in table.view(1).legal_actions] == ["stand", "redraw"]

    table.play({"type": "redraw"})
    assert [seat.cards for seat in table.view(0).seats] == [["toy:7"], [None]]
    assert table.refusal({"type": "redraw"}).rule == "TOY-1"

    assert table.play(Stand()).stacks == [45, 55]
    told = list(prose(table.seen_by(Viewer("spectator"))))
    assert told[-1].startswith("Seat 1 with a 9 beats Seat 0 with a 7 (TOY-2).")


@pytest.mark.parametrize("seed", range(3))
def test_a_game_replays_and_is_verified(seed):
    rng = random.Random(seed)
    table = play_hands(random_table("high-card", rng), rng, 6)

    assert table.state.finished_hands == 6
    assert replay(table.entries) == table.state
    assert audit_entries(table.entries, [SIGNER.public]).verdict == "verified"


def test_the_audit_holds_a_game_to_the_toys_rules(toy, monkeypatch):
    with monkeypatch.context() as crooked:
        crooked.setattr(toy.phases["redrawing"], "refusal", lambda *_: None)
        table = dealt("high-card", stacks=(50, 50)).play(Stand(), {"type": "redraw"})

    report = audit_entries(table.entries, [SIGNER.public])

    assert (report.verdict, report.checks.rules) == ("failed", "failed")
    assert "TOY-1" in report.findings[0].message


def test_it_has_verdicts_settlements_and_bots(toy):
    assert verdict(toy, {}, [[3], ["toy:8"]], NoTerms()).winners == [1]

    seats = PlayedSeat(10, 5, (3,)), PlayedSeat(10, 5, (8,))
    assert settlement(PlayedHand(seats, "high-card"), NoTerms()).stacks == (10, 20)

    table = dealt("high-card")
    assert choose(table.view(1), "easy", Stream(b"key", "bot")) in table.legal()


def test_the_files_that_the_page_points_to_exist():
    page = (ROOT / "docs/adding-a-rule-set.md").read_text()
    paths = re.findall(r"`([\w/]+/(?:\w+\.py)?)`", page)

    assert len(paths) > 5
    assert [
        p
        for p in paths
        if not any((at / p).exists() for at in (ROOT, ROOT / "domain/sabacc/rulesets"))
    ] == []
