"""`sabacc audit --all` against rows that were changed in PostgreSQL."""

import os
import pty
import subprocess

import psycopg
import pytest

from sabacc.model.canonical import canonical
from sabacc.model.chance import Script
from sabacc.record.entries import Signer, closed
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.signing_keys import SigningKeys
from tests.support.clients.commands import command, error_of
from tests.support.crowds.club import club
from tests.support.records.forgery import changed, mended
from tests.support.servers.database_edits import edit_events
from tests.support.servers.server import COMMAND, environment

SOUND = "1 tournament: 1 sound, 0 failed.\n"
ALL_WELL = (
    SOUND + "8 games: 7 verified, 1 verified but for a scripted shuffle or real cards, 0 failed.\n"
)


class Filled:
    def __init__(self, url, members):
        self.url, self.env = url, environment(url)
        members.fill()
        members.play_hand(members.create(script=(Script(dice=(2,)),)))
        self.game = members.create()
        members.play_hand(self.game)
        self.signer = members.parts[SigningKeys].current()
        self.entries = list(members.parts[EventLog].between(self.game, 1, 10**6))

    def first(self, kind):
        return next(entry["seq"] for entry in self.entries if entry["type"] == kind)

    def audit(self):
        return command("audit", "--all", env=self.env)

    def caught(self, statement):
        """The first line of what the audit says after a statement on this game's rows."""
        with edit_events(self.url, self.game, f"{statement} AND game = '{self.game}'"):
            done = self.audit()
        assert done.exit_code == 1
        assert done.stdout.endswith(
            "6 verified, 1 verified but for a scripted shuffle or real cards, 1 failed.\n"
        )
        return done.stdout.splitlines()[0].removeprefix(f"Game {self.game} failed ")

    def caught_as(self, entries):
        rows = ",".join(
            f"({n}, $row${canonical(e).decode()}$row$)" for n, e in enumerate(entries, 1)
        )
        source = f"(VALUES {rows}) AS forged (n, text)"
        return self.caught(f"UPDATE events SET body = text FROM {source} WHERE seq = n")


@pytest.fixture(scope="module")
def filled(new_database):
    url = new_database()
    with club(url) as members:
        return Filled(url, members)


def test_an_honest_database_verifies_with_a_progress_bar(filled):
    screen, terminal = pty.openpty()
    audit = [*COMMAND, "audit", "--all"]
    done = subprocess.run(audit, env=filled.env, stdout=subprocess.PIPE, stderr=terminal, text=True)
    os.close(terminal)
    shown = os.read(screen, 65536).decode()
    os.close(screen)

    assert (done.returncode, done.stdout) == (0, ALL_WELL)
    assert "Auditing  [" in shown


def test_with_the_triggers_on_a_row_cannot_be_changed(filled):
    with psycopg.connect(filled.url) as connection, pytest.raises(psycopg.Error, match="append"):
        connection.execute("UPDATE events SET body = body")


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("blind_posted", """replace(body, '"chips":5', '"chips":4')"""),
        ("cards_dealt", """regexp_replace(body, '"value":".{8}', '"value":"AAAAAAAA')"""),
        ("cards_dealt", """regexp_replace(body, '"value":"[^"]*"', '"value":"no base64"')"""),
        ("cards_dealt", """regexp_replace(body, '"value":"[^"]*"', '"value":{"cards":[]}')"""),
        ("cards_dealt", """replace(body, '"secrets":[', '"secrets": [')"""),
        ("hand_ended", """replace(body, '"winners":[', '"winners":[7,')"""),
        ("game_created", "replace(body, 'after_game', 'after_hand')"),
        ("cards_dealt", """'{"data":{"seat":5},' || substr(body, 2)"""),
        ("cards_dealt", "'not JSON'"),
        ("cards_dealt", "repeat('[', 100000)"),
    ],
)
def test_a_changed_row_is_caught(filled, kind, change):
    seq = filled.first(kind)

    assert f"Event {seq} " in filled.caught(f"UPDATE events SET body = {change} WHERE seq = {seq}")


def test_a_deleted_row_a_deleted_ending_and_a_deleted_game_are_caught(filled):
    seq = filled.first("cards_dealt")
    last_play = max(entry["seq"] for entry in filled.entries if "command" in entry)

    assert f"Event {seq} should come" in filled.caught(f"DELETE FROM events WHERE seq = {seq}")
    assert "should end at" in filled.caught(f"DELETE FROM events WHERE seq >= {last_play}")
    assert "no events" in filled.caught("DELETE FROM events WHERE true")


def test_the_loss_of_a_seed_that_is_not_yet_used_is_caught(filled):
    index = filled.first("hand_started") - 1
    seed = closed(filled.entries[index]["secrets"][1])

    said = filled.caught_as(changed(filled.entries, index, ("secrets", 1), seed))

    assert "a secret is not what was committed to" in said


def test_a_change_that_is_signed_with_the_real_key_is_caught(filled):
    index = filled.first("blind_posted") - 1
    forged = changed(filled.entries, index, ("data", "chips"), 4)

    said = filled.caught_as(mended(forged, index, signer=filled.signer))

    assert said.endswith('(blind_posted): "chips" should be 5, but the record has 4.')


def test_a_key_that_an_intruder_adds_to_the_database_is_not_trusted(filled):
    intruder = Signer(bytes(32))
    with psycopg.connect(filled.url) as connection:
        row = 99, "nonce", intruder.public.public_key
        connection.execute("INSERT INTO signing_keys VALUES (%s, %s, %s)", row)

    assert "no known key" in filled.caught_as(mended(filled.entries, signer=intruder))


def test_a_mistyped_data_folder_is_not_called_verified(tmp_path):
    env = environment(SABACC_DATA_DIR=tmp_path / "typo")

    assert "There is no database" in error_of("audit", "--all", env=env)
    assert not (tmp_path / "typo").exists()
