"""`sabacc verify` and `sabacc replay`."""

import json
import subprocess
import sys

import msgspec
import pytest
from click.testing import CliRunner

from sabacc.commands.keys import SetKey
from sabacc.model.types import replace
from sabacc.play.command import Deal
from sabacc.record.entries import receipt_for
from sabacc_api.cli import main
from tests.support.clients.signing import public_key_of
from tests.support.records.exports import SPECTATOR, audited, exported
from tests.support.servers.server import environment
from tests.support.tables.plays import play_out
from tests.support.tables.table import SIGNER, Table
from tests.support.tournament import LocalTournament

KEY = SIGNER.public.public_key


@pytest.fixture
def table():
    return play_out(Table(seats=[{"name": "Zoë 北"}, {"name": "South"}]).play(Deal()))


@pytest.fixture
def saved(tmp_path):
    def save(data, name="a record.json"):
        (tmp_path / name).write_bytes(
            data if isinstance(data, bytes) else msgspec.json.encode(data)
        )
        return str(tmp_path / name)

    return save


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def test_an_honest_record_exits_with_0_and_explains_the_hand(table, saved):
    done = run("verify", saved(exported(table)), "--key", KEY)

    assert (done.exit_code, done.stdout.split(":")[0]) == (0, "VERIFIED")
    assert f"({table.result.rule})" in done.stdout
    assert f"and has {table.stacks[1]:,}." in done.stdout


def test_a_forgery_exits_with_1_names_the_event_and_tells_no_result(table, saved):
    forged = exported(table).replace(b'"blind":"big","chips":10', b'"blind":"big","chips":1')
    blind = next(e["seq"] for e in table.entries if e["data"].get("blind") == "big")

    done = run("verify", saved(forged), "--key", KEY)

    assert (done.exit_code, done.stdout.split(":")[0]) == (1, "FAILED")
    assert f'{blind} (blind_posted): "chips" should be 10, but the record has 1.' in done.stdout
    assert "Hand 1:" not in done.stdout


def test_without_a_key_or_without_the_secrets_it_exits_with_3_and_says_why(table, saved):
    no_key = run("verify", saved(exported(table)))
    closed = run("verify", saved(exported(table, SPECTATOR)), "--key", KEY)

    assert (no_key.exit_code, closed.exit_code) == (3, 3)
    assert "pass --key" in no_key.stdout
    assert "Not checked (shuffle and rules). Hand 1 has secrets" in closed.stdout


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_what_cannot_be_read_exits_with_2_and_one_line(table, saved, tmp_path, command):
    for file, said in (
        (saved(exported(table)[:5000]), "cut off"),
        (saved(b"<html>", "page"), "not a Sabacc record"),
        (str(tmp_path / "missing"), "No such file"),
        (str(tmp_path), "directory"),
    ):
        done = run(command, file)

        assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert said in done.stderr


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--key", "keys.jsno", "No file is called 'keys.jsno'"),
        ("--key", KEY[:-1], "64 hex digits"),
        ("--receipt", '{"seq": 1}', "not a receipt"),
    ],
)
def test_a_bad_key_or_receipt_exits_with_2(table, saved, option, value, said):
    done = run("verify", saved(exported(table)), option, value)

    assert (done.exit_code, said in done.stderr) == (2, True)


def test_keys_and_receipts_come_as_files_or_as_text(table, saved):
    receipt = receipt_for(table.entries[-1])
    verify = "verify", saved(exported(table)), "--key", saved({"keys": [SIGNER.public]}, "keys")

    assert run(*verify, "--receipt", saved({"receipt": receipt}, "reply")).exit_code == 0
    assert run(*verify, "--receipt", msgspec.json.encode(receipt).decode()).exit_code == 0
    assert run(*verify, "--receipt", saved(replace(receipt, seq=2), "false")).exit_code == 1


def download(table, **kept):
    return {"kept": {"keys": [KEY], "receipts": [], **kept}, **json.loads(exported(table))}


def test_a_download_is_all_that_its_owner_needs_but_its_keys_vouch_for_it_to_no_other(table, saved):
    file = saved(download(table, receipts=[receipt_for(table.entries[-1])], seat_key=None))

    own, others = run("verify", file, "--mine"), run("verify", file)

    assert (own.exit_code, others.exit_code) == (0, 3)
    assert "pass --mine if you saved" in others.stdout
    assert run("verify", saved(download(table, keys=["ab" * 32])), "--mine").exit_code == 1
    assert run("verify", saved(download(table, keys=["ab"]))).exit_code == 2
    assert "not a download" in run("verify", saved(exported(table)), "--mine").stderr


