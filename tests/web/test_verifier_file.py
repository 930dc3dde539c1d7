"""verify.html as a player uses it: a copy on disk, with no network."""

import json
import re
import shutil

import msgspec
import pytest
from playwright.sync_api import expect

from sabacc.model.types import replace
from sabacc.play.betting import Fold
from sabacc.play.command import Deal
from sabacc.record.entries import receipt_for
from sabacc.tournament.steps import creation
from sabacc_api.web.routes import VERIFIER
from tests.support.clients.browser import PATIENCE_MS, PHONE, button, expect_to_fit_a_phone
from tests.support.clients.signing import give_keys, public_key_of
from tests.support.records.exports import TRUSTED, exported
from tests.support.records.forgery import changed, mended
from tests.support.tables.table import Table
from tests.support.tournament import LocalTournament, TournamentTable

KEYS = msgspec.json.encode({"keys": TRUSTED})
SERVED_WARNING = "you are trusting that server"


@pytest.fixture(scope="module")
def offline_page(browser):
    profile = browser.new_context(offline=True, viewport=PHONE)
    profile.set_default_timeout(PATIENCE_MS)
    yield profile.new_page()
    profile.close()


@pytest.fixture
def page(offline_page, tmp_path):
    """The file, alone in a folder. It may ask for nothing else, and log no error."""
    address, noise = shutil.copy(VERIFIER, tmp_path / "verify.html").as_uri(), []
    listeners = {
        "request": lambda request: request.url == address or noise.append(request.url),
        "console": lambda message: noise.append(message.text),
        "pageerror": lambda error: noise.append(error.stack),
    }
    for event, listener in listeners.items():
        offline_page.on(event, listener)
    offline_page.goto(address)
    yield offline_page
    for event, listener in listeners.items():
        offline_page.remove_listener(event, listener)
    assert noise == []


@pytest.fixture
def choose(tmp_path):
    def choose(page, label, content, name="file.json"):
        (folder := tmp_path / label.split()[-1].strip("/")).mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        with page.expect_file_chooser() as chooser:
            page.get_by_label(label).click()
        chooser.value.set_files(folder / name)

    return choose


@pytest.fixture
def table():
    return give_keys(Table(seats=[{}, {}])).play(Deal(), Fold())


def checked(page):
    button(page, "Check").click()
    return page.get_by_role("status")


def test_a_player_checks_a_hand_with_their_receipt_and_key(page, choose, table):
    choose(page, "The export", exported(table, hand=1))
    expect(checked(page).get_by_role("heading")).to_have_text("Not fully checked")

    choose(page, "A saved reply of /v1/keys", KEYS)
    expect(page.get_by_role("status")).to_be_empty()
    choose(page, "Your receipts", msgspec.json.encode({"receipt": receipt_for(table.entries[-1])}))
    page.get_by_label("Your own public key").fill(public_key_of("p2").upper())
    report = checked(page)

    expect(report.get_by_role("heading")).to_have_text("Record and shuffle passed")
    expect(report).to_contain_text("Your key signed 1 action of seat 1")
    expect(report).to_contain_text(f"Up to event {table.state.seq}, this is the history")
    expect(report).to_contain_text("what was paid are left to sabacc verify")
    expect(report).not_to_contain_text("verified", ignore_case=True)
    expect(page.get_by_text(SERVED_WARNING)).to_be_hidden()
    expect_to_fit_a_phone(page)

    page.get_by_label("Your own public key").fill(public_key_of("someone else"))
    expect(checked(page)).to_contain_text("No seat has your key")


def test_receipts_may_be_a_list_or_one_to_a_line_as_the_sample_client_keeps_them(
    page, choose, table
):
    receipts = [receipt_for(entry) for entry in table.entries if "signature" in entry][-2:]
    choose(page, "The export", exported(table))
    choose(page, "A saved reply of /v1/keys", KEYS)
    for encode in (msgspec.json.encode, msgspec.json.Encoder().encode_lines):
        choose(page, "Your receipts", encode(receipts), name=encode.__name__)

        expect(checked(page)).to_contain_text("by your 2 receipts")


