"""The specification's test vectors, and the script that is written from it alone."""

import ast
import hmac
import json
import random
import re
import runpy
import subprocess
import sys
from hashlib import sha256
from itertools import islice
from types import SimpleNamespace

import msgspec
import pytest
from nacl.signing import SigningKey, VerifyKey

from sabacc.commands.host import EndGame, Reseed
from sabacc.commands.seats import AddEntropy
from sabacc.model.chance import Entropy, HandChance, Script, stream
from sabacc.model.types import replace
from sabacc.play.command import HOST, OPERATOR
from sabacc.record import entries
from sabacc.record.export import Manifest, signed_manifest
from sabacc.rulesets import RULESETS
from sabacc.rulesets.kessel.tokens import TOKENS
from sabacc.tournament.events import EVENTS as TOURNAMENT_EVENTS
from tests.support.records.exports import exported
from tests.support.records.forgery import changed, mended
from tests.support.servers.server import ROOT
from tests.support.tables.random_play import play_hands
from tests.support.tables.table import Table
from tests.support.tournament import LocalTournament

PAGE = (ROOT / "docs/record-format.md").read_text(encoding="utf-8")
SCRIPT = ROOT / "docs/examples/rebuild_deck.py"

EVENT, PROOF, MANIFEST, VECTORS = map(json.loads, re.findall(r"```json\n(.*?)```", PAGE, re.S))
DECKS = re.findall(r"^\| `(\S+)` \| `(\w+)` \| `cards/(\d)` \| `(.+)` \| `(\w+)` \|$", PAGE, re.M)
LUCK = HandChance(
    VECTORS["seed"], msgspec.convert(VECTORS["entropy"], tuple[Entropy, ...]), Script()
)
KEY = bytes.fromhex(VECTORS["key"])

script = SimpleNamespace(**runpy.run_path(str(SCRIPT)))


def test_the_event_and_the_manifest_are_what_the_server_would_write():
    signer, [secret] = entries.Signer(bytes.fromhex(VECTORS["private_key"])), EVENT["secrets"]
    access = msgspec.convert(MANIFEST, Manifest).access()

    assert signer.public.public_key == VECTORS["public_key"]
    assert entries.commitment(bytes.fromhex(secret["salt"]), secret["value"]) == secret["commit"]
    assert entries.entry_hash(EVENT) == EVENT["hash"]
    assert signer.sign(entries.entry_statement(EVENT["hash"])) == EVENT["signature"]
    manifest = signed_manifest({**EVENT, "seq": 1}, EVENT, access, signer, None)
    assert json.loads(json.dumps(manifest)) == MANIFEST


def test_they_check_out_by_the_words_of_the_page():
    public_key = bytes.fromhex(VECTORS["public_key"])
    digest = sha256(script.canonical(script.without(MANIFEST, "signature"))).hexdigest()

    script.check_chain([EVENT])
    for text, signature in (
        (f"sabacc-record/1 {EVENT['hash']}", EVENT["signature"]),
        (f"sabacc-manifest/1 {digest}", MANIFEST["signature"]),
    ):
        assert signature["key"] == sha256(public_key).hexdigest()[:16]
        assert VerifyKey(public_key).verify(text.encode(), bytes.fromhex(signature["value"]))


def test_the_proof_checks_out_by_the_words_of_the_page():
    key, posted = SigningKey(bytes.fromhex(PROOF["private_key"])), PROOF["posted"]
    action = script.canonical(script.without(posted, "seen_seq", "proof"))
    commit = sha256(bytes.fromhex(posted["proof"]["salt"]) + action).hexdigest()
    statement = f"sabacc-play/1 {EVENT['game']} {EVENT['hash']} {commit}"

    assert bytes(key.verify_key).hex() == PROOF["public_key"]
    assert (action.decode(), commit) == (PROOF["canonical(action)"], PROOF["commit"])
    assert key.sign(statement.encode()).signature.hex() == posted["proof"]["signature"]


def test_the_streams_give_the_numbers_on_the_page():
    seed, bounds = bytes.fromhex(VECTORS["seed"]), range(76, 68, -1)
    ours, theirs = stream(LUCK.seed, "cards/0", LUCK.entropy), script.stream(KEY, "cards/0")

    assert hmac.digest(seed, script.canonical(VECTORS["entropy"]), "sha256") == KEY
    first_block = bytes(islice(script.stream(KEY, "cards/0"), 32))
    assert first_block.hex() == VECTORS["cards/0, first 32 bytes"]
    for name, by_the_server, by_the_script in (
        (
            "cards/0, below 76 down to 69",
            [ours.below(n) for n in bounds],
            [script.below(theirs, n) for n in bounds],
        ),
        (
            "dice 0 to 7",
            list(LUCK.roll(8)),
            [1 + script.below(script.stream(KEY, f"dice/{k}"), 6) for k in range(8)],
        ),
        (
            "picks 0 to 7, each of 5 cards",
            [replace(LUCK, picks=k).pick(5) for k in range(8)],
            [script.below(script.stream(KEY, f"picks/{k}"), 5) for k in range(8)],
        ),
    ):
        assert by_the_server == by_the_script == VECTORS[name]


