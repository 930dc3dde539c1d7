"""`sabacc keys`."""

import re

import pytest

from tests.support.clients.client import Client
from tests.support.clients.commands import error_of, output_of
from tests.support.servers.server import environment


def test_a_running_server_takes_a_new_key_at_once_and_drops_a_revoked_one(server):
    printed = output_of("keys", "create", "Mos Eisley 🂡", env=server.env)
    assert re.fullmatch(r"\S+\n", printed)

    with Client(server.url, printed.strip()) as client:
        game = client.create()
        output_of("keys", "revoke", "Mos Eisley 🂡", env=server.env)

        assert game.get().problem == (401, "unauthorized")
        assert game.view(0)["you"] == 0


def test_a_name_is_one_live_key_and_the_list_shows_no_key(env):
    first = output_of("keys", "create", "bot", env=env)
    assert error_of("keys", "create", "bot", env=env) == "There is already a key named 'bot'."
    output_of("keys", "revoke", "bot", env=env)
    assert error_of("keys", "revoke", "bot", env=env) == "There is no live key named 'bot'."
    assert output_of("keys", "create", "bot", env=env) != first

    listed = re.sub(r"\d{4}-\d\d-\d\d", "DAY", output_of("keys", "list", env=env))

    assert listed == "bot\tcreated DAY\trevoked DAY\nbot\tcreated DAY\tactive\n"


@pytest.mark.parametrize("verb", ["create", "rotate", "revoke"])
@pytest.mark.parametrize("name", ["", "  ", "two\nlines", "\x1b[2J", "x" * 65, "\udcff"])
def test_a_bad_name_is_refused(server, verb, name):
    assert "1 to 64 printable characters" in error_of("keys", verb, name, env=server.env)


@pytest.mark.parametrize(
    "command", ["keys list", "keys rotate bot", "keys revoke bot", "rotate-signing-key"]
)
def test_a_mistyped_data_folder_is_refused_and_not_made(command, tmp_path):
    env = environment(SABACC_DATA_DIR=tmp_path / "typo")

    assert "There is no database" in error_of(*command.split(), env=env)
    assert not (tmp_path / "typo").exists()
