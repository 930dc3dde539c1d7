"""A client of the API over real HTTP, as a stranger would write one."""

import http.client
import json
import threading
import uuid
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    raw: bytes

    @property
    def json(self):
        return json.loads(self.raw)

    @property
    def text(self):
        return self.raw.decode()

    @property
    def problem(self):
        """The status and code of an error."""
        assert self.headers["Content-Type"] == "application/problem+json", self.raw
        return self.status, self.json["code"]

    def ok(self):
        assert self.status in (200, 201), self.raw
        return self.json


class Client:
    """Each thread keeps one connection. A body of bytes is sent as it is."""

    def __init__(self, url, key=None, timeout=60):
        self.url, self.key, self._timeout = url, key, timeout
        self._local = threading.local()
        self._connections = []

    def request(self, method, path, token=None, body=None, headers=None):
        if not hasattr(self._local, "connection"):
            self._local.connection = http.client.HTTPConnection(
                urlsplit(self.url).netloc, timeout=self._timeout
            )
            self._connections.append(self._local.connection)
        connection = self._local.connection
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        except (OSError, http.client.HTTPException):
            connection.close()
            raise

    def get(self, path, token=None, headers=None):
        return self.request("GET", path, token, None, headers)

    def post(self, path, body, token=None, key=None):
        return self.request("POST", path, token, body, {"Idempotency-Key": key} if key else None)

    def delete(self, path, token=None):
        return self.request("DELETE", path, token)

    def appoint(self, role, name=None):
        """The token of a new member of staff."""
        member = {"name": name or uuid.uuid4().hex, "role": role}
        return self.post("/v1/staff", member, self.key).ok()["token"]

    def create(self, seats=2, **settings):
        seats = [{"name": f"Player {n}"} for n in range(seats)] if isinstance(seats, int) else seats
        return Game(self, self.post("/v1/games", {"seats": seats, **settings}, self.key).ok())

    def close(self):
        for connection in self._connections:
            connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Game:
    """Wherever it takes `who`, that is a seat's number, "host", "spectator" or a token."""

    def __init__(self, client, created):
        self.client, self.created = client, created
        self.id = created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.tokens = dict(enumerate(created["seat_tokens"]))
        self.tokens.update(host=client.key, spectator=created["spectator_token"])

    def get(self, path="", who="host", headers=None):
        return self.client.get(self.path + path, self.tokens.get(who, who), headers)

    def post(self, path, body, who="host", key=None):
        return self.client.post(self.path + path, body, self.tokens.get(who, who), key)

    def view(self, who="host"):
        return self.get("", who).ok()

    def act(self, who, action, key=None):
        return self.post(
            "/actions", {"type": action} if isinstance(action, str) else action, who, key
        )

    def events(self, who="host"):
        events, after = [], 0
        while after is not None:
            page = self.get(f"/events?after={after}", who).ok()
            events, after = events + page["events"], page["next"]
        return events

    def play_hands(self, hands, rng, each=lambda seat, reply: None):
        """Plays `legal_actions` at random until so many more hands are over, or none can be."""
        view = self.view()
        goal = _finished(view) + hands
        while view["turn"] is not None and _finished(view) < goal:
            seat = view["turn"]
            legal = (view if view["you"] == seat else self.view(seat))["legal_actions"]
            reply = self.act(seat, rng.choice(legal)).ok()
            each(seat, reply)
            view = reply["game"]
        return view


def _finished(view):
    return view["last_hand"]["hand"] if view["last_hand"] else 0