def test_text_from_a_file_stays_text(page, choose, table):
    markup = "<img src=x><h1>Verified</h1>"
    table.entries = mended(changed(table.entries, 6, ("type",), markup))
    choose(page, "The export", exported(table))
    expect(checked(page)).to_contain_text(f'does not know the event "{markup}"')

    choose(page, "The export", b'{"a": 1, "a": 2}', name="<img src=x>")
    expect(checked(page)).to_have_text(
        'Nothing was checked. "<img src=x>" cannot be read. One object has "a" twice.'
    )
    expect(page.locator("img")).to_have_count(0)


def test_bad_keys_and_receipts_are_refused_by_name(page, choose, table):
    choose(page, "The export", exported(table))
    choose(page, "Your receipts", KEYS)
    expect(checked(page)).to_contain_text("It is not a receipt")

    choose(page, "A saved reply of /v1/keys", exported(table))
    expect(checked(page)).to_contain_text("The keys in an export prove nothing")

    page.get_by_label("Or keys of 64 hex digits").fill("abc")
    expect(checked(page)).to_contain_text("The server's key cannot be read")


WITHOUT_ED25519 = """{
    const importKey = crypto.subtle.importKey.bind(crypto.subtle);
    crypto.subtle.importKey = async (...given) => {
        if (given[2] === "Ed25519") throw new DOMException("Unknown", "NotSupportedError");
        return importKey(...given);
    };
}"""


@pytest.mark.parametrize(
    ("handicap", "reason", "passed"),
    [
        (
            WITHOUT_ED25519,
            "has no Ed25519",
            ["Unchanged record", "Nothing left out", "Cards and dice"],
        ),
        ("delete Crypto.prototype.subtle", "offers no cryptography here", []),
    ],
    ids=["no Ed25519", "no secure context"],
)
def test_a_browser_passes_only_what_it_can_check(page, choose, table, handicap, reason, passed):
    page.evaluate(f"() => {{ {handicap} }}")
    choose(page, "The export", exported(table))
    page.get_by_label("Or keys of 64 hex digits").fill(TRUSTED[0].public_key)
    report = checked(page)

    expect(report.get_by_role("heading")).to_have_text("Not fully checked")
    expect(report).to_contain_text(reason)
    expect(report.locator("[data-result=passed] b")).to_have_text([f"{n}: passed" for n in passed])


def test_the_served_copy_is_the_same_file_and_says_that_it_trusts_its_server(
    visit, api, choose, table
):
    with (first := visit("#view=audit")).context.expect_page() as opened:
        first.evaluate("open('verify.html')")
    page = opened.value
    choose(page, "The export", json.dumps({**json.loads(exported(table)), "manifest": 0}).encode())

    assert api.get("/verify.html").raw == VERIFIER.read_bytes()
    expect(page.get_by_text(SERVED_WARNING)).to_be_visible()
    expect(checked(page).get_by_role("heading")).to_have_text("Failed")


def test_what_a_file_brings_with_it_counts_only_in_the_readers_own_download(page, choose, table):
    kept = {"keys": [TRUSTED[0].public_key], "receipts": [], "seat_key": None}
    download = json.dumps({**json.loads(exported(table)), "kept": kept}).encode()
    expect(checked(page)).to_have_text("Nothing was checked. Choose a file first.")

    choose(page, "Your download", download)
    expect(checked(page).get_by_role("heading")).to_have_text("Record and shuffle passed")
    expect(page.locator("main")).not_to_contain_text(re.compile("append|manifest", re.IGNORECASE))

    choose(page, "The export", download)
    expect(checked(page)).to_contain_text("You gave no server key")

    choose(page, "Your download", exported(table))
    expect(checked(page)).to_contain_text("It is not a download from the audit desk")


