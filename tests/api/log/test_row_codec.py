import json
import random
import re
from base64 import b64encode

import pytest

from sabacc.commands.create import NewSeat
from sabacc.engine import legal_plays
from sabacc.model.canonical import canonical
from sabacc.rulesets import RULESETS
from sabacc.rulesets.kessel.tokens import TOKENS
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.games.service import Games
from sabacc_api.http.incoming import idempotency_key_of
from sabacc_api.log.cipher import Undecipherable
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.row_codec import RowCodec
from tests.support.crowds.club import club, tables_of
from tests.support.servers.embedded import sql
from tests.support.servers.server import SECRET
from tests.support.tables.random_play import play_hands, random_table
from tests.support.tables.table import dealt

CODEC = RowCodec(Keyring(SECRET))

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def entries_with_secrets(ruleset):
    rng = random.Random(ruleset)
    tables = [play_hands(random_table(ruleset, rng), rng, 2) for _ in range(3)]
    return [entry for table in tables for entry in table.entries if entry["secrets"]]


def with_other_cards(part, names, rng):
    """The same value, with any other card, token, seed or position in each place."""
    if isinstance(part, dict):
        return {name: with_other_cards(item, names, rng) for name, item in part.items()}
    if isinstance(part, list):
        return [with_other_cards(item, names, rng) for item in part]
    if type(part) is int:
        return rng.randrange(300)
    return next((rng.choice(kind) for kind in names if part in kind), part)


@each_ruleset
def test_an_entry_comes_back_as_it_was_and_so_does_a_row_in_the_clear(ruleset):
    for entry in entries_with_secrets(ruleset):
        clear = canonical(entry).decode()
        for body in (CODEC.to_body(entry), clear):
            assert (CODEC.to_entry(body), CODEC.to_json(entry["game"], body)) == (entry, clear)


@each_ruleset
def test_hands_that_differ_only_in_hidden_cards_store_rows_of_equal_length(ruleset):
    rng, names = random.Random(1), (RULESETS[ruleset].deck.codes, TOKENS)
    differing = 0
    for entry in entries_with_secrets(ruleset):
        secrets = [
            {**s, "value": with_other_cards(s["value"], names, rng)} for s in entry["secrets"]
        ]
        other = {**entry, "secrets": secrets}
        differing += len(canonical(other)) != len(canonical(entry))

        assert len(CODEC.to_body(other)) == len(CODEC.to_body(entry)), entry["type"]
    assert differing > 5


@pytest.mark.parametrize(
    ("true", "moved"),
    [
        ('"game":"0', '"game":"1'),
        ('"seq":', '"seq":1'),
        ('"for":"p2"', '"for":"p1"'),
        ('"hand":1,"value"', '"hand":0,"value"'),
    ],
)
def test_a_ciphertext_opens_only_in_its_place_and_with_the_servers_secret(true, moved):
    body = CODEC.to_body(next(e for e in dealt().entries if e["type"] == "cards_dealt"))

    with pytest.raises(Undecipherable):
        CODEC.to_entry(body.replace(true, moved))
    with pytest.raises(Undecipherable):
        RowCodec(Keyring("another server's secret")).to_entry(body)


def test_no_two_secrets_share_a_nonce():
    """With the same one, these equal salts and values would begin their ciphertexts alike."""
    entry = next(e for e in dealt().entries if e["type"] == "cards_dealt")
    twice = {**entry, "secrets": entry["secrets"] * 2}
    rows = [json.loads(CODEC.to_body(e)) for e in (twice, {**twice, "hash": "0" * 64})]

    assert len({secret["value"][:20] for row in rows for secret in row["secrets"]}) == 4


def test_a_dump_of_live_hands_holds_no_hidden_card_seed_salt_or_account(new_database):
    url, rng, entries = new_database(), random.Random(3), []
    with club(url) as members:
        for ruleset in RULESETS:
            seats = SeatRequest(account="someone@example.org"), NewSeat(), NewSeat()
            game = members.create(f"key {ruleset}", seats, ruleset=ruleset)
            state = members.parts[Games].state(game)
            while state.hand is None or len(state.moves) + state.hand.step < 1:
                plays = [
                    p for p in legal_plays(state, state.turn) if p.kind() not in ("fold", "junk")
                ]
                state = members.send(game, rng.choice(plays), state.turn)
            entries += members.parts[EventLog].between(game, 1, state.seq)
    rows = sql(url, "SELECT json_agg(body::jsonb - 'mac') FROM events")
    tables = tables_of(url)
    dump = repr(tables)

    def without_secrets(entry):
        owners = [(secret["for"], secret["hand"]) for secret in entry["secrets"]]
        return json.dumps({**entry, "secrets": owners}, sort_keys=True)

    assert sorted(map(without_secrets, rows)) == sorted(map(without_secrets, entries))
    for secret in (secret for row in rows for secret in row["secrets"]):
        assert secret.keys() == {"for", "hand", "value"}
        assert re.fullmatch(r"[A-Za-z0-9+/=]+", secret["value"])
    secrets = [secret for entry in entries for secret in entry["secrets"]]
    seeds = [secret["value"]["seed"] for secret in secrets if "seed" in secret["value"]]
    assert len(seeds) > 2 * len(RULESETS)
    for hidden in [*seeds, *(secret["salt"] for secret in secrets)]:
        assert hidden not in dump
        assert b64encode(bytes.fromhex(hidden)).decode()[:20] not in dump
    assert "someone" not in dump
    elsewhere = repr({**tables, "events": None})
    assert not [
        code for r in RULESETS.values() for code in r.deck.cards if f'"{code}"' in elsewhere
    ]


def test_a_request_is_stored_as_a_keyed_hash_and_one_of_the_last_release_still_matches(
    new_database,
):
    url = new_database()
    with club(url) as members:
        game = members.create("a key")
        plain = idempotency_key_of(members.host, "a key", b"create").request

        assert sql(url, "SELECT request FROM idempotency_keys") != plain
        assert members.create("a key") == game

        sql(url, "UPDATE idempotency_keys SET request = %s RETURNING 1", plain)
        assert members.create("a key") == game
