import random

import pytest

from sabacc_api.db.database import Database
from sabacc_api.history.narration import Narration
from sabacc_api.log.event_log import EventLog
from sabacc_api.settings import Settings
from sabacc_api.wiring import wire
from tests.support.servers.server import SECRET


@pytest.fixture
def parts(server):
    parts = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    yield parts
    parts[Database].close()


def test_a_telling_reads_only_its_own_hand_and_the_next_reads_nothing_more(api, parts, monkeypatch):
    game = api.create()
    game.play_hands(3, random.Random(1))
    dealt, *rest = (event["seq"] for event in game.act("host", "deal").ok()["events"])
    read, to_entry = [], parts[EventLog].codec.to_entry

    def counted(body):
        entry = to_entry(body)
        read.append(entry["seq"])
        return entry

    monkeypatch.setattr(parts[EventLog].codec, "to_entry", counted)
    lines = [parts[Narration].public_history(game.id, seq, seq)[0] for seq in rest[3:]]

    assert sorted(read) == [dealt, *rest]
    page = game.get(f"/events?include=text&after={rest[2]}", "spectator").ok()
    assert [line.text for line in lines] == [line["text"] for line in page["history"]]
