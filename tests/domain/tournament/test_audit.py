"""A tournament's export: honest, forged by an operator with the real key, and saved by any tool."""

import json
from functools import cache

import pytest

from sabacc.audit import Unreadable, read_export
from sabacc.commands.create import NewSeat
from sabacc.commands.seats import Leave, RemovePlayer
from sabacc.model.table import Ends
from sabacc.model.types import replace
from sabacc.play.command import CLOCK, HOST, OPERATOR
from sabacc.record.entries import Signer, closed, receipt_for
from sabacc.tournament import events
from sabacc.tournament.engine import Decision, decide
from sabacc.tournament.steps import creation
from tests.support.records.exports import SPECTATOR
from tests.support.records.exports import audited as audited_game
from tests.support.records.forgery import changed, mended
from tests.support.tables.reports import count
from tests.support.tournament import LocalTournament, TournamentTable, audited

ROUNDS = [{"ends": {"hands": 2}, "advance": {"per_table": 1}}, {"ends": {"hands": 1}}]


def new_tournament():
    return LocalTournament(6, table_size=3, rounds=ROUNDS, points=[10, 6, 3])


@cache
def honest():
    return new_tournament().play_out()


def forge(tournament, command, change, by=HOST):
    """Appends the command's events as `change` rewrites each, and gives the first changed seq."""
    envelope = tournament.envelope(command, by)
    true = decide(tournament.state, envelope)
    forged = [change(event) for event in true.events]
    index = next(n for n, event in enumerate(forged) if event != true.events[n])
    seq = tournament.state.seq + 1 + index
    tournament.append(envelope, Decision(forged, true.state))
    return seq


def only(kind, change):
    return lambda event: change(event) if isinstance(event, kind) else event


def forge_last_close(tournament, change):
    *others, last = tournament.play_tables().steps()
    for step in others:
        tournament.take(step)
    return forge(tournament, last.command, change, CLOCK)


def failure(tournament):
    report = audited(tournament.export())
    assert (report.verdict, report.account, report.standings) == ("failed", (), ())
    return report.findings[0].seq, report.findings[0].check, report.findings[0].message


def seq_of(tournament, kind, index=0):
    return [entry["seq"] for entry in tournament.entries if entry["type"] == kind][index]


def test_an_honest_tournament_verifies_and_its_report_accounts_for_every_chip():
    tournament = honest()
    report, winner = audited(tournament.export()), tournament.view.standings[0]
    kept = sum(tournament.state.tables[0].stacks)

    assert (report.verdict, report.counts.tables, report.counts.hands) == ("verified", 3, 5)
    assert report.account[0] == "6 entries of 1,000 each brought 6,000 chips."
    assert report.account[1].startswith(
        "Round 1: 6 sat down with 6,000 chips, at 2 tables drawn from the committed seed."
        f" 2 stayed in with {kept:,}"
    )
    assert report.account[3].startswith(f"All 6,000 chips are accounted for: {kept:,} are with")
    assert report.account[4].startswith(f"{winner.name} (1st, 10 points): round 1, table ")
    assert report.account[4].endswith(f" to {winner.stack:,}.")


def test_the_report_names_those_whom_the_host_withdrew_or_removed_from_a_table():
    tournament = LocalTournament(7, cards="real", table_size=7).start([7, 6, 5, 4, 3, 2, 1])
    [table] = tournament.tables
    table.send(HOST, count(table, 1000, 1000, 1000, 1000, 1000, 2000, 0))
    table.send(HOST, RemovePlayer(6))  # entrant 1 has already been knocked out
    table.send(HOST, RemovePlayer(player="p6"))
    tournament.send({"type": "withdraw", "entrant": 3}).catch_up()
    tournament.send("withdraw", 4).catch_up()
    table.send(2, Leave())

    report = audited(tournament.send("end").catch_up().export())

    assert report.account[-1] == "The host withdrew Player 3 and Player 2."


def test_any_tables_line_is_an_export_by_itself():
    assert audited_game(honest().export().splitlines()[2]).verdict == "verified"


def test_with_no_trusted_key_it_is_partly_verified_and_with_another_it_fails():
    assert audited(honest().export(), trusted=[]).verdict == "partly_verified"
    assert audited(honest().export(), trusted=[Signer(bytes(32)).public]).verdict == "failed"