def test_the_tokens_are_listed_and_shuffled_as_on_the_page():
    listed = re.search(r"```\n(free-draw.*?)```", PAGE, re.DOTALL)[1].split()
    key = hmac.digest(bytes.fromhex(VECTORS["seed"]), b"[]", "sha256")

    order = script.shuffled(listed, script.stream(key, "tokens/p1"))

    assert tuple(order) == stream(VECTORS["seed"], "tokens/p1").shuffled(TOKENS)
    assert order[:3] == VECTORS["tokens/p1, first 3"]


def test_the_decks_are_those_on_the_page():
    assert len(DECKS) == 5
    for ruleset, pile, use, top, digest in DECKS:
        suit = pile.removesuffix("draw").removesuffix("_")
        codes = [code for code in RULESETS[ruleset].deck.codes if code.startswith(suit)]

        order = script.starting_order(ruleset, pile)
        deck = script.shuffled(order, script.stream(KEY, f"cards/{use}"))

        assert tuple(deck) == replace(LUCK, shuffles=int(use)).stacked(codes)
        assert deck[:5] == top.split()
        assert sha256(script.canonical(deck)).hexdigest().startswith(digest)


def test_the_page_and_the_script_list_the_cards_without_a_suit_in_the_decks_order():
    for ruleset in ("standard", "centran"):
        codes = dict.fromkeys(code for code in RULESETS[ruleset].deck.codes if ":" not in code)

        assert ", ".join(f"`{code}`" for code in codes) in PAGE


def test_the_script_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(SCRIPT.read_text())))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {n.name for node in nodes if isinstance(node, ast.Import) for n in node.names}

    assert modules <= sys.stdlib_module_names


def stirred_game(ruleset):
    table = Table(ruleset=ruleset, seats=[{"name": "北"}, {}], metadata={"\uffe0": "", "🃏": "\n"})
    table.send(OPERATOR, Reseed()).send(1, AddEntropy("né")).send(0, AddEntropy("🃏"))
    play_hands(table, random.Random(3), 2)
    return table if table.state.table.status == "ended" else table.send(HOST, EndGame())


def run_script(export, folder):
    (folder / "export.json").write_bytes(export)
    command = [sys.executable, "-I", "-S", SCRIPT, "export.json"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_script_rebuilds_the_decks_and_dice_of_a_real_game(ruleset, tmp_path):
    table = stirred_game(ruleset)
    expected = [
        " ".join(map(str, entry["data"].get("dice") or entry["secrets"][0]["value"]["cards"]))
        for entry in table.entries
        if entry["type"] in ("dice_rolled", "pile_shuffled") and "source" not in entry["data"]
    ]

    done = run_script(exported(table), tmp_path)

    assert done.returncode == 0, done.stderr
    assert [line.partition(": ")[2] for line in done.stdout.splitlines()] == expected


def test_the_script_does_not_take_a_shuffled_pool_for_a_deck(tmp_path):
    options = {"shift_source": "pool", "opening": ["deal", *["shift"] * 4, "betting"]}
    table = play_hands(Table(seats=[{}, {}], options=options), random.Random(0), 2)
    assert any(entry["data"].get("pile") == "pool" for entry in table.entries)

    assert run_script(exported(table.send(HOST, EndGame())), tmp_path).returncode == 0


def test_the_script_catches_a_stacked_deck_that_was_signed_again(tmp_path):
    table = stirred_game("standard")
    entry = next(entry for entry in table.entries if entry["type"] == "pile_shuffled")
    stacked = {"cards": sorted(entry["secrets"][0]["value"]["cards"])}
    forged = changed(table.entries, entry["seq"] - 1, ("secrets", 0, "value"), stacked)
    table.entries = mended(forged)

    done = run_script(exported(table, hand=1), tmp_path)

    assert (done.returncode, done.stderr) == (1, f"Event {entry['seq']}: wrong deck.\n")


def test_a_tournaments_draw_is_as_the_page_says():
    tournament = LocalTournament(5, table_size=3)
    for entrant, value in ((4, "né"), (2, "b")):
        tournament.send({"type": "entropy", "value": value}, entrant)
    started, *tables = (entry["data"] for entry in tournament.send("start_round").entries[-3:])

    key = hmac.digest(bytes.fromhex(started["seed"]), '[[2,"b"],[4,"né"]]'.encode(), "sha256")
    order = sorted(range(1, 6), key=lambda n: hmac.digest(key, f"entrant/{n}".encode(), "sha256"))
    digits = hmac.digest(key, b"table/2", "sha256").hex()
    assert [table["entrants"] for table in tables] == [order[:3], order[3:]]
    assert tables[1]["game"].replace("-", "") == f"{digits[:12]}4{digits[13:16]}8{digits[17:32]}"
    assert [kind for kind in TOURNAMENT_EVENTS if f"`{kind}`" not in PAGE] == []
