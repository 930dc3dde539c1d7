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

from sabacc_api.server.gunicorn_app import FIRST_KEY
from tests.support.clients.client import Client
from tests.support.clients.commands import output_of
from tests.support.servers.embedded import sql
from tests.support.servers.receiver import LOOPBACK
from tests.support.servers.server import ROOT, Server, environment

PLAIN = {"Accept": "text/plain"}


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
            assert 0 < len(message["text"]) <= 2000
            assert len(buttons := message["buttons"] or []) <= 25
            assert all(len(label) <= 80 for label in buttons)
            if message["to"] == to and words in message["text"]:
                return message

    def said_in(self, channel):
        return [line for m in self.heard if m["to"] == channel for line in m["text"].splitlines()]


def signed(body, secret):
    signature = Webhook(secret).sign("1", now := datetime.now(UTC), body)
    parts = {"id": "1", "timestamp": str(int(now.timestamp())), "signature": signature}
    return {f"webhook-{name}": value for name, value in parts.items()}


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
    chat.send("cantina ann raise to 11")
    chat.hear("ann", "(BET-4)")
    chat.send("cantina ann Raise to 55")
    chat.hear("cantina", "ann raises to 55.")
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


def test_the_bot_resumes_a_webhook_that_was_given_up_while_it_was_down(club, chat):
    chat.send("bay eve /top")
    chat.hear("bay", "Leaderboard")
    chat.kill()
    url = club.env["SABACC_DATABASE_URL"]
    sql(url, "UPDATE webhooks SET stopped = coalesce(stopped, 'given_up')")
    with Client(club.url, club.key) as api:
        api.create([{"name": "eve", "account": "eve"}, {}], metadata={"channel": "bay"})

    chat.start()

    assert chat.hear("eve", "To deal: eve.")["buttons"] == ["Deal"]


def test_after_a_new_key_the_bot_asks_again_whoever_is_on_turn(club, chat):
    chat.send("pit ivy /start jo")
    chat.hear("ivy", "To deal: ivy.")
    chat.kill()
    club.key = output_of("keys", "rotate", FIRST_KEY, env=club.env).split()[0]

    chat.start()

    assert chat.hear("ivy", "To deal: ivy.")["buttons"] == ["Deal"]
    chat.send("pit ivy Deal")
    chat.hear("pit", "ivy is dealt 2 cards.")


def test_the_bot_passes_on_a_refusal_and_ignores_a_forged_delivery(chat):
    chat.send("den dee /start dee")
    chat.hear("dee", "account")

    item = {"metadata": {"channel": "den"}, "history": [{"text": "dee wins."}], "game": "x"}
    body = json.dumps({"data": item})
    for headers in ({}, signed(body, b"another secret")):
        with Client(chat.url) as forger:
            assert forger.request("POST", "/", None, body.encode(), headers).status == 401
    chat.send("den dee /top")
    chat.hear("den", "Leaderboard")
    assert "dee wins." not in chat.said_in("den")


def test_a_paused_table_still_holds_its_channel(club, chat):
    chat.send("dock gil /start hal")
    chat.hear("gil", "To deal: gil.")
    with Client(club.url) as api:
        [row] = api.get("/v1/games?metadata.channel=dock", club.key).ok()["games"]
        api.post(f"/v1/games/{row['id']}/actions", {"type": "pause"}, club.key).ok()

        chat.send("dock hal /start gil")

        chat.hear("dock", "already has a table")
        assert len(api.get("/v1/games?metadata.channel=dock", club.key).ok()["games"]) == 1


def test_many_plays_are_split_between_messages(club, chat):
    chat.send("pit ida /top")
    chat.hear("pit", "Leaderboard")
    seats = [{"name": f"u{n}", "account": f"u{n}"} for n in range(2)]
    settings = {"ruleset": "coruscant-shift", "seats": seats, "metadata": {"channel": "pit"}}
    with Client(club.url, club.key) as api:
        game = api.create(**settings)
        view = game.act(0, "deal").ok()["game"]
        turn = view["turn"]
        labels = [a["label"] for a in game.get("?include=text", turn).ok()["legal_actions"]]
        table = api.request("GET", f"/v1/games/{game.id}", game.tokens[turn], None, PLAIN).text
    assert len(labels) > 25

    offered, said = set(), []
    while not offered >= {*labels}:
        message = chat.hear(f"u{turn}", "")
        said += message["text"].splitlines()
        offered |= {*(message["buttons"] or ()), *(s.removeprefix("Or type: ") for s in said)}
    assert {*table.splitlines()} <= {*said}


def test_a_long_story_is_split_between_lines_and_a_long_line_anywhere(club, chat):
    chat.send("bar jo /top")
    chat.hear("bar", "Leaderboard")
    lines = [*(f"Line {n} of a long story." for n in range(200)), "x" * 2500, "The end."]
    history = [{"text": line} for line in lines]
    item = {"metadata": {"channel": "long"}, "history": history, "game": "x"}
    body = json.dumps({"data": {**item, "events": [], "last_seq": 1, "turn": 0, "account": None}})
    with Client(club.url) as api, Client(chat.url) as sender:
        secret = api.post("/v1/webhooks", {"url": chat.url}, club.key, key=chat.url).ok()["secret"]
        assert sender.request("POST", "/", None, body.encode(), signed(body, secret)).status == 204

    chat.hear("long", "The end.")
    assert chat.said_in("long") == [*lines[:200], "x" * 2000, "x" * 500, "The end."]
