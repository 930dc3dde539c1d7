"""Reading server-sent events, as a browser would."""

import http.client
import json
import time
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass
class Message:
    kind: str  # "message", "view", "problem", or "comment"
    id: int | None
    data: object


class Stream:
    """Use it in a `with`. Iterating ends when the server closes the stream."""

    def __init__(self, game, who="host", query="", url=None, headers=None):
        token = game.tokens.get(who, who)
        self._connection = http.client.HTTPConnection(
            urlsplit(url or game.client.url).netloc, timeout=30
        )
        authorized = {"Authorization": f"Bearer {token}"} if token else {}
        sent = {"Accept": "text/event-stream", **authorized, **(headers or {})}
        self._connection.request("GET", f"{game.path}/events{query}", headers=sent)
        self.response = self._connection.getresponse()
        self.events = []

    def __iter__(self):
        assert self.response.status == 200, self.response.read()
        fields, give_up = {}, time.monotonic() + 60
        while line := self.response.readline().decode():
            assert time.monotonic() < give_up, "What the test waits for never came."
            name, _, value = line.rstrip("\n").partition(": ")
            if line.startswith(":"):
                yield Message("comment", None, value)
            elif name:
                fields[name] = value
            elif "data" in fields:
                number = int(fields["id"]) if "id" in fields else None
                message = Message(
                    fields.get("event", "message"), number, json.loads(fields["data"])
                )
                fields = {}
                if message.kind == "message":
                    self.events.append(message.data)
                yield message

    def view(self, wanted=lambda view: True):
        """The next view that is `wanted`. The events on the way gather in `events`."""
        return next(m.data for m in self if m.kind == "view" and wanted(m.data))

    def close(self):
        self.response.close()
        self._connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
