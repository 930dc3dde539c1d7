"""The verifier of verify.html against the auditor, which shares no code with it."""

import base64
import copy
import gzip
import json
import random
from hashlib import sha512

import msgspec
import pytest
import yaml
from nacl import bindings as sodium
from nacl.exceptions import BadSignatureError

from sabacc.audit import Unreadable, audit_export, read_export, read_keys
from sabacc.commands.host import Disclose, Pause, Reseed, VoidHand
from sabacc.commands.keys import SetKey
from sabacc.commands.seats import AddEntropy
from sabacc.model.chance import HandChance
from sabacc.model.types import replace
from sabacc.play.betting import Fold
from sabacc.play.command import HOST, OPERATOR, Deal, referee_named
from sabacc.record.access import Access, Viewer
from sabacc.record.codec import replay
from sabacc.record.entries import Signer, closed, receipt_for
from sabacc.record.export import export_chunks
from sabacc.rulesets import RULESETS
from tests.domain.audit import test_signed_plays as signed_plays
from tests.support.clients.signing import give_keys, key_of, public_key_of
from tests.support.records.exports import HOST_VIEWER, SPECTATOR, TRUSTED, exported, viewers_of
from tests.support.records.forgery import changed, changes, mended
from tests.support.records.frozen import FROZEN
from tests.support.records.specimens import games_of, specimens
from tests.support.servers.server import ROOT
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.plays import fold_out, play_out
from tests.support.tables.random_play import play_hands
from tests.support.tables.table import SIGNER, Table, dealt

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)

VERIFY = """async ([file, evidence]) => {
    const { readExport, verify, Unreadable } = await import("./web/verify.js");
    try {
        return await verify(await readExport(new Blob([Uint8Array.fromBase64(file)])), evidence);
    } catch (error) {
        if (error instanceof Unreadable) return { result: "unreadable", checks: {} };
        throw error;
    }
}"""
WORST_FIRST = ("failed", "not_checked", "passed")
# The auditor counts these among its signatures.
SIGNED = ("signatures", "manifest", "plays", "receipts")


class Opinions:
    """What each verifier makes of one export, in the auditor's terms."""

    def __init__(self, page, export, keys=TRUSTED, receipts=(), player_keys=()):
        evidence = {
            "keys": [key.public_key for key in keys],
            "receipts": msgspec.to_builtins(list(receipts)),
            "playerKeys": list(player_keys),
        }
        self.report = page.evaluate(VERIFY, [base64.b64encode(export).decode(), evidence])
        self.export, self.result = export, self.report["result"]
        try:
            self.audit = audit_export(read_export(export), keys, receipts, player_keys=player_keys)
        except Unreadable:
            self.audit = None

    @property
    def by_auditor(self):
        checks = self.audit.checks
        return {"chain": checks.chain, "signatures": checks.signatures, "shuffle": checks.shuffle}

    @property
    def by_browser(self):
        results = {name: check["result"] for name, check in self.report["checks"].items()}
        signatures = min((results.get(name, "passed") for name in SIGNED), key=WORST_FIRST.index)
        return {"chain": results["chain"], "signatures": signatures, "shuffle": results["shuffle"]}

    @property
    def notes(self):
        return [note for check in self.report["checks"].values() for note in check["notes"]]

    @property
    def agree(self):
        """The auditor stops at a Kessel token that is still secret. The browser need not."""
        expected = self.by_auditor
        secrets = [
            secret for event in json.loads(self.export)["events"] for secret in event["secrets"]
        ]
        if any(secret["hand"] is None and "value" not in secret for secret in secrets):
            return self.by_browser in (expected, {**expected, "shuffle": "passed"})
        return self.by_browser == expected

    def both_fail(self, check):
        return self.by_browser[check] == self.by_auditor[check] == "failed"


@pytest.fixture
def opinions(visit):
    page = visit("#view=audit")
    return lambda export, **evidence: Opinions(page, export, **evidence)