def test_a_spectator_in_mid_round_gets_no_seed_to_come_and_checks_the_rest():
    tournament = new_tournament().send("reseed", OPERATOR)
    assert tournament.state.next_seed.encode() not in tournament.export()
    tournament.start().move(tournament.tables[0])
    report = audited(export := tournament.export(SPECTATOR))

    assert tournament.state.next_seed.encode() not in export
    assert (report.verdict, report.checks.chips) == ("partly_verified", "passed")
    assert report.counts.replaced_seeds == 1
    assert report.account[1].endswith("It is still being played.")


def test_a_stack_changed_in_the_draw_fails_there():
    tournament = new_tournament().start().play_round()
    richer = only(events.TableDrawn, lambda e: replace(e, stacks=(6000, *e.stacks[1:])))
    seq = forge(tournament, "start_round", richer)

    assert failure(tournament.play_out())[:2] == (seq, "chips")


@pytest.mark.parametrize(
    ("change", "check", "words"),
    [
        (lambda c: {"seats": (NewSeat(c.seats[0].name, 6000), c.seats[1])}, "chips", "[6000, "),
        (lambda c: {"ends": Ends(hands=2)}, "rules", "other ends"),
        (lambda c: {"levels": ()}, "rules", "other levels"),
        (lambda c: {"tournament": replace(c.tournament, seq=1)}, "chain", "does not cite"),
    ],
)
def test_a_table_opened_otherwise_than_it_was_drawn_fails_at_its_draw(change, check, words):
    tournament = new_tournament().start().play_round().send("start_round")
    (step,) = tournament.steps()
    tournament.take(step._replace(command=replace(step.command, **change(step.command))))
    seq, failed, message = failure(tournament)

    assert (seq, failed) == (seq_of(tournament, "table_drawn", -1), check)
    assert words in message


def test_a_stack_changed_as_a_table_closes_fails_there():
    tournament = new_tournament().start().play_tables()
    close = tournament.steps()[0].command
    low, *middle, high = close.result.seats
    seats = replace(low, stack=low.stack + 1), *middle, replace(high, stack=high.stack - 1)
    tournament.send(replace(close, result=replace(close.result, seats=seats)), CLOCK)
    seq, check, message = failure(tournament.play_out())

    assert (seq, check) == (seq_of(tournament, "table_closed"), "chips")
    assert "its players stood up with" in message


def test_a_table_closed_before_its_end_fails():
    tournament = new_tournament().start().play_tables()
    close, first = tournament.steps()[0].command, tournament.tables[0].entries[0]
    early = replace(close.result, seq=1, hash=first["hash"])
    tournament.send(replace(close, result=early), CLOCK)

    assert "before it had ended" in failure(tournament)[2]


def test_a_table_left_out_or_given_twice_fails():
    lines = honest().export().splitlines(keepends=True)
    (finding,) = audited(b"".join(lines[:2] + lines[3:])).findings

    assert finding.seq == seq_of(honest(), "table_closed")
    assert "leaves it out" in finding.message
    assert "has it twice" in audited(b"".join(lines + lines[-1:])).findings[0].message


def test_a_table_swapped_for_another_playing_of_it_fails():
    tournament = new_tournament().start().play_round()
    drawn = tournament.state.tables[0]
    command = creation(replace(tournament.state, hands=0), drawn)
    tournament.games[drawn.game] = TournamentTable(drawn.game, command, 99, tournament.now)
    seq, check, message = failure(tournament.play_tables())

    assert (seq, check) == (seq_of(tournament, "table_closed"), "chain")
    assert "not the game that was played there" in message


def test_a_draw_redone_fails_there():
    reseated = new_tournament()
    turned = only(events.TableDrawn, lambda e: replace(e, entrants=e.entrants[::-1]))
    seq = forge(reseated, "start_round", turned)
    assert failure(reseated.play_out())[:2] == (seq, "shuffle")

    reseeded = new_tournament()
    reseeded.state = replace(reseeded.state, next_seed="ab" * 32)
    assert failure(reseeded.play_out())[:2] == (seq_of(reseeded, "round_started"), "shuffle")


def test_a_draw_whose_seed_is_withheld_fails():
    tournament = new_tournament().start()
    first = tournament.entries[0]
    first["secrets"] = [closed(first["secrets"][0])]

    assert "is withheld" in failure(tournament)[2]


