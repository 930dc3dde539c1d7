import random

import pytest

from sabacc_api.service import Service
from sabacc_api.settings import Settings
from tests.support.server import SECRET


@pytest.fixture
def service(server):
    service = Service(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    yield service
    service.database.close()


def test_a_telling_reads_only_its_own_hand_and_the_next_reads_nothing_more(
    api, service, monkeypatch
):
    game = api.create()
    game.play_hands(3, random.Random(1))
    dealt, *rest = (event["seq"] for event in game.act("host", "deal").ok()["events"])
    read, to_entry = [], service.database.codec.to_entry

    def counted(body):
        entry = to_entry(body)
        read.append(entry["seq"])
        return entry

    monkeypatch.setattr(service.database.codec, "to_entry", counted)
    lines = [service.narration.public_history(game.id, seq, seq)[0] for seq in rest[3:]]

    assert sorted(read) == [dealt, *rest]
    page = game.get(f"/events?include=text&after={rest[2]}", "spectator").ok()
    assert [line.text for line in lines] == [line["text"] for line in page["history"]]
