"""An honest hand passes every check that the page offers, with only the files that it offers."""

import re
import shutil

from playwright.sync_api import expect

from sabacc.audit import audit_export, read_export, read_keys, read_receipts
from sabacc_api.web.routes import VERIFIER
from tests.support.clients.browser import button, expect_to_fit_a_phone, game_on, go, link, region
from tests.support.tables import known_hand
from tests.web.test_protection import STIRRED, own_check, play, protection, saved, start_signing


def test_one_download_passes_offline_though_signing_began_in_mid_hand(visit, api, screen, tmp_path):
    game = api.create(known_hand.SEATS, reveal="after_hand")
    page = visit(link(game, 1), screen=screen)
    expect(protection(page)).to_contain_text(STIRRED)
    game.act(0, "deal").ok()
    play(page, "Call")
    expect(page.get_by_text("Waiting for North.")).to_be_visible()
    start_signing(page)
    game.act(0, {"type": "raise", "to": 30}).ok()
    play(page, "Fold")
    play(page, "Deal")
    expect(page.locator(".stage")).to_contain_text("Hand 2")

    report = own_check(page, game)
    expect(report.get_by_role("heading", level=3)).to_have_text("Record and shuffle passed")
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("append|manifest|not checked"))
    page.get_by_text("The server's keys", exact=True).press("Enter")
    expect(page.get_by_text(api.get("/v1/keys").ok()["keys"][0]["public_key"])).to_be_visible()
    expect_to_fit_a_phone(page)
    download, keys, receipts = (
        saved(page, label, tmp_path)
        for label in ("Download this hand", "Save the server's keys", "Save my receipts for hand 1")
    )

    offline = page.context.new_page()
    offline.goto(shutil.copy(VERIFIER, tmp_path / "verify.html").as_uri())
    offline.get_by_label("Your download").set_input_files(download)
    button(offline, "Check").click()
    outcome = offline.get_by_role("status")
    expect(outcome.get_by_role("heading")).to_have_text("Record and shuffle passed")
    expect(outcome).to_contain_text("Receipts: passed")
    expect(outcome).to_contain_text("Your key signed 1 action")
    evidence = read_keys(keys.read_bytes()), read_receipts(receipts.read_bytes())
    assert audit_export(read_export(download.read_bytes()), *evidence).verdict == "verified"


def test_the_first_deal_has_the_players_randomness_and_another_browser_is_not_alarmed(visit, api):
    home = visit(f"#key={api.key}")
    button(home, "Play the computer").press("Enter")
    game = game_on(home, api)
    game.act("host", "void_hand").ok()
    expect(own_check(home, game)).to_contain_text("Your own randomness went into this shuffle")

    away = visit(link(game, "me", view="audit", hand=1))
    button(away, "Check hand 1 here").press("Enter")

    report = region(away, "Your own check")
    expect(report).to_contain_text(
        "Your seat added randomness to this shuffle from another browser"
    )
    expect(report).not_to_contain_text("may have chosen")


def test_an_open_replay_shows_the_cards_once_they_are_disclosed(visit, api, screen):
    game = known_hand.folded(api)
    page = visit("#view=audit", screen=screen)
    go(page, link(game, 0, hand=1, at=game.view()["seq"]))
    history = region(page, "History")
    expect(history).to_contain_text("South is dealt 2 cards.")

    game.act("host", {"type": "disclose", "hand": 1}).ok()

    expect(history).to_contain_text("South is dealt the 7 of Coins and the Star.")
    expect(page.locator(".result")).to_be_visible()