def with_entries(table, entries):
    """The table's export, as the operator would make it of these entries."""
    forged = copy.copy(table)
    forged.entries = entries
    return exported(forged)


def disclosed_in(entries):
    return frozenset(e["data"]["hand"] for e in entries if e["type"] == "hand_disclosed")


def edited(export, edit):
    record = json.loads(export)
    edit(record)
    return json.dumps(record).encode()


def keys_now_and_then(table):
    if table.state.seq % 10 == 0:
        give_keys(table)


def two_hands(**create):
    return play_out(fold_out(Table(seats=[{}, {}, {}], **create).play(Deal())).play(Deal()))


def test_both_verifiers_pass_a_referees_commands_and_fail_a_changed_name(opinions):
    referee = referee_named("Ada")
    table = Table(seats=[{}, {}]).play(Deal()).send(referee, Pause()).send(referee, VoidHand())
    export = exported(table.send(referee, Disclose(1)))

    honest, forged = opinions(export), opinions(export.replace(b"referee:Ada", b"referee:Bo"))

    assert honest.agree
    assert honest.audit.verdict == "verified"
    assert forged.both_fail("chain")


def test_the_verifier_knows_every_event_command_and_option_of_this_release(visit):
    """When this fails, add the new name to verify.html, and follow any card that it moves."""
    known = visit("#view=audit").evaluate("""async () => {
        const { FIELDS, ...lists } = (await import("./web/verify.js")).KNOWN;
        return { FIELDS: Object.fromEntries(FIELDS), ...lists };
    }""")
    document = yaml.load((ROOT / "openapi.yaml").read_bytes(), yaml.CSafeLoader)
    schemas = document["components"]["schemas"]
    options = schemas["Options"]["properties"]
    fields = {
        kind: set(schemas[f"{kind.title().replace('_', '')}Data"].get("properties", ()))
        for kind in schemas["Event"]["discriminator"]["mapping"]
    }

    assert {kind: set(names) for kind, names in known["FIELDS"].items()} == fields
    assert set(known["COMMANDS"]) == set(schemas["RecordedCommand"]["properties"]["type"]["enum"])
    assert set(known["OPTIONS"]) == set(options)
    assert all(set(choices) == set(options[name]["enum"]) for name, choices in known["CHOICES"])


def test_they_agree_on_every_frozen_export(opinions):
    results = set()
    for file in FROZEN.glob("*/*.json.gz"):
        keys = read_keys((file.parent / "keys.json").read_bytes())
        both = opinions(gzip.decompress(file.read_bytes()), keys=keys)

        assert both.agree, (file.name, both.notes, both.audit.reasons)
        results.add(both.result)
    assert results == {"passed", "not_checked"}


@each_ruleset
def test_they_agree_on_honest_games_under_random_house_rules(opinions, ruleset, sized):
    for seed in range(sized(1, 10)):
        rng = random.Random(f"{ruleset} {seed}")
        table = eventful_game(ruleset, rng, sized(40, 120), keys_now_and_then, end=seed % 2 == 0)
        hands = [None, *range(1, table.state.table.hand + 1)]
        readings = [(rng.choice(viewers_of(table)), rng.choice(hands)) for _ in range(sized(1, 6))]
        for viewer, hand in [(HOST_VIEWER, None), *readings]:
            both = opinions(exported(table, viewer, hand))

            assert both.agree, (seed, viewer, hand, both.notes, both.audit.reasons)
            assert both.result != "failed"


@pytest.mark.thorough
@each_ruleset
def test_they_agree_on_games_that_hold_every_kind_of_event(opinions, ruleset):
    for table in games_of(ruleset):
        both = opinions(exported(table))

        assert both.agree, both.notes


