"""A club's chat bot with no database: KEY=… club_bot.py URL PORT WEBHOOK_URL

The chat is standard input, in lines of "CHANNEL USER TEXT", and `say`. Put your own in their place.
"""

import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from standardwebhooks import Webhook, WebhookVerificationError

URL, PORT, WEBHOOK_URL = sys.argv[1:]
KEY = os.environ["KEY"]


def say(to: str, text: str, buttons: list[str] | None = None) -> None:
    print(json.dumps({"to": to, "text": text, "buttons": buttons}) + "\n", end="", flush=True)


def api(path: str, body: Any = None, token: str = KEY, headers: Any = (), verb: Any = None) -> Any:
    headers = {"Authorization": f"Bearer {token}", **dict(headers)}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{URL}/v1/{path}", data, headers, method=verb), timeout=10) as reply:
        return json.load(reply) if "Accept" not in headers else reply.read().decode()


def games(filters: dict[str, str]) -> Any:
    return api(f"games?status=active&{urlencode(filters)}")["games"]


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
    elif command == "/start" and not games(here):
        seats = [{"name": account, "account": account} for account in (user, *others)]
        api("games", {"seats": seats, "metadata": {"channel": channel}})
    elif command == "/end" and (tables := games({**here, "account": user})):
        api(f"games/{tables[0]['id']}/actions", {"type": "end_game"})
    elif tables := games({**here, "turn_of": user}):
        game = f"games/{tables[0]['id']}"
        token = api(f"{game}/tokens")["seat_tokens"][tables[0]["turn"]]
        for action in api(f"{game}?include=text", token=token)["legal_actions"]:
            if action["label"] == text:
                api(f"{game}/actions", action, token)  # its seen_seq keeps it to this turn


def on_item(item: Any) -> None:
    """The history holds no secret, so it goes to the channel. Cards go only to their player."""
    channel, game = item["metadata"]["channel"], f"games/{item['game']}"
    say(channel, "\n".join(line["text"] for line in item["history"]))
    if "game_ended" in item["events"]:
        say(channel, leaderboard())
    elif item["account"] and (token := api(f"{game}/tokens")["seat_tokens"][item["turn"]]):
        view = api(f"{game}?include=text", token=token)
        if view["seq"] == item["last_seq"]:  # or else a newer item is on its way
            table = api(game, token=token, headers={"Accept": "text/plain"})
            say(item["account"], table, [action["label"] for action in view["legal_actions"]])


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
for old in api("webhooks")["webhooks"]:
    if old["url"] == WEBHOOK_URL and old["status"] != "active":  # it will never be called again
        api(f"webhooks/{old['id']}", verb="DELETE")
# At every start, the same Idempotency-Key gives back the same webhook and its secret.
added = api("webhooks", {"url": WEBHOOK_URL}, headers={"Idempotency-Key": WEBHOOK_URL})
webhook = Webhook(added["secret"])
threading.Thread(target=listener.serve_forever, daemon=True).start()
for line in sys.stdin:
    if len(message := line.strip().split(maxsplit=2)) == 3:
        try:
            on_message(*message)
        except HTTPError as refused:
            say(message[1], json.load(refused)["detail"])
        except OSError:
            say(message[1], "The referee did not answer. Try again.")
