"""A load generator that is light enough to share two cores with the server."""

import asyncio
import gc
import os
import random
import time
from collections import deque
from itertools import count
from selectors import SelectSelector

import msgspec

from sabacc.record.entries import Signer
from sabacc.record.proofs import action_commit, play_statement

CONNECTIONS = 32
_keys = count()


class _Seat(msgspec.Struct):
    bet: int


class _View(msgspec.Struct):
    seq: int
    head: str
    hand: int
    turn: int
    phase: str
    seats: list[_Seat]


class _Reply(msgspec.Struct):
    game: _View


_read = msgspec.json.Decoder(_Reply).decode


def post(path, body, headers=""):
    body = msgspec.json.encode(body)
    head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json\r\n{headers}"
    return b"%bContent-Length: %d\r\n\r\n%b" % (head.encode(), len(body), body)


def next_play(phase, owed, rng):
    """Legal in a `standard` game with deep stacks, so that no view need be fetched."""
    if phase == "betting" and owed:
        return {"type": "fold" if rng.random() < 0.15 else "call"}
    if phase == "betting":
        return {"type": "check"}
    return {"type": rng.choice(["draw", "stand"]) if phase == "drawing" else "deal"}


class Table:
    """A four-seat `standard` game. Each play has its seat's token and an Idempotency-Key."""

    def __init__(self, game, seen_seq=True):
        self.game, self.seen_seq = game, seen_seq
        self.view = msgspec.convert(game.view(), _View)
        self.random = random.Random(0)

    @classmethod
    def many(cls, api, tables):
        """Every seat has an account, so each hand also adds to four people's totals."""
        seats = [{"stack": 10**9, "account": f"member:{n}"} for n in range(4 * tables)]
        made = [cls(api.create(seats[n : n + 4])) for n in range(0, len(seats), 4)]
        for number, table in enumerate(made):
            table.random.seed(number)
        return made

    def request(self):
        view = self.view
        top = max(seat.bet for seat in view.seats)
        play = next_play(view.phase, top - view.seats[view.turn].bet, self.random)
        if view.phase == "betting" and not top and self.random.random() < 0.15:
            play = {"type": "bet", "to": 20}
        if self.seen_seq:
            play["seen_seq"] = view.seq
        play = self.as_sent(play)
        token, key = self.game.tokens[view.turn], next(_keys)
        headers = f"Authorization: Bearer {token}\r\nIdempotency-Key: {key}\r\n"
        return post(f"{self.game.path}/actions", play, headers)

    def as_sent(self, play):
        return play

    def answered(self, body, sent_at):
        self.view = _read(body).game


class SignedTable(Table):
    """Each seat has a key, and signs every play."""

    def __init__(self, game):
        self.keys = [Signer(os.urandom(32)) for _ in game.created["seat_tokens"]]
        for seat, key in enumerate(self.keys):
            game.act(seat, {"type": "set_key", "public_key": key.public.public_key}).ok()
        super().__init__(game)

    def as_sent(self, play):
        seen_seq, salt = play.pop("seen_seq"), os.urandom(16).hex()
        statement = play_statement(self.game.id, self.view.head, action_commit(salt, play))
        signature = self.keys[self.view.turn].sign(statement)["value"]
        return play | {"seen_seq": seen_seq, "proof": {"salt": salt, "signature": signature}}


class Link(asyncio.Protocol):
    """One kept-alive connection, with one request at a time."""

    def connection_made(self, transport):
        self.transport, self.buffer, self.reply = transport, b"", None

    def ask(self, request):
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self.reply

    def data_received(self, data):
        self.buffer += data
        head, _, body = self.buffer.partition(b"\r\n\r\n")
        if body.endswith(b"\n"):  # a JSON reply is one line
            self.buffer = b""
            if head.startswith(b"HTTP/1.1 200"):
                self.reply.set_result(body)
            else:
                self.reply.set_exception(AssertionError(head + body))

    def connection_lost(self, error):
        if self.reply and not self.reply.done():
            self.reply.set_exception(ConnectionError("The server hung up."))


async def connect(port, protocol=Link):
    return (await asyncio.get_running_loop().create_connection(protocol, "127.0.0.1", port))[1]


async def flat_out(port, tables, seconds):
    """How many requests were answered. Each connection takes whichever table has waited longest."""
    waiting, until = deque(tables), time.perf_counter() + seconds

    async def work(link):
        answered = 0
        while (now := time.perf_counter()) < until:
            table = waiting.popleft()
            table.answered(await link.ask(table.request()), now)
            waiting.append(table)
            answered += 1
        link.transport.close()
        return answered

    return sum(await asyncio.gather(*[work(await connect(port)) for _ in range(CONNECTIONS)]))


async def paced(port, tables, rate, seconds):
    """The latencies of requests that arrive at random, whether or not others are answered yet."""
    waiting, links = deque(tables), asyncio.Queue()
    for _ in range(2 * CONNECTIONS):
        links.put_nowait(await connect(port))
    latencies, rng = [], random.Random(1)

    async def ask():
        began = time.perf_counter()
        link = await links.get()
        table = waiting.popleft()
        table.answered(await link.ask(table.request()), began)
        latencies.append(time.perf_counter() - began)
        waiting.append(table)
        links.put_nowait(link)

    async with asyncio.TaskGroup() as asked:
        due = time.perf_counter()
        for _ in range(int(rate * seconds)):
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            asked.create_task(ask())
    while not links.empty():
        links.get_nowait().transport.close()
    return latencies


def run(work):
    """On select(), which unlike epoll can sleep for less than a millisecond."""
    gc.freeze()  # a pause here would count as the server's
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(SelectSelector())) as runner:
        return runner.run(work)