@each_ruleset
def test_the_browser_sees_signed_changes_to_chance_and_invents_no_fault(opinions, ruleset, sized):
    rng = random.Random(ruleset)
    table = eventful_game(ruleset, rng, steps=12, seats=[{}, {}])
    records = [(table.entries, range(len(table.entries)))]
    if sized(False, True):
        records = [(one.entries, [one.index]) for one in specimens(ruleset).values()]
    forgeries = [
        (entries, index, *change)
        for entries, indexes in records
        for index in indexes
        for change in changes(entries[index], RULESETS[ruleset].deck.codes)
        if change[0][:2] != ("data", "table")
    ]
    for entries, index, path, value in rng.sample(forgeries, sized(4, 150)):
        keep = (path[0], *path[2:3]) if path[0] == "secrets" else path[:1]
        forged = mended(changed(entries, index, path, value), index, keep)
        access = Access.of(HOST_VIEWER, replay(entries), disclosed_in(entries))
        try:
            export = b"".join(export_chunks(forged, access, TRUSTED, SIGNER, None))
        except (LookupError, TypeError, AttributeError):
            continue  # no export can be made of it
        both = opinions(export)
        change = entries[index]["type"], path, value, both.notes, both.audit.findings

        if both.result == "failed":
            # In a hand that is still closed, the browser is the stricter about an event's form.
            is_closed = both.audit.checks.rules == "not_checked"
            is_malformed = both.by_browser["chain"] == "failed"
            assert both.audit.verdict == "failed" or (is_closed and is_malformed), change
        elif "failed" in both.by_auditor.values():
            assert both.result == "not_checked", change


def test_both_fail_a_plain_change_to_any_field(opinions, sized):
    table = fold_out(give_keys(Table(seats=[{}, {}])).play(Deal()))
    export, deck = exported(table), RULESETS["standard"].deck.codes
    every = [(n, *change) for n, e in enumerate(table.entries) for change in changes(e, deck)]
    for index, path, value in random.Random(0).sample(every, sized(25, 400)):
        forged = changed(table.entries, index, path, value)
        both = opinions(json.dumps({**json.loads(export), "events": forged}).encode())

        assert (both.result, both.audit.verdict) == ("failed", "failed"), (index, path, value)


def stacked(self, cards):
    return tuple(cards)


def loaded(self, dice):
    return (6,) * dice


def the_oldest(self, count):
    return 0


@pytest.mark.parametrize(
    ("ruleset", "use", "cheat"),
    [
        ("standard", "shuffled", stacked),
        ("kessel", "shuffled", stacked),
        ("coruscant-shift", "roll", loaded),
        ("standard", "pick", the_oldest),
        ("corellian-spike", "pick", the_oldest),
    ],
)
def test_both_find_rigged_chance_at_the_same_event(opinions, monkeypatch, ruleset, use, cheat):
    with monkeypatch.context() as patch:
        patch.setattr(HandChance, use, cheat)
        table = play_hands(Table(ruleset=ruleset, seats=[{}, {}, {}]), random.Random(2), 6)

    both = opinions(exported(table))

    assert both.both_fail("shuffle")
    assert both.notes[0]["seq"] == both.audit.findings[0].seq


def test_both_pass_a_seed_that_an_upgrade_replaced_during_a_hand(opinions):
    table = Table(seats=[{}, {}]).play(Deal())
    before = table.state
    table.send(OPERATOR, Reseed(keep_hand=True))
    assert table.state.hand == before.hand
    assert table.state.next_seed != before.next_seed
    fold_out(fold_out(table).play(Deal()))

    for hand in (None, 1, 2):
        both = opinions(exported(table, hand=hand))
        assert (both.result, both.audit.verdict) == ("passed", "verified"), hand


def another_seed(table):
    table.state = replace(table.state, next_seed="ab" * 32)


def entropy_ignored(table):
    table.send(1, AddEntropy("mine"))
    table.state = table.state.with_table(entropy=())


def withdrawn_seed(table):
    withdrawn = table.state.next_seed
    table.send(OPERATOR, Reseed())
    table.state = replace(table.state, next_seed=withdrawn)


def another_top_card(table):
    table.play(Deal())
    index = max(n for n, entry in enumerate(table.entries) if entry["type"] == "cards_dealt")
    held = table.entries[index]["secrets"][0]["value"]["cards"]
    card = next(card for card in ("idiot", "queen", "star") if card not in held)
    table.entries = mended(changed(table.entries, index, ("secrets", 0, "value", "cards", 0), card))


