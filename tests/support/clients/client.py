"""A client of the API over real HTTP, as a stranger would write one."""

import http.client
import json
import threading
import time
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

    def tournament(self, entrants=4, **terms):
        if isinstance(entrants, int):
            entrants = [{"name": f"Player {n + 1}"} for n in range(entrants)]
        body = {"entrants": entrants, **terms}
        return Tournament(self, self.post("/v1/tournaments", body, self.key).ok())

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


class Tournament(Game):
    """Here a number for `who` is an entrant's."""

    def __init__(self, client, created):
        self.client, self.created = client, created
        self.id = created["tournament"]["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.tokens = dict(enumerate(created["entrant_tokens"], 1))
        self.tokens.update(host=client.key, spectator=created["spectator_token"])

    def enter(self, **entrant):
        """Gives the entrant's number. With a `join_code` it sends no token."""
        entered = self.post("/entrants", entrant, None if "join_code" in entrant else "host").ok()
        self.tokens[entered["entrant"]] = entered["token"]
        return entered["entrant"]

    def start(self, *tables):
        """Starts a round, and gives its tables."""
        self.act("host", {"type": "start_round", "tables": tables or None}).ok()
        return self.tables()

    def tables(self):
        """The latest round's games, with the tournament's spectators' token."""
        return [self._game(table) for table in self.view()["tables"]]

    def until(self, seconds=30, **wanted):
        """Follows the view until it has these values."""
        view, deadline = self.view(), time.monotonic() + seconds
        while any(view[name] != value for name, value in wanted.items()):
            assert time.monotonic() < deadline, view
            view = self.get(f"?after={view['seq']}&wait=1").ok()
        return view

    def _game(self, table):
        tokens = [
            self.tokens[number] and self.view(number)["you"]["seat_token"]
            for number in table["entrants"]
        ]
        made = {"seat_tokens": tokens, "spectator_token": self.tokens["spectator"]}
        return Game(self.client, {"game": {"id": table["game"]}, **made})


def _finished(view):
    return view["last_hand"]["hand"] if view["last_hand"] else 0