def test_a_history_drawn_again_after_a_receipt_fails():
    first, second = new_tournament().start(), new_tournament().send("reseed", OPERATOR).start()
    for kept in (first.entries[-1], first.tables[0].entries[-1]):
        assert audited(first.export(), receipts=[receipt_for(kept)]).verdict == "verified"
        assert audited(second.export(), receipts=[receipt_for(kept)]).verdict == "failed"


def test_a_cut_moved_fails_there():
    tournament = new_tournament().start()
    leaders = honest().state.tables[0].entrants
    spared = next(e["data"]["entrant"] for e in honest().entries if e["type"] == "entrant_cut")
    moved = only(
        events.EntrantCut, lambda e: replace(e, entrant=leaders[0]) if e.entrant == spared else e
    )
    seq = forge_last_close(tournament, moved)

    assert failure(tournament.play_out())[:2] == (seq, "rules")


@pytest.mark.parametrize("change", [{"place": 1}, {"points": 7}])
def test_a_place_or_its_points_changed_fails_there(change):
    tournament = new_tournament().start().play_round().start()
    second = only(events.EntrantPlaced, lambda e: replace(e, **change) if e.place > 2 else e)
    seq = forge_last_close(tournament, second)

    assert failure(tournament)[:2] == (seq, "rules")


def test_a_log_that_is_cut_short_fails():
    header, own, *tables = honest().export().splitlines()
    record = json.loads(own)
    del record["events"][seq_of(honest(), "table_closed", -1) - 1 :]
    report = audited(b"\n".join([header, json.dumps(record).encode(), *tables]))

    assert "this is not that log" in report.findings[0].message


def test_a_forged_table_fails_by_its_own_audit():
    tournament = new_tournament().start()
    table = tournament.tables[1]
    tournament.move(table)
    blind = next(n for n, entry in enumerate(table.entries) if entry["type"] == "blind_posted")
    table.entries = mended(changed(table.entries, blind, ("data", "chips"), 1))
    seq, _, message = failure(tournament)

    assert seq == seq_of(tournament, "table_drawn", 1)
    assert message.startswith(f"Round 1, table 2 (game {table.id}): Event {blind + 1}")


def test_a_players_key_must_be_a_seats():
    assert audited(honest().export(), player_keys=["ab" * 32]).checks.signatures == "failed"


@pytest.mark.parametrize(
    ("path", "value"),
    [(("type",), "bounty_paid"), (("data", "terms", "ruleset"), "jhabacc"), (("data", "new"), 1)],
)
def test_what_a_later_release_wrote_is_not_called_a_forgery(path, value):
    tournament = new_tournament()
    index = 1 if path == ("type",) else 0
    tournament.entries = mended(changed(tournament.entries, index, path, value))
    report = audited(tournament.export())

    assert report.verdict == "partly_verified"
    assert "use a later release" in report.reasons[0].message


def test_no_field_of_its_own_log_can_be_changed_unnoticed():
    tournament = LocalTournament(2, rounds=ROUNDS).play_out()
    true = tournament.entries
    for index, entry in enumerate(true[3:], 3):
        for name, value in entry["data"].items():
            other = value + 1 if type(value) is int else None
            tournament.entries = mended(changed(true, index, ("data", name), other), index)
            assert audited(tournament.export()).verdict == "failed", (entry["type"], name)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode("utf-8-sig"),
        lambda text: "\n\n".join(
            json.dumps(json.loads(line), indent=2, sort_keys=True) for line in text.splitlines()
        ).encode(),
    ],
    ids=["utf-16", "byte-order mark", "indented"],
)
def test_it_is_read_as_tools_save_it(save):
    assert audited(save(honest().export().decode())).verdict == "verified"


def test_a_file_that_is_cut_off_or_of_the_other_kind_says_so():
    export = honest().export()
    with pytest.raises(Unreadable, match=r"Record 4 cannot be read\. The file is cut off"):
        audited(export[:-500])
    with pytest.raises(Unreadable, match="cut off before"):
        audited(export.splitlines()[0])
    with pytest.raises(Unreadable, match="does not start with"):
        audited(export.splitlines()[2])
    with pytest.raises(Unreadable, match="a whole tournament's"):
        read_export(export)
