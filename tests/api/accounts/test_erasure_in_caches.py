"""Replies about an earlier moment of a game, when an erased person's name was still cached."""

from tests.support.tables.known_hand import folded

SEATS = [{"name": "Zorii", "account": "chat:zorii"}, {"name": "Bo", "account": "chat:bo"}]
TEXT = {"Accept": "text/plain"}


def test_no_share_or_repeated_request_brings_an_erased_name_back(new_host):
    host = new_host()
    game = folded(host, seats=SEATS, reveal="referee")
    share = game.post("/hands/1/shares", None).ok()["token"]
    requests = {
        "a share": lambda: game.get("", share),
        "a share's hand": lambda: game.get("/hands/1", share, TEXT),
        "an action": lambda: game.act("host", {"type": "disclose", "hand": 1}, key="action"),
        "a dispute": lambda: game.post("/disputes", {"hand": 1, "reason": "?"}, 1, key="dispute"),
        "a ruling": lambda: game.post("/disputes/1/ruling", {"outcome": "dismissed"}, key="ruling"),
    }

    def naming(name):
        return [what for what, send in requests.items() if name in send().text]

    assert naming("Zorii") == list(requests)
    game.act("host", "end_game").ok()

    host.delete("/v1/accounts/chat:zorii", host.key).ok()

    assert naming("Zorii") == []
    assert naming("Bo") == list(requests)
