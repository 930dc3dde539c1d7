"""What a seat's page does to protect its player: entropy, receipts, keys, and its own check."""

import json
import re

import pytest
from playwright.sync_api import expect

from sabacc import PlayerKey
from tests.support.clients.browser import (
    answer,
    button,
    expect_to_fit_a_phone,
    go,
    link,
    play_to_the_result,
    region,
)
from tests.support.tables import known_hand

STIRRED = "Your own randomness is in the next shuffle."


def protection(page):
    return region(page, "Your protection")


def start_signing(page):
    button(page, "Sign my plays").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("ties your seat to a key in this browser")
    answer(page, "Sign my plays")
    expect(protection(page)).to_contain_text("Your plays are signed.")


def play(page, label):
    button(page.get_by_role("group", name="Your plays"), re.compile(f"^{label}")).press("Enter")


def own_check(page, game, hand=1):
    go(page, f"#game={game.id}&hand={hand}&view=audit")
    button(page, f"Check hand {hand} here").press("Enter")
    return region(page, "Your own check")


def saved(page, label, tmp_path):
    with page.expect_download() as download:
        button(page, label).press("Enter")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    return file


def load_key(page, file):
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Your key file").press("Enter")
    chooser.value.set_files(file)


def of_type(game, kind):
    return [event for event in game.events() if event["type"] == kind]


def test_two_browsers_stir_each_deal_and_one_signs_and_checks_the_hand(visit, api, screen):
    game = api.create(known_hand.SEATS)
    north, south = (visit(link(game, seat), screen=screen) for seat in (0, 1))
    expect(protection(south)).to_contain_text(STIRRED)
    start_signing(north)
    play(north, "Deal")
    play(south, "Call")
    play(north, "Check")
    play(south, "Stand")
    play(north, "Draw")
    expect(south.get_by_text("Your turn.")).to_be_visible()
    game.act("host", "void_hand").ok()
    north.reload()
    expect(protection(north)).to_contain_text(STIRRED)
    expect_to_fit_a_phone(north)

    report = own_check(north, game)
    expect(report.get_by_role("heading", level=3)).to_have_text("Not fully checked")
    expect(report).to_contain_text("hand 1's cards are still hidden")
    game.act("host", {"type": "disclose", "hand": 1}).ok()
    expect(report).to_contain_text("Cards and dice: passed")
    expect(report).to_contain_text("Receipts: passed")
    expect(report).to_contain_text("Your key signed 4 actions of seat 0")
    expect(report).to_contain_text("Your own randomness went into this shuffle")
    expect_to_fit_a_phone(north)
    expect(own_check(south, game).get_by_role("heading", level=3)).to_have_text(
        "Record and shuffle passed"
    )

    stirs = [(event["hand"], event["by"]) for event in of_type(game, "entropy_added")]
    assert sorted(stirs) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    audit = game.get("/hands/1/audit").ok()
    assert audit["verdict"] == "verified"
    assert [seat["signed"] for seat in audit["seats"]] == [4, 0]


@pytest.mark.parametrize(
    "ruleset",
    ["kessel"]
    + [
        pytest.param(name, marks=pytest.mark.thorough)
        for name in ("standard", "corellian-spike", "coruscant-shift")
    ],
)
def test_a_signing_seat_plays_a_whole_hand(visit, api, ruleset):
    game = api.create([{"name": "North"}, {"bot": "easy"}], ruleset=ruleset)
    page = visit(link(game, 0))
    start_signing(page)

    play_to_the_result(page, game, 0)

    audit = game.get("/hands/1/audit").ok()
    assert audit["findings"] == []
    assert audit["seats"][0]["signed"] > 0


def test_a_key_is_carried_to_another_device_in_a_file(visit, api, screen, tmp_path):
    game = known_hand.dealt(api)
    home = visit(link(game, 1), screen=screen, failing=True)
    start_signing(home)
    file = saved(home, "Save my key", tmp_path)
    (wrong := tmp_path / "wrong.key").write_text("ab" * 32)
    away = visit(link(game, 1), screen=screen, failing=True)
    expect(away.get_by_text("its key is not in this browser")).to_be_visible()
    expect_to_fit_a_phone(away)
    play(away, "Fold")
    expect(away.locator("#notice")).to_contain_text("its key is not in this browser")

    load_key(away, wrong)
    expect(away.locator("#notice")).to_contain_text("That is not this seat's key.")
    load_key(away, file)
    expect(away.get_by_label("Your key file")).to_be_hidden()
    play(away, "Call")
    button(home, "Sit out").press("Enter")

    expect(button(home, "Come back")).to_be_visible()
    assert len(of_type(game, "action_signed")) == 2
    public_key = PlayerKey(file.read_text().strip()).public_key
    assert game.view()["seats"][1]["public_key"] == public_key