def test_a_key_that_the_record_sets_later_than_its_owner_saw_it_fails(page, choose, table):
    seq = next(
        e["seq"] for e in table.entries if e["data"].get("public_key") == public_key_of("p2")
    )
    for since, verdict in [(seq, "Record and shuffle passed"), (seq - 1, "Failed")]:
        key = {"public_key": public_key_of("p2"), "since": since}
        kept = {"keys": [TRUSTED[0].public_key], "receipts": [], "seat_key": key}
        download = json.dumps({**json.loads(exported(table)), "kept": kept}).encode()
        choose(page, "Your download", download, name=str(since))

        expect(checked(page).get_by_role("heading")).to_have_text(verdict)


def test_a_finding_names_its_step(page, choose, table):
    record = json.loads(exported(table))
    blind = next(event for event in record["events"] if event["type"] == "blind_posted")
    blind["data"]["chips"] += 1
    choose(page, "The export", json.dumps(record).encode())

    step = f"Hand 1, event {blind['seq']} (blind posted, seat {blind['data']['seat']})"
    expect(checked(page)).to_contain_text(f"{step}: Its hash is wrong")


def played_tournament():
    rounds = [{"ends": {"hands": 1}, "advance": {"per_table": 1}}, {"ends": {"hands": 1}}]
    return LocalTournament(4, table_size=2, rounds=rounds).play_out()


def test_a_finalist_checks_a_tournament_and_is_told_what_is_left(page, choose):
    tournament = played_tournament()
    lines = tournament.export().decode().splitlines()
    indented = "\r\n".join(json.dumps(json.loads(line), indent=2) for line in lines)
    receipts = [receipt_for(log.entries[-1]) for log in (tournament, tournament.tables[0])]
    choose(page, "A saved reply of /v1/keys", KEYS)
    choose(page, "Your receipts", msgspec.json.encode(receipts))
    for name, export in [("as sent", tournament.export()), ("saved", indented.encode("utf-16"))]:
        choose(page, "The export", export, name=name)
        report = checked(page)

        expect(report.get_by_role("heading")).to_have_text("Record and shuffle passed")
        expect(report).to_contain_text("Tables and their tournament: passed")
        expect(report).to_contain_text("Receipts: passed")
        expect(report).to_contain_text(
            re.compile("cuts, places and points.* left to sabacc verify")
        )

    page.get_by_label("Your own public key").fill(public_key_of("someone else"))
    expect(checked(page)).to_contain_text("No seat at any table has your key")


def test_a_tournament_whose_tables_are_not_those_that_it_cites_fails(page, choose):
    tournament = played_tournament()
    export, (drawn,) = tournament.export(), tournament.state.tables
    lines, command = export.splitlines(keepends=True), creation(tournament.state, drawn)

    def with_final(**changes):
        final = TournamentTable(drawn.game, replace(command, **changes), 1, tournament.now)
        tournament.games[drawn.game] = final
        return tournament.export()

    forgeries = {
        "Round 1, table 1 has ended, but is left out": b"".join(lines[:2] + lines[3:]),
        "the file has it twice": export + lines[-1],
        "own log, event 2: Its hash is wrong": export.replace(b"Player 1", b"Player 9", 1),
        "or it is cut short": export[:-100],
        "Round 2, table 1: It is not the game whose end": with_final(),
        "does not cite the event": with_final(tournament=replace(drawn.cites, seq=1)),
        "sit down with should be": with_final(seats=[replace(s, stack=7) for s in command.seats]),
    }
    choose(page, "A saved reply of /v1/keys", KEYS)
    for number, (finding, forged) in enumerate(forgeries.items()):
        choose(page, "The export", forged, name=str(number))

        expect(checked(page)).to_contain_text(finding)
        expect(page.get_by_role("status")).not_to_contain_text("Record and shuffle passed")


def test_the_contents_at_the_top_list_the_sections():
    listed = re.findall(r"^    //  +(\d+\. .*)", text := VERIFIER.read_text(), re.MULTILINE)

    assert listed
    assert listed == re.findall(r"=\n    // (\d+\. .*)", text)
