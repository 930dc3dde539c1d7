"""Holding what clients were told against the log, which is read with no help from the service."""

import json
from collections import Counter, defaultdict

import psycopg

from tests.support.clients.commands import output_of


def entries_in(env):
    with psycopg.connect(env["SABACC_DATABASE_URL"]) as connection:
        for (body,) in connection.cursor().stream("SELECT body FROM events ORDER BY game, seq"):
            yield json.loads(body)


def reckon(receipts, env):
    """The commands that people sent are exactly those with receipts, and every game verifies."""
    bots, stored, events = set(), Counter(), 0
    for entry in entries_in(env):
        events += 1
        if entry["type"] == "game_created":
            seats = enumerate(entry["data"]["table"]["seats"])
            bots |= {(entry["game"], number) for number, seat in seats if seat.get("bot")}
        by_server = entry["by"] in ("clock", "operator") or (entry["game"], entry["by"]) in bots
        if "signature" in entry and not by_server:
            stored[_identity(entry)] += 1
    told = Counter(map(_identity, receipts))
    assert not told - stored, "These were acknowledged, and are not in the log."
    assert not stored - told, "These are in the log twice, or were never acknowledged."
    games = len({receipt["game"] for receipt in receipts})
    assert f": {games:,} verified, 0 failed." in output_of("audit", "--all", env=env)
    return {"games": games, "receipts": len(receipts), "events": events}


def appends_in(env):
    """The game, first seq and last seq of each append in the log, in order."""
    appends, last = [], Counter()
    for entry in entries_in(env):
        if "signature" in entry:
            appends.append((entry["game"], last[entry["game"]] + 1, entry["seq"]))
            last[entry["game"]] = entry["seq"]
    return appends


def append_of(item):
    return item["game"], item["first_seq"], item["last_seq"]


def reckon_items(items, appends):
    """A feed's items are these appends, once each, and each game's came in order."""
    spans = [append_of(item) for item in items]
    assert set(spans) == set(appends), set(spans) ^ set(appends)
    assert sorted(spans, key=lambda span: span[0]) == appends, "Some came twice, or out of order."


def reckon_results(client, accounts, env):
    """The list of games, their results and the leaderboard say what the log does.

    `accounts` has those of each game's seats. Nobody may have left a game, and none be moving.
    """
    sums, last_seqs = _sums_in(env)
    listed = {game["id"]: game["seq"] for game in _every(client, "games")}
    assert listed == last_seqs, listed.items() ^ last_seqs.items()
    totals = defaultdict(Counter)
    for game, seats in accounts.items():
        for player in client.get(f"/v1/games/{game}/results", client.key).ok()["players"]:
            logged = sums[game, player["seat"]]
            assert (player["hands"], player["hands_won"]) == (logged["hands"], logged["hands_won"])
        for seat, account in enumerate(seats):
            if sums[game, seat]["hands"]:  # a game that dealt it no hand is not one of its games
                totals[account].update(sums[game, seat], games=1)
    summed = ("games", "hands", "hands_won", "net", "owed")
    board = {
        row["account"]: Counter({name: row[name] for name in summed})
        for row in _every(client, "accounts")
    }
    assert board == totals, (board, totals)
    return {"hands of accounts": sum(total["hands"] for total in totals.values())}


def _sums_in(env):
    """Each seat's sums, by game and seat; and each game's last seq."""
    sums, last_seqs, in_hand = defaultdict(Counter), {}, False
    for entry in entries_in(env):
        game, kind, data = entry["game"], entry["type"], entry["data"]
        last_seqs[game] = entry["seq"]
        if kind in ("game_created", "hand_started", "hand_ended"):
            in_hand = kind == "hand_started"
        if kind == "hand_ended":
            result = data["result"]
            for seat in result["dealt_in"]:
                won = int(seat in result["winners"])
                sums[game, seat].update(hands=1, hands_won=won, net=result["net"][seat])
        elif kind == "sabacc_pot_won" and not in_hand:  # a share of it, as the game ends
            sums[game, data["seat"]].update(net=data["chips"])
    return sums, last_seqs


def _every(client, kind):
    page = client.get(f"/v1/{kind}", client.key).ok()
    yield from page[kind]
    while page["next"]:
        page = client.get(f"/v1/{kind}?after={page['next']}", client.key).ok()
        yield from page[kind]


def _identity(signed):
    return signed["game"], signed["seq"], signed["hash"], signed["signature"]["value"]
