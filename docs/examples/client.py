"""Joins a table by its code, follows the stream and plays: client.py URL GAME JOIN_CODE NAME

It signs every action (pip install pynacl), adds entropy to every deal, and keeps its public key and
its receipts in the current folder, for `sabacc verify --player-key … --receipt …`.
"""

import json
import secrets
import sys
import time
import uuid
from collections.abc import Iterator
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from nacl.signing import SigningKey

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


def signed(action: dict[str, Any], view: Any, key: SigningKey) -> dict[str, Any]:
    """The action with its proof, as docs/record-format.md specifies under "Signed plays"."""
    action = {name: value for name, value in action.items() if name not in ("seen_seq", "label")}
    text = json.dumps(action, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    salt = secrets.token_bytes(16)
    commit = sha256(salt + text.encode()).hexdigest()
    signature = key.sign(f"sabacc-play/1 {view['id']} {view['head']} {commit}".encode()).signature
    proof = {"salt": salt.hex(), "signature": signature.hex()}
    return {**action, "seen_seq": view["seq"], "proof": proof}


def main(url: str, game_id: str, join_code: str, name: str) -> None:
    game, key = f"{url}/v1/games/{game_id}", SigningKey.generate()
    public_key = bytes(key.verify_key).hex()
    seated = post(
        f"{game}/seats", {"join_code": join_code, "name": name, "public_key": public_key}, {}
    )
    kept = f"{game_id}-seat-{seated['seat']:d}"
    Path(f"{kept}.pub").write_text(public_key)
    stirred_in = None  # the last hand in or after which we added entropy
    me = {"Authorization": f"Bearer {seated['seat_token']}"}
    for view in views(game, me, str(seated["game"]["seq"])):
        if view["status"] == "ended":
            print(f"{name} ends with {view['seats'][view['you']]['stack']} chips.")
            return
        if view["hand"] != stirred_in:
            action = {"type": "entropy", "value": secrets.token_hex(16)}
        elif legal := view["legal_actions"]:
            action = next((play for play in legal if play["type"] in PREFERRED), legal[0])
        else:
            continue
        try:
            reply = post(f"{game}/actions", signed(action, view, key), me)
        except HTTPError as error:
            if error.code != 409:  # the table has moved on, and a newer view is on its way
                raise
        else:
            stirred_in = view["hand"]
            with open(f"{kept}.receipts", "a") as receipts:
                print(json.dumps(reply["receipt"]), file=receipts)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except HTTPError as refused:
        sys.exit(json.load(refused)["detail"])
