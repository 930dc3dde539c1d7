"""Joins a table by its code, follows the stream and plays: client.py URL GAME JOIN_CODE NAME"""

import json
import sys
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

PREFERRED = ["deal", "check", "call", "stand"]


def post(url: str, body: Any, headers: dict[str, str]) -> Any:
    """Every try carries the same key, so the server acts once however often we ask."""
    headers = {**headers, "Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
    while True:
        try:
            with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=30) as reply:
                return json.load(reply)
        except (OSError, HTTPException) as error:
            wait_or_raise(error)


def views(game: str, headers: dict[str, str], last_id: str) -> Iterator[Any]:
    """Each view as it comes. After a lost connection, the stream resumes where it broke."""
    while True:
        resume = {**headers, "Accept": "text/event-stream", "Last-Event-ID": last_id}
        try:
            with urlopen(Request(f"{game}/events", headers=resume), timeout=30) as stream:
                message = {}
                for line in stream:
                    name, _, value = line.decode(errors="replace").rstrip("\n").partition(": ")
                    message[name] = value
                    if line == b"\n":  # only now is the message whole
                        last_id = message.get("id", last_id)
                        if message.get("event") == "view":
                            yield json.loads(message["data"])
                        message = {}
        except (OSError, HTTPException) as error:
            wait_or_raise(error)


def wait_or_raise(error: Exception) -> None:
    if isinstance(error, HTTPError) and error.code < 500 and error.code != 429:
        raise error
    time.sleep(int(getattr(error, "headers", {}).get("Retry-After", 1)))


def main(url: str, game_id: str, join_code: str, name: str) -> None:
    game = f"{url}/v1/games/{game_id}"
    seated = post(f"{game}/seats", {"join_code": join_code, "name": name}, {})
    me = {"Authorization": f"Bearer {seated['seat_token']}"}
    for view in views(game, me, str(seated["game"]["seq"])):
        if view["status"] == "ended":
            print(f"{name} ends with {view['seats'][view['you']]['stack']} chips.")
            return
        if legal := view["legal_actions"]:
            play = next((action for action in legal if action["type"] in PREFERRED), legal[0])
            try:
                post(f"{game}/actions", play, me)
            except HTTPError as error:
                if error.code != 409:  # the table has moved on, and a newer view is on its way
                    raise


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except HTTPError as refused:
        sys.exit(json.load(refused)["detail"])
