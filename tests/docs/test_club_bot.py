"""docs/examples/club_bot.py, against a real server. Its standard streams stand in for the chat."""

import json
import os
import socket
import subprocess
import sys
import threading
from datetime import UTC, datetime
from queue import Queue

import pytest
from standardwebhooks import Webhook

from tests.support.client import Client
from tests.support.embedded import sql
from tests.support.receiver import LOOPBACK
from tests.support.server import ROOT, Server, environment


class Chat:
    """The bot's process, run in an empty folder. `heard` is all that it has said so far."""

    def __init__(self, server, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.server, self.folder, self.url = server, folder, f"http://127.0.0.1:{self.port}"
        self.heard, self._said = [], Queue()
        self.start()

    def start(self):
        script = ROOT / "docs/examples/club_bot.py"
        self._bot = subprocess.Popen(
            [sys.executable, script, self.server.url, str(self.port), self.url],
            env={**os.environ, "KEY": self.server.key},
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._reader = threading.Thread(target=lambda: [*map(self._said.put, self._bot.stdout)])
        self._reader.start()

    def kill(self):
        with self._bot:
            self._bot.kill()
            self._reader.join()

    def send(self, line):
        print(line, file=self._bot.stdin, flush=True)

    def hear(self, to, words):
        """The next message to this channel or user that has these words."""
        while True:
            self.heard.append(message := json.loads(self._said.get(timeout=60)))
            if message["to"] == to and words in message["text"]:
                return message

    def said_in(self, channel):
        return [line for m in self.heard if m["to"] == channel for line in m["text"].splitlines()]


@pytest.fixture(scope="module")
def club(new_database):
    with Server(environment(new_database(), **LOOPBACK)) as server:
        yield server


@pytest.fixture
def chat(club, tmp_path):
    chat = Chat(club, tmp_path)
    yield chat
    chat.kill()
    with Client(club.url) as api:
        for webhook in api.get("/v1/webhooks", club.key).ok()["webhooks"]:
            api.request("DELETE", f"/v1/webhooks/{webhook['id']}", club.key).ok()


def test_the_bot_runs_a_table_through_a_restart_and_keeps_nothing(club, chat, tmp_path):
    chat.send("cantina ann /start bob")
    assert chat.hear("ann", "To deal: ann.")["buttons"] == ["Deal"]
    chat.send("cantina cy /sit")
    chat.hear("cantina", "cy takes seat 2.")
    chat.send("cantina bob Deal")  # not his turn, so it is only chat
    chat.send("cantina ann Deal")
    turn = chat.hear("ann", "To play: ann.")
    assert turn["buttons"][:3] == ["Fold", "Call 10", "Raise to 20"]
    assert "Seat 0, ann (you, dealer): 995 chips. Holds " in turn["text"]
    chat.send("cantina ann Raise to 20")
    chat.hear("bob", "To play: bob.")

    chat.kill()
    with Client(club.url, club.key) as api:
        [row] = api.get("/v1/games?metadata.channel=cantina", club.key).ok()["games"]
        game = f"/v1/games/{row['id']}"
        tokens = api.get(f"{game}/tokens", club.key).ok()
        api.post(f"{game}/actions", {"type": "fold"}, tokens["seat_tokens"][1]).ok()
        chat.start()

        chat.hear("cantina", "bob folds.")
        chat.hear("cy", "To play: cy.")
        chat.send("cantina cy Fold")
        chat.send("cantina bob /end")
        board = chat.hear("cantina", "Leaderboard")["text"]

        assert board == "Leaderboard\nann +15\nbob -5\ncy -10"
        assert len(api.get("/v1/webhooks", club.key).ok()["webhooks"]) == 1
        told = api.get(f"{game}/events?include=text", tokens["spectator_token"]).ok()
    said = chat.said_in("cantina")
    # The game's end opens the cards to a spectator, but the channel was told as it happened.
    deals = [f"{name} is dealt 2 cards." for name in ("bob", "cy", "ann")]
    assert [line for line in said if " is dealt " in line] == deals
    assert {line["text"] for line in told["history"] if " is dealt " not in line["text"]} < {*said}
    assert list(tmp_path.iterdir()) == []


def test_the_bot_replaces_a_webhook_that_was_given_up_while_it_was_down(club, chat):
    chat.send("bay eve /top")
    chat.hear("bay", "Leaderboard")
    chat.kill()
    url = club.env["SABACC_DATABASE_URL"]
    sql(url, "UPDATE webhooks SET stopped = coalesce(stopped, 'given_up')")

    chat.start()
    chat.send("bay eve /start fay")

    assert chat.hear("eve", "To deal: eve.")["buttons"] == ["Deal"]


def test_the_bot_passes_on_a_refusal_and_ignores_a_forged_delivery(chat):
    chat.send("den dee /start dee")
    chat.hear("dee", "account")

    item = {"metadata": {"channel": "den"}, "history": [{"text": "dee wins."}], "game": "x"}
    body, now = json.dumps({"data": item}), datetime.now(UTC)
    signature = Webhook(b"another secret").sign("1", now, body)
    signed = {"id": "1", "timestamp": str(int(now.timestamp())), "signature": signature}
    for headers in ({}, {f"webhook-{name}": value for name, value in signed.items()}):
        with Client(chat.url) as forger:
            assert forger.request("POST", "/", None, body.encode(), headers).status == 401
    chat.send("den dee /top")
    chat.hear("den", "Leaderboard")
    assert "dee wins." not in chat.said_in("den")