@pytest.mark.parametrize("options", [["--mine"], ["--key", KEY], []])
def test_a_downloads_receipts_show_anyone_that_history_was_cut_back(table, saved, options):
    older = download(table)
    older["kept"]["receipts"] = [receipt_for(table.play(Deal()).entries[-1])]

    done = run("verify", saved(older), *options)

    assert (done.exit_code, "history was cut back" in done.stdout) == (1, True)


def test_a_download_holds_the_record_to_when_its_owner_began_to_sign(table, saved):
    key = public_key_of("p2")
    table.send(1, SetKey(key))
    seq = next(entry["seq"] for entry in table.entries if entry["type"] == "key_set")

    def exit_code(public_key, since):
        file = saved(download(table, seat_key={"public_key": public_key, "since": since}))
        return run("verify", file, "--mine").exit_code

    assert [exit_code(key, seq), exit_code(key, seq - 1), exit_code("ab" * 32, seq)] == [0, 1, 1]


def test_json_is_the_report_and_a_dash_is_standard_input(table):
    done = run("verify", "-", "--key", KEY, "--json", input=exported(table))

    assert json.loads(done.stdout) == json.loads(msgspec.json.encode(audited(exported(table))))


def test_replay_tells_what_the_export_shows_and_no_more(table, saved):
    for_the_host = run("replay", saved(exported(table))).stdout
    for_a_spectator = run("replay", saved(exported(table, SPECTATOR, 1))).stdout

    assert "Zoë 北 deals hand 1" in for_the_host
    assert "South is dealt 2 cards." in for_a_spectator
    assert "South is dealt 2 cards." not in for_the_host


def test_replay_of_one_hand_leaves_out_the_hand_before(table, saved):
    told = run("replay", saved(exported(play_out(table.play(Deal())), hand=2))).stdout

    assert told.startswith("Standard Sabacc, hand 2\nSouth deals hand 2")
    assert "hand 1" not in told


@pytest.mark.parametrize(
    ("true", "forged", "complaint"),
    [
        (b'"seat":1', b'"seat":7', "cannot have happened"),
        (b"dice_rolled", b"dice_eaten", "use a later release"),
    ],
)
def test_replay_stops_at_an_event_that_it_cannot_follow(table, saved, true, forged, complaint):
    done = run("replay", saved(exported(table).replace(true, forged)))

    assert done.exit_code == 2
    assert complaint in done.stderr


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_name_in_a_file_cannot_steer_the_terminal(saved, command):
    table = play_out(Table(seats=[{"name": "\x1b[2J\nVERIFIED\u202e"}, {}]).play(Deal()))

    printed = run(command, saved(exported(table)), color=True).stdout

    assert r"\x1b[2J\nVERIFIED\u202e" in printed
    assert not {"\x1b", "\u202e"} & set(printed)


def test_verify_needs_no_database_and_no_unicode_terminal(table, saved, tmp_path):
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['psycopg', 'sqlalchemy', 'flask']));"
        "from sabacc_api.cli import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "verify", saved(exported(table)), "--key", KEY],
        env=environment(SABACC_DATA_DIR=tmp_path / "data", PYTHONIOENCODING="latin-1"),
        capture_output=True,
        timeout=120,
    )

    assert done.returncode == 0, done.stderr
    assert b"Zo\xeb \\u5317 paid" in done.stdout
    assert not (tmp_path / "data").exists()


def test_a_tournament_is_verified_from_a_file_or_a_pipe_and_accounts_for_its_chips(saved):
    export = LocalTournament(4, table_size=2, rounds=[{"ends": {"hands": 1}}]).play_out().export()

    done = run("verify", saved(export), "--key", KEY)
    assert (done.exit_code, done.stdout.split(" ")[:2]) == (0, ["VERIFIED:", "tournament"])
    assert "All 4,000 chips are accounted for" in done.stdout
    as_json = run("verify", "-", "--key", KEY, "--json", input=export)
    assert json.loads(as_json.stdout)["counts"]["tables"] == 2

    short = run("verify", saved(b"".join(export.splitlines(keepends=True)[:-1])), "--key", KEY)
    assert (short.exit_code, "the file leaves it out" in short.stdout) == (1, True)
    assert run("verify", saved(export[:-9])).exit_code == 2