@pytest.mark.parametrize("cheat", [another_seed, entropy_ignored, withdrawn_seed, another_top_card])
def test_both_fail_a_deal_that_is_not_the_one_committed(opinions, cheat):
    table = fold_out(Table(seats=[{}, {}]).play(Deal()))
    cheat(table)
    fold_out(table if table.state.table.hand == 2 else table.play(Deal()))

    for hand in (None, 2):
        both = opinions(exported(table, hand=hand))
        assert (both.by_browser["shuffle"], both.audit.verdict) == ("failed", "failed")
        assert both.notes[0]["seq"] == both.audit.findings[0].seq
    assert opinions(exported(table, hand=1)).result == "passed"


def test_both_fail_shift_tokens_that_are_not_the_seeds(opinions):
    table = Table(ruleset="kessel", seats=[{}, {}], options={"token_choice": "random"})
    table.play(Deal()).send(HOST, {"type": "void_hand"}).send(HOST, {"type": "end_game"})
    index = next(n for n, e in enumerate(table.entries) if e["type"] == "shift_tokens_taken")
    tokens = table.entries[index]["secrets"][0]["value"]["tokens"]
    forged = changed(table.entries, index, ("secrets", 0, "value", "tokens"), tokens[::-1])

    assert opinions(exported(table)).result == "passed"
    assert opinions(with_entries(table, mended(forged))).both_fail("shuffle")


@pytest.mark.parametrize(
    "forge",
    [
        signed_plays.invented,
        signed_plays.altered,
        signed_plays.altered_with_its_commit,
        signed_plays.signed_by_the_operator,
        signed_plays.repeated,
        signed_plays.moved_to_the_next_turn,
        signed_plays.moved_to_the_next_hand,
        signed_plays.moved_to_another_deck,
        signed_plays.signed_for_an_event_to_come,
    ],
)
def test_both_fail_a_forged_play_of_a_seat_with_a_key(opinions, forge):
    table = forge(signed_plays.souths_turn(turn_seconds=30))

    for hand in (None, table.state.table.hand):
        both = opinions(exported(table, Viewer("seat", "p2"), hand))

        assert both.both_fail("signatures")
        assert both.report["checks"]["plays"]["result"] == "failed"


def test_the_browser_says_that_it_cannot_hold_events_to_the_action_that_was_signed(opinions):
    table = signed_plays.souths_turn()
    index = len(table.entries)
    signed_plays.altered(table)  # South signs a call, and is folded
    forged = mended(changed(table.entries, index, ("command", "type"), "call"), index, ("command",))

    both = opinions(with_entries(table, forged), player_keys=[public_key_of("p2")])

    assert (both.result, both.audit.checks.rules) == ("passed", "failed")
    assert "Only sabacc verify shows" in both.report["checks"]["plays"]["proved"][-1]


def test_both_fail_a_hands_export_that_runs_on_into_the_next_hand(opinions):
    table = two_hands()
    chunks = export_chunks(table.entries, table.access(HOST_VIEWER), TRUSTED, SIGNER, 1)

    both = opinions(b"".join(chunks))

    assert (both.result, both.audit.verdict) == ("failed", "failed")


def test_both_need_the_players_own_key_to_expose_a_substituted_or_late_one(opinions):
    operators, own = key_of("the operator"), [public_key_of("p2")]
    substituted = Table(seats=[{}, {}]).send(1, SetKey(operators.public.public_key)).play(Deal())
    proof = signed_plays.signed(substituted, Fold(), key=operators)
    export = exported(signed_plays.forge(substituted, Fold(), proof))
    late = Table(seats=[{}, {}]).play(Deal(), Fold()).send(1, SetKey(*own)).send(1, AddEntropy("x"))
    both = opinions(exported(late), player_keys=own)

    assert opinions(export).result == "passed"
    assert opinions(export, player_keys=own).both_fail("signatures")
    assert both.by_browser["signatures"] == both.by_auditor["signatures"] == "not_checked"


