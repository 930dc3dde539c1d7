"""Holding what clients were told against the log, which is read with no help from the service."""

from collections import Counter, defaultdict

from tests.support.clients.commands import output_of
from tests.support.crowds.history import History, is_tournament

# The server sends these to a tournament's table as the host. No crowd does.
_STEPS = ("create_game", "remove_player", "end_game", "hold_deals")


def tournament_of(created):
    cited = created["data"].get("table", {}).get("settings", {}).get("tournament")
    return cited and cited["id"]


def is_real(created):
    return bool(created["data"].get("table", {}).get("settings", {}).get("real_cards"))


def reckon(receipts, env, history=None):
    """The commands that people sent are exactly those with receipts, and every game verifies."""
    history = history or History(env)
    bots, real, games, stored, signatures, events = set(), set(), set(), Counter(), {}, 0
    for entry in history.entries():
        events += 1
        game = entry["game"]
        if entry["seq"] == 1:
            at_tournament = tournament_of(entry)
        if "command" in entry:
            is_step = at_tournament and entry["command"]["type"] in _STEPS
        if entry["type"] == "game_created":
            seats = enumerate(entry["data"]["table"]["seats"])
            bots |= {(game, number) for number, seat in seats if seat.get("bot")}
            games.add(game)
            real |= {game} if is_real(entry) else set()
        by_server = entry["by"] in ("clock", "operator") or (game, entry["by"]) in bots
        if "signature" in entry and not (by_server or is_step):
            stored[_identity(entry)] += 1
            signatures[_identity(entry)] = entry["signature"]["value"]
    told = Counter(map(_identity, receipts))
    assert not told - stored, "These were acknowledged, and are not in the log."
    assert not stored - told, "These are in the log twice, or were never acknowledged."
    for receipt in signed(receipts):
        assert receipt["signature"]["value"] == signatures[_identity(receipt)]
    dealt, reported = (len(each & history.stored) for each in (games - real, real))
    partly = f", {reported:,} verified but for a scripted shuffle or real cards" * bool(reported)
    assert f": {dealt:,} verified{partly}, 0 failed." in output_of("audit", "--all", env=env)
    return {"games": len(games), "receipts": len(receipts), "events": events}


def signed(receipts):
    return [each for each in receipts if "signature" in each or not is_tournament(each["game"])]


def appends_in(env, folder=None):
    """The stream, first seq and last seq of each append, in order."""
    appends, last = [], Counter()
    for entry in History(env, folder).entries():
        if "signature" in entry:
            appends.append((entry["game"], last[entry["game"]] + 1, entry["seq"]))
            last[entry["game"]] = entry["seq"]
    return sorted(appends)


def append_of(item):
    return item["game"] or item["tournament"], item["first_seq"], item["last_seq"]


def reckon_items(items, appends):
    """A feed's items are these appends, once each, and each game's came in order."""
    spans = [append_of(item) for item in items]
    assert set(spans) == set(appends), set(spans) ^ set(appends)
    assert sorted(spans, key=lambda span: span[0]) == appends, "Some came twice, or out of order."


def reckon_results(client, accounts, history, season, erased):
    """The list of games, their results and the leaderboard say what the log does.

    `accounts` has those of each game's seats. Nobody may have left a game, and none be moving.
    The tournaments add their `season`.
    """
    sums, last_seqs = _sums_in(history)
    listed = {game["id"]: game["seq"] for game in every(client, "games")}
    assert listed == last_seqs, listed.items() ^ last_seqs.items()
    totals = defaultdict(Counter)
    for game, seats in accounts.items():
        if game in history.stored:
            _reckon_players(client, game, sums, erased)
        for seat, account in enumerate(seats):
            # A game that dealt it no hand is not one of its games.
            if sums[game, seat]["hands"] and account not in erased:
                totals[account].update(sums[game, seat], games=1)
    for account, won in season.items():
        totals[account].update(games=won["games"], points=won["points"])
    summed = ("games", "hands", "hands_won", "net", "owed", "points")
    board = {
        row["account"]: Counter({name: row[name] for name in summed})
        for row in every(client, "accounts")
    }
    assert board == totals, (board, totals)
    return {"hands of accounts": sum(total["hands"] for total in totals.values())}


def _reckon_players(client, game, sums, erased):
    for player in client.get(f"/v1/games/{game}/results", client.key).ok()["players"]:
        logged = sums[game, player["seat"]]
        assert (player["hands"], player["hands_won"]) == (logged["hands"], logged["hands_won"])
        assert not {player["name"], player["account"]} & erased


def _sums_in(history):
    """Each seat's sums, by game and seat; and the last seq of each game that is still stored."""
    sums, last_seqs, results, in_hand = defaultdict(Counter), {}, {}, False
    for entry in history.entries():
        game, kind, data = entry["game"], entry["type"], entry["data"]
        if game in history.stored and not is_tournament(game):
            last_seqs[game] = entry["seq"]
        if kind in ("game_created", "hand_started", "hand_ended"):
            in_hand = kind == "hand_started"
        if kind == "hand_ended":
            results[data["result"]["hand"]] = data["result"]
            _add(sums, game, data["result"], 1)
        elif kind == "report_withdrawn":
            _add(sums, game, results[data["hand"]], -1)
        elif kind == "sabacc_pot_won" and not in_hand:  # a share of it, as the game ends
            sums[game, data["seat"]].update(net=data["chips"])
    return sums, last_seqs


def _add(sums, game, result, sign):
    for seat in result["dealt_in"]:
        won = sign * (seat in result["winners"])
        sums[game, seat].update(hands=sign, hands_won=won, net=sign * result["net"][seat])


def every(client, kind, query=""):
    page = client.get(f"/v1/{kind}?{query}", client.key).ok()
    yield from page[kind]
    while page["next"]:
        page = client.get(f"/v1/{kind}?{query}after={page['next']}", client.key).ok()
        yield from page[kind]


def _identity(entry):
    return entry["game"], entry["seq"], entry["hash"]
