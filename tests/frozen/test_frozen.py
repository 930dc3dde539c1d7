"""Every release opens, migrates, replays and verifies what earlier ones wrote.

If one of these fails, mend the code. A set is never changed or frozen again.
"""

import json
from zipfile import ZipFile

import pytest

from sabacc.audit import read_export
from sabacc.audit.retelling import retell
from sabacc.rulesets import RULESETS
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.recovery import exposed_seeds
from sabacc_api.recovery.backups import DROPPED_TABLES, TABLES
from sabacc_api.settings import Settings
from sabacc_api.startup import connected
from tests.frozen.freeze import freeze
from tests.support.clients.client import Client
from tests.support.clients.commands import output_of
from tests.support.crowds.club import tables_of
from tests.support.records.frozen import FROZEN, SETS, expected, export_in, loaded, outcome_of
from tests.support.records.specimens import ALL_KINDS
from tests.support.servers.copies import rows_kept_in
from tests.support.servers.embedded import sql
from tests.support.servers.server import Server, environment

each_set = pytest.mark.parametrize("name", SETS)


def rows_in(name):
    with ZipFile(FROZEN / name / "backup.zip") as backup:
        return json.loads(backup.read("manifest.json"))["rows"]


def test_the_first_set_holds_every_rule_set_and_kind_of_event_of_its_release():
    exports = expected("1.0.0")["exports"]
    records = [json.loads(export_in("1.0.0", export)) for export in exports]
    kinds = {event["type"] for record in records for event in record["events"]}

    assert len(exports.keys() & RULESETS.keys()) == 9
    assert len(kinds) == 76
    assert kinds <= ALL_KINDS


def test_the_sets_hold_every_kind_of_event_and_rows_of_every_table():
    """If this fails, more is stored than before: extend freeze.py, and add a set."""
    kinds, filled = set(), set()
    for name in SETS:
        for export in expected(name)["exports"]:
            kinds |= {event["type"] for event in json.loads(export_in(name, export))["events"]}
        filled |= {table for table, rows in rows_in(name).items() if rows}

    assert kinds == ALL_KINDS
    assert filled == {*TABLES, *DROPPED_TABLES}


@each_set
def test_the_exports_replay_and_verify_as_they_did(name):
    keys = (FROZEN / name / "keys.json").read_bytes()
    for export, outcome in expected(name)["exports"].items():
        data = export_in(name, export)

        assert outcome_of(data, keys) == outcome, export
        assert outcome["verdict"] == "verified" or export.startswith(("unfinished", "with-"))
        assert any(" deals hand " in line for line in retell(read_export(data)))


def players_in(export):
    first, *later = export["events"]
    return first["data"]["table"]["players"] + sum(e["type"] == "player_seated" for e in later)


@each_set
def test_the_dump_migrates_verifies_and_plays_on(name, new_database):
    facts, url = expected(name), new_database()
    env = loaded(name, url)

    output_of("migrate", env=env)
    assert (
        output_of("audit", "--all", env=env)
        .splitlines()[-1]
        .startswith(f"{rows_in(name)['games']} games: ")
    )
    with connected(Settings(url, facts["secret"])) as parts:
        parts[AccountTotals].catch_up()  # as any worker would, and a rebuild does
    migrated = tables_of(url)
    output_of("rebuild", env=env)
    assert tables_of(url) == migrated

    with Server(env, arguments=["--no-reseed"]) as server, Client(server.url) as client:
        keys = client.get("/v1/keys").raw
        assert json.loads(keys) == json.loads((FROZEN / name / "keys.json").read_bytes())
        rows = client.get("/v1/games", facts["app_key"]).ok()["games"]
        listed = {row["id"]: row for row in rows}
        inbox = client.get("/v1/disputes?limit=100", facts["app_key"]).ok()["disputes"]
        assert inbox
        for export, game in facts["games"].items():
            served = client.get(f"/v1/games/{game}/export", facts["app_key"])
            frozen = json.loads(export_in(name, export))["events"]
            assert served.json["events"][: len(frozen)] == frozen
            added = [event["type"] for event in served.json["events"][len(frozen) :]]
            was_clear = name == "1.0.0" and listed[game]["status"] != "ended"
            assert added == ["seed_replaced"] * was_clear
            view = client.get(f"/v1/games/{game}", facts["app_key"]).ok()
            assert [seat["stack"] for seat in view["seats"]] == facts["exports"][export]["stacks"]
            results = client.get(f"/v1/games/{game}/results", facts["app_key"]).ok()
            held = {row["player"]: row["chips_out"] for row in results["players"]}
            assert (listed[game]["seq"], len(held)) == (view["seq"], players_in(served.json))
            assert all(
                held[s["player"]] == s["stack"] for s in listed[game]["seats"] if s["player"]
            )
            opened = [e for e in served.json["events"] if e["type"] == "dispute_opened"]
            assert [row["opened_at"] for row in inbox if row["game"] == game] == [
                e["at"] for e in opened
            ]
        path, draw = f"/v1/games/{facts['games']['unfinished']}/actions", facts["next_draw"]
        drawn = client.post(path, {"type": "draw"}, draw["token"]).ok()["events"][0]
        assert drawn["secrets"][0]["value"]["card"] == draw["card"]


@each_set
def test_the_backup_restores_to_the_same_database(name, new_database, monkeypatch):
    # New seeds are random, so both databases keep their old ones here.
    monkeypatch.setattr(exposed_seeds, "games_with_clear_seeds", lambda _: [])
    dumped, restored = new_database(), new_database()
    output_of("migrate", env=loaded(name, dumped))
    sql(dumped, "UPDATE webhooks SET stopped = 'paused' WHERE stopped IS NULL")
    env = environment(restored, SABACC_SECRET=expected(name)["secret"])

    output_of("restore", FROZEN / name / "backup.zip", "--no-reseed", env=env)

    assert rows_kept_in(restored) == rows_kept_in(dumped)


@each_set
def test_a_set_cannot_be_frozen_again(name):
    with pytest.raises(SystemExit, match="never changed"):
        freeze(FROZEN / name)


@pytest.mark.thorough
def test_a_new_set_can_be_frozen(tmp_path):
    freeze(tmp_path / "new")

    outcomes = json.loads((tmp_path / "new/expected.json").read_bytes())["exports"]
    assert {outcomes[ruleset]["verdict"] for ruleset in RULESETS} == {"verified"}
