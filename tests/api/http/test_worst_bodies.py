"""The costliest bodies that fit the size limit are refused within a cap on memory and time."""

from sabacc_api.app import LARGEST_BODY
from tests.support.clients.contract import CheckedClient
from tests.support.servers.server import COMMAND, Server

# For each process: 200 MB of data, and 15 seconds of processor time, its start included.
CAPPED = ["sh", "-c", 'ulimit -d 204800 && ulimit -t 15 && exec "$@"', "sh", *COMMAND]


def filled(opening, item, closing):
    """As many items as will fit. A %d in one is its number."""
    count = (LARGEST_BODY - len(opening + closing)) // (len(item) + 1 + 4 * ("%d" in item))
    return (opening + ",".join(item.replace("%d", str(n)) for n in range(count)) + closing).encode()


def test_each_is_refused_and_the_server_goes_on(server):
    seats = '{"seats":[{},{}],'
    unknown_cards = [f"card {n}" for n in range(78)]
    games = [
        b"[" * LARGEST_BODY,
        b'{"a":' * (LARGEST_BODY // 5),
        filled("{", '"k%d":0', "}"),
        filled('{"seats":[', "{}", "]}"),
        filled(seats + '"metadata":{', '"k%d":""', "}}"),
        filled(seats + '"options":{"big_blind":[', "[]", "]}}"),
        filled(seats + '"options":{"big_blind":[', "0.5", "]}}"),
        filled(seats + '"script":[{"dice":[', "7", "]}]}"),
        filled('{"seats":[{},{"name":"', "x", '"}]}'),
        {"seats": [{}, {}], "script": [{"cards": unknown_cards, "dice": [7] * 500}] * 200},
        {"seats": [{}, {}], "script": [{"cards": unknown_cards}] * 200},
    ]
    questions = {
        "verdicts": {"hands": [unknown_cards] * 8, "options": {"max_hand_size": 76}},
        "odds": {"hand": ["x" * 64] * 2, "seen": unknown_cards},
        "settlements": {"seats": [{"stack": 0, "cards": ["x" * 2000] * 8}] * 8},
    }

    with Server(server.env, command=CAPPED) as capped, CheckedClient(capped.url, server.key) as api:
        for body in games:
            reply = api.post("/v1/games", body, api.key, key="worst")
            assert (reply.problem, len(reply.raw) < 1000) == ((422, "invalid"), True)
        for route, body in questions.items():
            assert api.post(f"/v1/{route}", body).problem == (422, "invalid")
        nested = b",".join([b"[" * 10 + b"]" * 10] * 140_000)
        upload = b'{"format":"sabacc-record/1","events":[{"data":[%b]}]}' % nested
        assert api.post("/v1/audits", upload, api.key).problem == (422, "invalid")

        api.create().act(0, "deal").ok()
