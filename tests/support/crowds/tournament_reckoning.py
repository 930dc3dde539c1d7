"""Holding a crowd's tournaments, pruned files and erasures against what its clients were told."""

import json
from collections import Counter, defaultdict

import psycopg

from tests.support.clients.commands import command
from tests.support.crowds.history import is_tournament, records_in
from tests.support.crowds.organisers import STACK
from tests.support.crowds.reckoning import every, is_real, tournament_of


def reckon_tournaments(views, history):
    """No table, chip or place was lost or doubled. `views` has each one's last, by its id."""
    logs, opened = defaultdict(lambda: defaultdict(list)), defaultdict(dict)
    for entry in history.entries():
        if is_tournament(entry["game"]):
            logs[entry["game"]][entry["type"]].append(entry["data"])
        elif entry["seq"] == 1 and (tournament := tournament_of(entry)):
            stacks = [seat["stack"] for seat in entry["data"]["table"]["seats"]]
            opened[tournament][entry["game"]] = stacks
    assert logs.keys() == opened.keys() == views.keys()
    for tournament, log in logs.items():
        drawn, closed = log["table_drawn"], log["table_closed"]
        assert opened[tournament] == {table["game"]: table["stacks"] for table in drawn}
        for tables in (drawn, closed):
            assert sorted(table["game"] for table in tables) == sorted(opened[tournament])
        standings = {row["entrant"]: row for row in views[tournament]["standings"]}
        stacks = _followed_through(drawn, closed, dict.fromkeys(standings, STACK))
        assert sum(stacks.values()) == STACK * len(log["entrant_entered"])
        assert stacks == {number: row["stack"] for number, row in standings.items()}
        placed = [(each["entrant"], each["place"]) for each in log["entrant_placed"]]
        assert sorted(placed) == sorted((n, row["place"]) for n, row in standings.items())
        places = sorted(place for _, place in placed)
        assert places == [places.index(place) + 1 for place in places]  # equals share the better
    return {"tournaments": len(logs), "tournaments' tables": sum(map(len, opened.values()))}


def _followed_through(drawn, closed, stacks):
    """Each entrant must sit down with what they last stood up with."""
    results = {table["game"]: table["result"]["seats"] for table in closed}
    for table in drawn:
        assert table["stacks"] == [stacks[number] for number in table["entrants"]]
        for number, seat in zip(table["entrants"], results[table["game"]], strict=True):
            stacks[number] = seat["stack"]
    return stacks


def season_in(views, erased):
    """What the tournaments add to each account's row."""
    season = defaultdict(Counter)
    for view in views.values():
        if view["round"] == 1 and not any(table["hands"] for table in view["tables"]):
            continue  # it was ended before any hand, so it is nobody's game
        for row in view["standings"]:
            if row["account"] and row["account"] not in erased:
                won = int(row["place"] == 1)
                season[row["account"]].update(games=1, games_won=won, points=row["points"])
    return season


def reckon_season(client, label, season):
    rows = every(client, "accounts", f"sort=points&metadata.season={label}&")
    summed = ("games", "games_won", "points", "hands", "net")
    board = {row["account"]: Counter({name: row[name] for name in summed}) for row in rows}
    assert board == season, (board, season)


def reckon_files(client, tournaments, receipts, history, folder, env):
    """Each pruned file, and each other tournament's export, verifies and holds its receipts."""
    keys, held = folder / "keys.json", folder / "receipts.json"
    keys.write_bytes(client.get("/v1/keys").raw)
    files, told = dict(history.files), defaultdict(list)
    for receipt in receipts:
        told[receipt["game"]].append(receipt)
    for stream in history.files:
        kind = "tournaments" if is_tournament(stream) else "games"
        gone = client.get(f"/v1/{kind}/{stream}", client.key)
        assert gone.problem == (410, "deleted")
        last = next(records_in(files[stream]))["events"][-1]
        assert gone.json["receipt"]["hash"] == last["hash"]
        told[stream].append(gone.json["receipt"])
    for stream in tournaments.keys() - files.keys():
        files[stream] = folder / f"export-{stream}.jsonl"
        files[stream].write_bytes(client.get(f"/v1/tournaments/{stream}/export", client.key).raw)
    for path in files.values():
        firsts = [record["events"][0] for record in records_in(path)]
        held.write_text(json.dumps([each for first in firsts for each in told[first["game"]]]))
        done = command("verify", path, "--key", keys, "--receipt", held, "--json", env=env)
        assert done.exit_code in (0, 3), done.output
        report = json.loads(done.stdout)
        verdict = "partly_verified" if is_real(firsts[-1]) else "verified"
        assert (report["verdict"], report["findings"]) == (verdict, []), report
    pruned = Counter("tournaments" if is_tournament(each) else "games" for each in history.files)
    return {f"{kind} pruned": pruned[kind] for kind in ("games", "tournaments")}


def reckon_erasures(client, erased, others, history, env):
    """Nothing names the `erased`, and the database knows of no more people than the `others`."""
    for account in erased:
        assert client.get(f"/v1/accounts/{account}", client.key).problem == (404, "not_found")
    pages = [json.dumps(list(every(client, "games")))] + [
        client.get(f"/v1/tournaments/{stream}", client.key).text
        for stream in filter(is_tournament, history.stored)
    ]
    assert not [page for page in pages if "guest:" in page]
    with psycopg.connect(env["SABACC_DATABASE_URL"]) as connection:
        having = "SELECT table_name FROM information_schema.columns WHERE column_name = 'digest'"
        each = [f"SELECT digest FROM {name}" for (name,) in connection.execute(having)]
        assert len(connection.execute(" UNION ".join(each)).fetchall()) == len(others)
    return {"people erased": len(erased)}
