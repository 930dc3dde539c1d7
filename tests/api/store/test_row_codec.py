from base64 import b64decode, b64encode

from sabacc.model.canonical import canonical
from sabacc_api.store.row_codec import RowCodec
from tests.support.club import club, tables_of
from tests.support.commands import output_of
from tests.support.embedded import sql
from tests.support.server import environment


def test_the_codec_alone_knows_the_form_of_a_stored_body(new_database, monkeypatch):
    def to_body(_, entry):
        return f"{entry['hash']} {b64encode(canonical(entry)).decode()}"

    monkeypatch.setattr(RowCodec, "to_body", to_body)
    monkeypatch.setattr(RowCodec, "to_json", lambda _, body: b64decode(body[65:]).decode())
    url = new_database()

    with club(url) as playing:
        game, service = playing.fill()["ended"], playing.service
        assert next(service.log.up_to(game, 1))["type"] == "game_created"
        assert next(service.listings.hands(game, 0, 1)).ended["type"] == "hand_ended"
        assert next(service.listings.disputes(game, None, 0, 1))[0]["type"] == "dispute_opened"

    assert sql(url, "SELECT count(*) FROM events WHERE strpos(body, '{') > 0") == 0
    assert "6 verified" in output_of("audit", "--all", env=environment(url))
    before = tables_of(url)
    output_of("rebuild", env=environment(url))
    assert tables_of(url) == before
