"""A club's chat bot with no database: KEY=… club_bot.py URL PORT WEBHOOK_URL

The chat is standard input, in lines of "CHANNEL USER TEXT", and `post`. Put yours in their place.
"""

import json
import os
import re
import sys
import threading
from collections.abc import Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from standardwebhooks import Webhook, WebhookVerificationError

URL, PORT, WEBHOOK_URL = sys.argv[1:]
KEY = os.environ["KEY"]
LONGEST_TEXT, MOST_BUTTONS, LONGEST_BUTTON = 2000, 25, 80  # Discord's limits for one message


def post(to: str, text: str, buttons: list[str] | None) -> None:
    print(json.dumps({"to": to, "text": text, "buttons": buttons}) + "\n", end="", flush=True)


def say(to: str, text: str, plays: Sequence[str] = ()) -> None:
    """In as many messages as the limits need. A play that fits no button is there to be typed."""
    buttons = [play for play in plays if len(play) <= LONGEST_BUTTON]
    text += "".join(f"\nOr type: {play}" for play in plays if play not in buttons)
    whole_lines, long_line = rf".{{1,{LONGEST_TEXT}}}(?=\n|$)", rf".{{{LONGEST_TEXT}}}"
    pieces = re.findall(rf"\n?({whole_lines}|{long_line})", text, re.DOTALL)
    for piece in pieces[:-1]:
        post(to, piece, None)
    for start in range(0, max(len(buttons), len(pieces[-1:])), MOST_BUTTONS):
        post(to, "More plays:" if start else pieces[-1], buttons[start:][:MOST_BUTTONS] or None)


def api(path: str, body: Any = None, token: str = KEY, headers: Any = (), verb: Any = None) -> Any:
    headers = {"Authorization": f"Bearer {token}", **dict(headers)}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{URL}/v1/{path}", data, headers, method=verb), timeout=10) as reply:
        return json.load(reply) if "Accept" not in headers else reply.read().decode()


def games(filters: dict[str, str]) -> Any:
    """Those that have not ended."""
    lists = [api(f"games?status={status}&{urlencode(filters)}") for status in ("active", "paused")]
    return [game for page in lists for game in page["games"]]


def play_in(text: str, legal_actions: list[Any]) -> Any:
    """A button's play, or a bet or raise of any size. The server says if that size is wrong."""
    wager = re.fullmatch(r"(bet|raise)(?: to)? (\d[\d,]{0,15})", text, re.IGNORECASE)
    for action in legal_actions:
        if action["label"].casefold() == text.casefold():
            return action
        if wager and "to" in action:
            return {**action, "to": int(wager[2].replace(",", ""))}
    return None


def leaderboard() -> str:
    rows = api("accounts?limit=10")["accounts"]
    return "\n".join(["Leaderboard", *(f"{row['account']} {row['net']:+,}" for row in rows)])


def on_message(channel: str, user: str, text: str) -> None:
    """A command, or the label of a button. A user's id is their account."""
    here, (command, *others) = {"metadata.channel": channel}, text.split()
    if command == "/top":
        say(channel, leaderboard())
    elif command == "/sit" and (tables := games(here)):
        api(f"games/{tables[0]['id']}/seats", {"name": user, "account": user})
    elif command == "/start" and games(here):
        say(channel, "This channel already has a table. Its players can /end it.")
    elif command == "/start":
        seats = [{"name": account, "account": account} for account in (user, *others)]
        api("games", {"seats": seats, "metadata": {"channel": channel}})
    elif command == "/end" and (tables := games({**here, "account": user})):
        api(f"games/{tables[0]['id']}/actions", {"type": "end_game"})
    elif tables := games({**here, "turn_of": user}):
        game = f"games/{tables[0]['id']}"
        token = api(f"{game}/tokens")["seat_tokens"][tables[0]["turn"]]
        if action := play_in(text, api(f"{game}?include=text", token=token)["legal_actions"]):
            api(f"{game}/actions", action, token)  # its seen_seq keeps it to this turn


def on_item(item: Any) -> None:
    """The history holds no secret, so it goes to the channel. Cards go only to their player."""
    channel = item["metadata"]["channel"]
    say(channel, "\n".join(line["text"] for line in item["history"]))
    if "game_ended" in item["events"]:
        say(channel, leaderboard())
    else:
        ask_for_play(item["game"], item["last_seq"], item["turn"], item["account"])


def ask_for_play(game: str, seq: int, seat: int, account: str | None) -> None:
    if account and (token := api(f"games/{game}/tokens")["seat_tokens"][seat]):
        view = api(f"games/{game}?include=text", token=token)
        if view["seq"] == seq:  # or else a newer item is on its way
            table = api(f"games/{game}", token=token, headers={"Accept": "text/plain"})
            say(account, table, [action["label"] for action in view["legal_actions"]])


def subscribe() -> str:
    """Gives the webhook's secret. The same key and Idempotency-Key give the same one each time."""
    ours = api("webhooks", {"url": WEBHOOK_URL}, headers={"Idempotency-Key": WEBHOOK_URL})
    api(f"webhooks/{ours['id']}/resume", verb="POST")
    for old in api("webhooks")["webhooks"]:
        # An earlier key made this one, so its secret is gone. Each table goes on from its turn.
        if old["url"] == WEBHOOK_URL and old["id"] != ours["id"]:
            for game in games({}):
                if "channel" in game["metadata"] and (seat := game["turn"]) is not None:
                    ask_for_play(game["id"], game["seq"], seat, game["seats"][seat]["account"])
            api(f"webhooks/{old['id']}", verb="DELETE")
    return str(ours["secret"])


class Deliveries(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        """After an exception there is no answer, so the server sends the item again."""
        body = self.rfile.read(min(abs(int(self.headers["Content-Length"])), 1 << 22))
        try:
            item = webhook.verify(body, dict(self.headers))["data"]
            if "channel" in item["metadata"]:
                on_item(item)
            self.send_response(204)
        except WebhookVerificationError:
            self.send_response(401)
        self.end_headers()


listener = ThreadingHTTPServer(("127.0.0.1", int(PORT)), Deliveries)
webhook = Webhook(subscribe())
threading.Thread(target=listener.serve_forever, daemon=True).start()
for line in sys.stdin:
    if len(message := line.strip().split(maxsplit=2)) == 3:
        try:
            on_message(*message)
        except HTTPError as refused:
            say(message[1], json.load(refused)["detail"])
        except OSError:
            say(message[1], "The referee did not answer. Try again.")
