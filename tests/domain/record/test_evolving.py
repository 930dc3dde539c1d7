"""A toy rule set gains an option, an event and a fixed rule, in three later releases."""

import random
from contextlib import contextmanager
from types import ModuleType

import pytest

from sabacc.audit import Unreadable, audit_entries, read_export
from sabacc.audit.retelling import retell
from sabacc.commands.options import ChangeOptions
from sabacc.events import events_in
from sabacc.events.base import ChipsMoved
from sabacc.events.bets import SeatFolded
from sabacc.model.options import Choice, Flag, Follows, Number, always_recorded
from sabacc.model.refusal import Invalid
from sabacc.model.types import replace
from sabacc.play.command import HOST, Deal, Stand
from sabacc.record.codec import replay
from sabacc.rulesets import EVENTS, RULESETS, all_events
from tests.support.records.exports import TRUSTED, audited, exported
from tests.support.records.forgery import changed, mended
from tests.support.tables.random_play import play_hands
from tests.support.tables.table import Table
from tests.support.tables.toy import HighCard


class TipPaid(ChipsMoved, frozen=True, tag="tip_paid"):
    SOURCE = "stack"
    TARGET = "sabacc_pot"


class First(HighCard):
    version = 1
    options = always_recorded(*HighCard.options, Choice("felt", "", "green", ("green", "red")))


class WithAnOption(First):
    options = (
        *First.options,
        Flag("low_wins", "", False),
        Number("buy_in", "", Follows("twice the ante", lambda options: 2 * options["hand_ante"])),
    )

    def rank(self, cards, options):
        rank = super().rank(cards, options)
        return replace(rank, key=(-rank.total,)) if options["low_wins"] else rank


class WithAnEvent(WithAnOption):
    """At a table with metadata, which no older game here has, hand 2 opens with a tip."""

    events = {"tip_paid": TipPaid}  # noqa: RUF012

    def open_hand(self, context):
        super().open_hand(context)
        if context.state.table.settings.metadata and context.state.table.hand == 2:
            context.emit(TipPaid(0, 1))


class WithAFix(WithAnEvent):
    """The ante must now be even, and every showdown costs seat 1 a chip."""

    version = 2

    def check_options(self, options, version):
        if version >= 2 and options["hand_ante"] % 2:
            raise Invalid("options.hand_ante", "Must be even.")

    def showdown(self, context, tie_breaks):
        if context.state.rules_version >= 2:
            context.emit(TipPaid(1, 1))
        super().showdown(context, tie_breaks)


RELEASES = First, WithAnOption, WithAnEvent, WithAFix


@contextmanager
def release(kind):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(RULESETS, kind.id, kind())
        for tag, event in all_events().items():
            patch.setitem(EVENTS, tag, event)
        yield


def game(hands=3, **create):
    table = Table(ruleset=First.id, seats=[{}, {}], **create)
    return play_hands(table, random.Random(1), hands)


def resigned(table, index, path, value):
    table.entries[:] = mended(changed(table.entries, index, path, value), index)
    return table


def index_of(table, kind, hand):
    return next(n for n, e in enumerate(table.entries) if (e["type"], e["hand"]) == (kind, hand))


def assert_left_to_a_later_release(report, unknown):
    checks = report.checks
    assert (report.verdict, report.findings) == ("partly_verified", ())
    assert (checks.chain, checks.signatures) == ("passed", "passed")
    assert {checks.shuffle, checks.rules, checks.chips} == {"not_checked"}
    assert any(unknown in r.message and "use a later release" in r.message for r in report.reasons)


@pytest.mark.parametrize("later", RELEASES[1:])
def test_every_older_game_still_verifies(later):
    for older in RELEASES[: RELEASES.index(later)]:
        with release(older):
            export = exported(game())
        with release(later):
            assert audited(export).verdict == "verified"


@pytest.mark.parametrize("later", [WithAnOption, WithAnEvent])
def test_a_game_that_uses_nothing_new_is_written_as_before(later):
    with release(First):
        before = exported(game(options={"hand_ante": 7}))
    with release(later):
        table = game(options={"hand_ante": 7, "low_wins": False, "buy_in": 14})

        assert exported(table) == before
        assert replay(table.entries).options["buy_in"] == 14


def game_with_changes(by_level, by_host):
    table = game(1, levels=[{"from_hand": 3, "options": by_level}])
    return play_hands(table.send(HOST, ChangeOptions(by_host)), random.Random(1), 3)


def test_levels_and_changes_are_written_as_before_when_a_later_option_follows_them():
    changes = {"hand_ante": 9}, {"hand_ante": 7}
    with release(First):
        before = exported(game_with_changes(*changes))
    with release(WithAnOption):
        table = game_with_changes(*changes)

        assert exported(table) == before
        assert replay(table.entries).options["buy_in"] == 18
        assert audited(before).verdict == "verified"


@pytest.mark.parametrize(
    "changes", [({"low_wins": True}, {}), ({}, {"low_wins": True}), ({}, {"low_wins": False})]
)
def test_a_later_option_in_a_level_or_a_change_is_left_to_a_later_release(changes):
    with release(WithAnOption):
        export = exported(game_with_changes(*changes))
    with release(First):
        assert_left_to_a_later_release(audited(export), "low_wins")


