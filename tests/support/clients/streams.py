"""Reading server-sent events, as a browser would."""

import http.client
import json
import time
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass
class Message:
    kind: str  # "message", "view", "problem", or "comment"
    id: int | str | None
    data: object


class Stream:
    """Use it in a `with`. Iterating ends when the server closes the stream."""

    _id_type = int

    def __init__(self, game, who="host", query="", url=None, headers=None):
        token = game.tokens.get(who, who)
        self._open(url or game.client.url, f"{game.path}/events{query}", token, headers)

    def _open(self, url, path, token, headers):
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
        authorized = {"Authorization": f"Bearer {token}"} if token else {}
        sent = {"Accept": "text/event-stream", **authorized, **(headers or {})}
        self._connection.request("GET", path, headers=sent)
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
                given = self._id_type(fields["id"]) if "id" in fields else None
                message = Message(fields.get("event", "message"), given, json.loads(fields["data"]))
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


class FeedStream(Stream):
    """The feed of the client's app key."""

    _id_type = str

    def __init__(self, client, query="", headers=None):
        self._open(client.url, f"/v1/feed{query}", client.key, headers)

    def item(self):
        return next(message for message in self if message.kind != "comment")