def test_both_fail_another_history_or_a_shorter_one_by_a_receipt(opinions):
    table = Table(seats=[{}, {}]).play(Deal())
    other, shorter = copy.deepcopy(table), exported(table)
    receipts = [receipt_for(table.play({"type": "call"}).entries[-1])]

    assert opinions(exported(fold_out(table)), receipts=receipts).result == "passed"
    assert opinions(exported(fold_out(other))).result == "passed"
    assert opinions(exported(other), receipts=receipts).both_fail("signatures")
    assert opinions(shorter, receipts=receipts).both_fail("signatures")


def cut_short(record):
    del record["events"][-1]


def seed_withheld(record):
    secrets = record["events"][0]["secrets"]
    secrets[0] = closed(secrets[0])


def viewer_changed(record):
    record["manifest"]["viewer"] = {"role": "spectator"}


def manifest_removed(record):
    del record["manifest"]


@pytest.mark.parametrize("edit", [cut_short, seed_withheld, viewer_changed, manifest_removed])
def test_both_hold_an_export_to_its_manifest(opinions, edit):
    assert opinions(edited(exported(two_hands()), edit)).both_fail("signatures")


def test_neither_passes_what_it_could_not_check(opinions):
    table = two_hands(reveal="referee").send(HOST, Disclose(1))
    export, stranger = exported(table), [Signer(bytes(32)).public]
    late_receipt = [receipt_for(table.entries[-1])]
    scripted = play_out(dealt(cards=["idiot", "coins:2", "idiot"], dice=[2, 2], picks=[1, 5]))

    assert opinions(exported(table, SPECTATOR, 1)).result == "passed"
    assert opinions(export, keys=stranger).both_fail("signatures")
    for both, check, reason in [
        (opinions(exported(table, SPECTATOR)), "shuffle", "hand 2's cards are still hidden"),
        (opinions(exported(scripted)), "shuffle", "The game is scripted"),
        (opinions(export, keys=[]), "signatures", "You gave no server key"),
        (
            opinions(exported(table, hand=1), receipts=late_receipt),
            "signatures",
            "outside",
        ),
    ]:
        assert both.result == both.by_browser[check] == both.by_auditor[check] == "not_checked"
        assert reason in both.notes[0]["message"]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("data", "burned"), 1),
        (("command", "type"), "cut_and_deal"),
        (("data", "rules_version"), 3),
        (("data", "table", "settings", "options", "jokers"), 2),
        (("data", "table", "settings", "options", "shift_cards"), "two"),
        (("type",), "card_burned"),
    ],
)
def test_both_leave_a_later_releases_hand_unchecked(opinions, path, value):
    table = two_hands()
    kind = "cards_dealt" if path == ("type",) else "hand_started"
    index = next(n for n, entry in enumerate(table.entries) if entry["type"] == kind)

    both = opinions(with_entries(table, mended(changed(table.entries, index, path, value))))

    assert both.by_browser == {"chain": "passed", "signatures": "passed", "shuffle": "not_checked"}
    assert both.by_auditor == both.by_browser


def test_both_read_the_same_files(opinions):
    text = exported(fold_out(Table(seats=[{"name": "né 😀"}, {}]).play(Deal()))).decode()
    encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be")
    respelt = [text.replace('"seq":1,', f'"seq" : {one},') for one in ("1.0", "10e-1", "0.1E+1")]
    readable = [*map(text.encode, encodings), *map(str.encode, respelt)]
    readable.append(json.dumps(json.loads(text), indent=1, sort_keys=True).encode())
    seqs = ('1,"seq":1', '1,"s\\u0065q":1', "1.5", "1.00000000000000000001", "1e-400", "1e400")
    seqs += (str(2**53 + 1), '"\\ud800"', "[" * 32 + "]" * 32, "NaN")
    unreadable = [text.replace('"seq":1,', f'"seq":{seq},').encode() for seq in seqs]
    unreadable += [b"", b"[]", b"\xff\xff", text[:-5].encode(), text.encode("utf-8")[1:]]

    for file in readable:
        both = opinions(file)
        assert (both.result, both.audit.verdict) == ("passed", "verified"), file[:20]
    for index, file in enumerate(unreadable):
        both = opinions(file)
        assert (both.result, both.audit) == ("unreadable", None), index
    for seq in (2**53, "[" * 31 + "]" * 31):
        both = opinions(text.replace('"seq":1,', f'"seq":{seq},').encode())
        assert (both.result, both.audit.verdict) == ("failed", "failed")