def test_a_hand_in_play_goes_on_under_each_later_release():
    with release(First):
        table = game(1).play(Deal(), Stand())
    for later in RELEASES[1:]:
        with release(later):
            table.state = replay(table.entries)
            table.play(Stand(), Deal(), Stand())

            assert table.state.options["low_wins"] is False
            assert audited(exported(table, hand=table.state.finished_hands)).verdict == "verified"

    with release(WithAFix):
        table.play(Stand(), Deal(), Stand(), Stand())

        assert "tip_paid" not in [entry["type"] for entry in table.entries]  # older than the fix
        assert audited(exported(table)).verdict == "verified"
        assert game(1, options={"hand_ante": 6}).last(TipPaid) == TipPaid(1, 1)


def test_a_deal_cannot_change_the_version_of_its_game():
    with release(WithAFix):
        table = game(0, options={"hand_ante": 6}).play(Deal())
        resigned(table, index_of(table, "hand_started", 1), ("data", "rules_version"), 1)

        assert audited(exported(table)).verdict == "failed"


def test_creation_is_decided_again_under_its_own_version():
    with release(First):
        old = game(0, options={"hand_ante": 5})
    with release(WithAFix):
        new = game(0, options={"hand_ante": 6})

        assert audited(exported(old)).verdict == "verified"
        assert [t.entries[0]["data"].get("rules_version") for t in (old, new)] == [None, 2]
        assert audited(exported(resigned(old, 0, ("data", "rules_version"), 2))).verdict == "failed"


@pytest.mark.parametrize(
    ("later", "create", "unknown"),
    [
        (WithAnOption, {"options": {"low_wins": True}}, "options.low_wins"),
        (WithAnEvent, {"metadata": {"tips": "yes"}}, 'the event "tip_paid"'),
        (WithAFix, {"options": {"hand_ante": 6}}, "version 2"),
    ],
)
def test_older_rules_call_a_newer_record_partly_verified(later, create, unknown):
    with release(later):
        table = game(**create)
        export = exported(table)
        assert audited(export).verdict == "verified"
    for older in RELEASES[: RELEASES.index(later)]:
        with release(older):
            assert_left_to_a_later_release(audited(export), unknown)


@pytest.mark.parametrize(
    ("kind", "path", "value", "unknown"),
    [
        ("seat_stood", ("data", "mood"), "calm", 'the field "mood"'),
        ("seat_stood", ("command", "firmly"), True, 'the field "firmly"'),
        ("seat_stood", ("command", "type"), "sulk", 'the command "sulk"'),
        ("hand_started", ("data", "table", "jackpot"), 5, 'the field "jackpot"'),
        ("hand_started", ("data", "table", "status"), "late", 'the value "late"'),
        ("hand_started", ("data", "table", "settings", "options", "felt"), "blue", "options.felt"),
    ],
)
def test_a_new_field_command_or_choice_is_left_to_a_later_release(kind, path, value, unknown):
    with release(First):
        table = game(0).play(Deal(), Stand(), Stand(), Deal(), Stand(), Stand())
        resigned(table, index_of(table, kind, 2), path, value)

        assert_left_to_a_later_release(audited(exported(table)), unknown)


@pytest.fixture
def tipped():
    with release(WithAnEvent):
        return game(4, metadata={"tips": "yes"})


def test_a_newer_record_still_needs_its_chain_and_signatures(tipped):
    tipped.entries[index_of(tipped, "tip_paid", 2)]["data"]["chips"] = 2
    with release(First):
        assert audited(exported(tipped)).checks.chain == "failed"


@pytest.mark.parametrize(
    ("kind", "path", "value", "check"),
    [
        ("pile_shuffled", ("secrets", 0, "value", "cards"), ["toy:1"] * 20, "shuffle"),
        ("hand_ended", ("data", "result", "rule"), "TOY-1", "rules"),
        ("pot_won", ("data", "chips"), 500, "chips"),
    ],
)
def test_the_other_checks_resume_at_the_next_deal(tipped, kind, path, value, check):
    index = index_of(tipped, kind, 3)
    with release(First):
        report = audited(exported(resigned(tipped, index, path, value)))

    assert (index + 1, check) in [(finding.seq, finding.check) for finding in report.findings]


def test_in_the_servers_own_log_an_unknown_event_fails(tipped):
    with release(First):
        assert audit_entries(tipped.entries, TRUSTED).verdict == "failed"


def test_a_replay_asks_for_a_later_release_too(tipped):
    with release(First), pytest.raises(Unreadable, match="use a later release"):
        list(retell(read_export(exported(tipped))))


def test_a_repeated_event_tag_is_an_error():
    class Folded(ChipsMoved, frozen=True, tag="seat_folded"):
        pass

    class Clashing(First):
        events = {"seat_folded": Folded}  # noqa: RUF012

    with pytest.raises(TypeError, match="both tagged 'seat_folded'"), release(Clashing):
        pass

    module = ModuleType(SeatFolded.__module__)
    Folded.__module__, module.one, module.other = module.__name__, SeatFolded, Folded
    with pytest.raises(TypeError, match="both tagged 'seat_folded'"):
        events_in(module)
