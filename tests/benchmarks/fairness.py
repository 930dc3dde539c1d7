"""One host's plays while another floods the same worker with each of the heaviest requests.

python -m tests.benchmarks.fairness [seconds for each flood] [pattern for the floods' names]
"""

import asyncio
import json
import multiprocessing
import re
import sys
from contextlib import contextmanager, suppress

from sabacc_api.http.request_limits import LARGEST_UPLOAD
from sabacc_api.startup import create_app_key
from tests.benchmarks import load
from tests.benchmarks.rig import UNLIMITED, megabytes, percentile, postgres, report
from tests.support.clients.client import Client
from tests.support.crowds import large_games
from tests.support.crowds.club import AWKWARD, club
from tests.support.servers.server import Server, environment

CONNECTIONS = 100
PLAYS_A_SECOND = 50
TARGET_MS = 250


def floods(flooder, api):
    """The requests to repeat, by name."""
    games = (
        large_games.stirred(flooder, 5000),
        large_games.scripted(flooder, 40, metadata={AWKWARD: AWKWARD}),
        large_games.ruled(flooder, 100),
        large_games.long_hand(flooder),
    )
    stirred, scripted, ruled, long = (large_games.over_http(flooder, game, api) for game in games)
    crowded = large_games.over_http(flooder, large_games.crowded(flooder, 500), api)
    for _ in range(300):
        flooder.create(metadata={str(key): "x" * 500 for key in range(20)})

    def request(path, token=api.key, body=b"", accept="application/json"):
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: bench\r\nAccept: {accept}\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        return f"{head}Connection: close\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body

    first_turn = long.get("/hands/1/review?as=3&limit=1").ok()["decisions"][0]["seq"] - 1
    what_if = json.dumps({"at": first_turn, "finish": "hard"}).encode()
    odds = b'{"hand":[1,2,3,4,5,-2,-8,6]}'
    return {
        "a hand of 5,000 events": request(f"{stirred.path}/hands/1", stirred.tokens[0]),
        "its audit": request(f"{stirred.path}/hands/1/audit"),
        "its last view": request(f"{stirred.path}?at=5000"),
        "a page of its events": request(f"{stirred.path}/events?limit=1000"),
        "its stream": request(f"{stirred.path}/events", accept="text/event-stream"),
        "the longest script's hands": request(f"{scripted.path}/hands"),
        "the longest script's audit": request(f"{scripted.path}/hands/2/audit"),
        "the longest script's export": request(f"{scripted.path}/export"),
        "its upload": request("/v1/audits", body=scripted.get("/export?hand=2").raw),
        "100 disputes": request(f"{ruled.path}/disputes?limit=100"),
        "100 disputes with evidence": request(f"{long.path}/disputes?limit=100"),
        "a long hand's review": request(f"{long.path}/hands/1/review?as=3"),
        "a what-if that bots finish": request(f"{long.path}/hands/1/what-if", body=what_if),
        "odds at step 5,000": request(f"{stirred.path}/odds?at=5000&as=0"),
        "300 games with the most metadata": request("/v1/games?limit=1000"),
        "the results of 500 players": request(f"{crowded.path}/results"),
        "those results as CSV": request(f"{crowded.path}/results", accept="text/csv"),
        "a leaderboard of 500 accounts": request("/v1/accounts?limit=1000"),
        "an account's 500 hands": request("/v1/accounts/chat:81/hands?limit=1000"),
        "an inbox of 100 disputes": request("/v1/disputes?limit=100"),
        "a page of the feed, with its text": request("/v1/feed?limit=1000&include=text"),
        "odds, with no token": request("/v1/odds", None, odds),
    }


def flood(port, request, answered):
    async def repeat():
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with suppress(ConnectionError):
                writer.write(request)
                status = await reader.readline()
                answered.value += b" 200 " in status
                while await reader.read(1 << 20):
                    pass
            writer.close()

    async def on_every_connection():
        # More uploads than fit a caller's allowance would only get each other refused.
        connections = min(CONNECTIONS, LARGEST_UPLOAD // len(request))
        await asyncio.gather(*[repeat() for _ in range(connections)])

    asyncio.run(on_every_connection())


@contextmanager
def flooding(port, request):
    answered = multiprocessing.Value("i", 0)
    process = multiprocessing.Process(target=flood, args=(port, request, answered))
    process.start()
    try:
        yield answered
    finally:
        process.kill()
        process.join()


def slowest_ms(server, tables, seconds):
    times = load.run(load.paced(server.port, tables, PLAYS_A_SECOND, seconds))
    return 1000 * percentile(times, 99)


def main(seconds="10", only=""):
    seconds, met = float(seconds), True
    with postgres() as database, club(url := database("fairness")) as flooder:
        env, key = environment(url, **UNLIMITED), create_app_key(flooder.parts, "other")
        with Server(env) as server, Client(server.url, flooder.key) as api:
            requests = {
                name: sent for name, sent in floods(flooder, api).items() if re.search(only, name)
            }
        quiet = None
        for name, request in requests.items():
            # A new worker each time, so that a flood meets cold caches and leaves no queue behind.
            with Server(env) as server, Client(server.url, key) as api:
                tables = load.Table.many(api, 2 * load.CONNECTIONS)
                if quiet is None:
                    quiet = slowest_ms(server, tables, seconds)
                    report("99th percentile, quiet", f"{quiet:.0f} ms")
                with flooding(server.port, request) as answered:
                    more = slowest_ms(server, tables, seconds) - quiet
                memory = max(megabytes(server, "VmHWM"))
                pool = sum(megabytes(server, "VmHWM", pools=True))
                held = f"{memory:.0f} MB and {pool:.0f} in the pool"
                figure = f"{more:4.0f} ms more ({answered.value} answered, {held})"
                report(f"flooded with {name}", figure, f"< {TARGET_MS}", more < TARGET_MS)
                met &= more < TARGET_MS
                server.kill()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