def test_a_play_waits_for_the_proof_before_it_but_never_moves_to_another_turn(visit, api):
    game = known_hand.dealt(api)
    page = visit(link(game, 1))
    start_signing(page)

    outcomes = page.evaluate(
        """async (id) => {
        const game = await (await import("./web/page/game.js")).openGame({ game: id });
        const post = (type, more) => game.post("/actions", { type, ...more });
        const { seq: seen_seq } = game.view;
        const posts = [post("sit_out"), post("call", { seen_seq }), post("fold", { seen_seq })];
        return (await Promise.allSettled(posts)).map(({ reason }) => reason?.code ?? "played");
    }""",
        game.id,
    )

    assert outcomes == ["played", "played", "stale"]


def test_receipts_expose_a_history_that_the_server_has_rewritten(visit, api, tmp_path):
    game = known_hand.dealt(api, script=[], reveal="after_hand")
    before_the_fold = game.get("/export", 1).raw
    page = visit(link(game, 1))
    play(page, "Fold")
    expect(page.locator(".table .result")).to_be_visible()
    expect(own_check(page, game)).to_contain_text("Receipts: passed")
    receipts = json.loads(saved(page, "Save my receipts for hand 1", tmp_path).read_text())
    assert {receipt["hash"] for receipt in receipts} <= {e["hash"] for e in game.events()}

    page.route("**/export*", lambda route: route.fulfill(body=before_the_fold))
    button(page, "Check the whole game here").press("Enter")
    report = region(page, "Your own check")
    expect(report.get_by_role("heading", level=3)).to_have_text("Failed")
    expect(report).to_contain_text("was cut short")

    button(page, "Check hand 1 here").press("Enter")
    expect(report).to_contain_text("The server sent another record")


def test_a_key_that_the_server_swaps_is_noticed_at_the_table_and_the_desk(visit, api):
    game = known_hand.dealt(api, script=[], reveal="after_hand")
    page = visit(link(game, 1))
    expect(protection(page)).to_contain_text(STIRRED)
    swap = json.dumps({"type": "set_key", "public_key": PlayerKey().public_key})
    page.route("**/actions", lambda route: route.continue_(post_data=swap))

    button(page, "Sign my plays").press("Enter")
    answer(page, "Sign my plays")

    expect(page.get_by_text("not the one that you gave it")).to_be_visible()
    expect(own_check(page, game)).to_contain_text("No seat has your key")


def test_a_vanished_server_key_is_noticed_until_it_is_forgotten(visit, api, screen):
    game = known_hand.dealt(api)
    [listed, *_] = keys = api.get("/v1/keys").ok()["keys"]
    page = visit("#view=audit", screen=screen)
    older = {"keys": [{"id": "0" * 16, "public_key": "ab" * 32}, *keys]}
    page.route("**/v1/keys", lambda route: route.fulfill(json=older))
    page.reload()
    page.wait_for_function("() => localStorage['sabacc:server keys']?.includes('abab')")
    warning = page.locator(".alarm", has_text="A signing key of this server has vanished.")
    expect(warning).to_be_hidden()

    page.unroute_all()
    go(page, link(game, 1))
    expect(warning).to_contain_text("ab" * 32)
    expect(warning).not_to_contain_text(listed["public_key"])
    expect_to_fit_a_phone(page)
    button(page, "Forget the old key").press("Enter")
    answer(page, "Forget the old key")

    expect(warning).to_be_hidden()
    assert "abab" not in page.evaluate("localStorage['sabacc:server keys']")


def test_without_a_secure_context_a_seat_still_stirs_but_cannot_sign(visit, api):
    game = api.create(known_hand.SEATS)
    page = visit("#view=audit").context.new_page()
    page.add_init_script("delete Crypto.prototype.subtle")
    page.goto(f"{api.url}/{link(game, 0)}")

    expect(protection(page)).to_contain_text(STIRRED)
    expect(protection(page)).to_contain_text("That needs HTTPS or localhost")
    expect(button(page, "Sign my plays")).to_have_count(0)
    play(page, "Deal")
    expect(page.locator(".stage")).to_contain_text("Hand 1")
    expect(own_check(page, game)).to_contain_text("This browser offers no cryptography here.")


def test_receipts_are_bounded_and_each_hands_last_outlives_the_rest(visit):
    kept, games = visit("#view=audit").evaluate("""async () => {
        const { keepReceipt, keptFor } = await import("./web/protection/receipts.js");
        const keep = (game, seq, hand) =>
            keepReceipt(game, { receipt: { seq }, events: [], game: { hand } });
        for (let game = 0; game < 12; game++) keep(`g${game}`, 1, 1);
        for (let seq = 1; seq <= 500; seq++) keep("long", seq, Math.ceil(seq / 2));
        const games = Object.keys(localStorage).filter((name) => name.includes(":receipts:"));
        return [keptFor("long").map(({ receipt }) => receipt.seq), games];
    }""")

    assert kept == [*range(202, 401, 2), *range(401, 501)]
    assert {name.split(":")[-1] for name in games} == {"long", *(f"g{n}" for n in range(3, 12))}