def point(y, sign=0):
    return (y + (sign << 255)).to_bytes(32, "little")


def test_both_refuse_a_key_or_a_signature_of_small_order(visit):
    p, base = 2**255 - 19, sodium.crypto_scalarmult_ed25519_base_noclamp(point(1))
    eighth = 2707385501144840649318225287225658788936804267575313519463743609750303402022
    weak = [point(y, sign) for y in (1, p - 1, 0, eighth, p - eighth, p, p + 1) for sign in (0, 1)]
    # With R as the base point and S as 1, a key of order n fits one message in n.
    forged = [(key, base + point(1), str(n)) for key in weak for n in range(32)]
    forged.append((point(1), point(1) + point(0), "any message"))
    # The base point is the key whose secret is 1, so S is the hash when R is the neutral point.
    s = sodium.crypto_core_ed25519_scalar_reduce(sha512(point(1) + base + b"m").digest())
    forged.append((base, point(1) + s, "m"))

    accepted = visit("#view=audit").evaluate(
        """async (cases) => {
            const { isSignedBy } = await import("./web/verify.js");
            const verdicts = await Promise.all(cases.map((one) => isSignedBy(...one)));
            return cases.filter((_, index) => verdicts[index]);
        }""",
        [(key.hex(), signature.hex(), message) for key, signature, message in forged],
    )

    assert accepted == []
    for key, signature, message in forged:
        with pytest.raises(BadSignatureError):
            sodium.crypto_sign_open(signature + message.encode(), key)


def test_both_verify_a_game_before_and_after_a_player_is_erased(opinions, new_host):
    host = new_host()
    game = host.create([{"name": name, "account": name} for name in ("Ann", "Bo")])
    game.act("host", "deal").ok()
    game.play_hands(1, random.Random(1))
    game.act("host", "end_game").ok()
    keys, before = read_keys(host.get("/v1/keys").raw), game.get("/export").raw

    host.delete("/v1/accounts/Ann", host.key).ok()

    for export, players in ((before, "Ann (p1), Bo (p2)"), (game.get("/export").raw, "Bo (p2)")):
        both = opinions(export, keys=keys)
        assert (both.result, both.audit.verdict) == ("passed", "verified")
        assert both.report["remarks"] == [f"Players: {players}."]


def test_both_accept_the_names_beside_the_events_and_neither_a_changed_one(opinions):
    table, names = Table(seats=[{}, {}]), {"p1": "Ännchen", "p2": "<b>Bo</b>"}
    play_hands(table.play(Deal()), random.Random(1), 1)
    access = table.access(HOST_VIEWER)
    export = b"".join(export_chunks(table.entries, access, TRUSTED, SIGNER, None, lambda _: names))

    honest = opinions(export)
    assert honest.agree
    assert honest.by_browser["signatures"] == "passed"
    assert honest.report["remarks"] == ["Players: Ännchen (p1), <b>Bo</b> (p2)."]
    assert [seat.name for seat in honest.audit.seats] == list(names.values())

    swapped = edited(export, lambda record: record["names"]["holders"].update(p1="Cy"))
    assert opinions(swapped).both_fail("signatures")
    malformed = opinions(edited(export, lambda record: record["names"].update(holders=[1])))
    assert (malformed.result, malformed.audit) == ("unreadable", None)
