"""Disclosing and ruling at the audit desk, and what a ruling changes elsewhere."""

import re

from playwright.sync_api import expect

from tests.support.clients.browser import answer, button, expect_to_fit_a_phone, go, link, region
from tests.support.network.line import Line
from tests.support.tables import known_hand


def disputed(api, hands=2, **settings):
    """South disputes hand 1, of several that were each folded at once."""
    game = known_hand.folded(api, **settings)
    for _ in range(hands - 1):
        view = game.act("host", "deal").ok()["game"]
        game.act(view["turn"], "fold").ok()
    game.post("/disputes", {"hand": 1, "reason": "Too fast."}, 1).ok()
    return game


def test_the_desk_opens_on_the_disputed_hand_and_asks_before_it_discloses(visit, api, screen):
    game = disputed(api, script=[])
    host = visit(link(game, "host"), screen=screen)
    player = visit(link(game, 1, view="audit"), screen=screen)
    expect(region(player, "Audit")).to_contain_text("when the host discloses hand 1, or when the")

    host.get_by_role("link", name="Audit desk").click()
    expect(host.locator("h1")).to_have_text("Audit of hand 1")
    host.get_by_label("Note").fill("Half a thou")
    host.get_by_role("link", name="Audit hand 2").click()
    button(host, "Disclose hand 2 to everyone").press("Enter")
    expect(host.get_by_role("dialog")).to_contain_text("The hand in dispute is another: hand 1.")
    answer(host, "Disclose hand 2", agree=False)
    host.get_by_role("link", name="Audit hand 1").press("Enter")
    button(host, "Disclose hand 1 to everyone").press("Enter")
    answer(host, "Disclose hand 1")

    for page in (host, player):
        expect(region(page, "Audit").get_by_role("heading", level=3)).to_have_text("Verified")
    expect(host.get_by_label("Note")).to_have_value("Half a thou")
    assert [hand["disclosed"] for hand in game.get("/hands").ok()["hands"]] == [True, False]


def test_a_ruling_favours_a_complainant_who_left_and_warns_when_no_chips_move(visit, api, screen):
    game = disputed(api, hands=1)
    game.act(1, "leave").ok()
    page = visit(link(game, "host", view="audit"), failing=True, screen=screen)
    page.get_by_label("Outcome").select_option("Adjust the chips")
    payee = page.get_by_role("combobox", name="To", exact=True)
    expect(payee).to_have_value("1")
    expect(page.get_by_text("No chips will move to or from South, who left.")).to_be_visible()
    page.get_by_label("Chips", exact=True).fill("7")

    game.act("host", "end_game").ok()
    expect(page.get_by_text("The game has ended, so no chips will move.")).to_be_visible()
    payee.select_option("North")
    button(page, "Rule, once and for all").press("Enter")
    answer(page, "Adjust dispute 1, on hand 1")
    expect(page.locator(".field-error")).to_have_text("Transfer 1: A seat cannot pay itself.")
    expect_to_fit_a_phone(page)
    payee.select_option("South")
    button(page, "Rule, once and for all").press("Enter")
    answer(page, "Adjust dispute 1, on hand 1")

    expect(page.get_by_text("North owes South 7. No chips moved.")).to_be_visible()


def test_a_ruling_shows_at_the_table_and_among_the_hands(visit, api, screen):
    game = disputed(api, hands=12)
    page = visit(link(game, 0), screen=screen)
    expect(region(page, "Disputes")).to_contain_text("Dispute 1, on hand 1 awaits a ruling.")
    transfers = [{"from": 0, "to": 1, "chips": 35}]
    game.post("/disputes/1/ruling", {"outcome": "adjusted", "transfers": transfers}).ok()
    expect(region(page, "Disputes")).to_contain_text("North pays South 35.")
    seats = game.act("host", "end_game").ok()["game"]["seats"]

    page.get_by_role("link", name="Replay").click()
    hands = region(page, "Hands and stacks")
    legend = [f"{seat['name']} {seat['stack']:,}" for seat in seats]
    expect(hands.locator(".legend li")).to_have_text(legend)
    hands.get_by_label("Go to a hand").fill("1")
    page.keyboard.press("Enter")

    expect(page.locator("h1")).to_have_text("Standard Sabacc, hand 1")
    current = hands.locator("[aria-current=page]")
    expect(current).to_contain_text(re.compile(r"\d{4}, .*Ruled on$"))
    hands.locator(".hand-list").scroll_into_view_if_needed()
    expect(current).to_be_in_viewport()
    expect_to_fit_a_phone(page)


def test_the_replays_keys_work_after_a_click(visit, api, screen):
    game = known_hand.folded(api, reveal="after_hand")
    page = visit(link(game, 0, hand=1), screen=screen)
    counter, eyes = page.locator(".counter"), page.get_by_role("combobox", name="Show")
    eyes.focus()
    eyes.select_option("What North saw")
    page.keyboard.press("ArrowRight")
    expect(counter).to_contain_text("Step 2 /")
    expect(eyes).to_have_value("0")

    button(page, "Step back").click()
    expect(counter).to_contain_text("Step 1 /")
    page.keyboard.press("Space")
    expect(counter).not_to_contain_text("Step 1 /")

    button(page, "First step").click()
    expect(counter).to_contain_text("Step 1 /")
    expect(button(page, "Play")).to_be_visible()


def test_the_replays_counter_stays_with_the_table_if_a_step_cannot_be_fetched(
    visit, api, server, screen
):
    game = known_hand.folded(api, reveal="after_hand")
    with Line(server) as line:
        page = visit(link(game, 0, hand=1), url=line.url, failing=True, screen=screen)
        # The review is the last reply to come, and any reply takes the alert away.
        expect(region(page, "Chances")).to_contain_text("This seat broke even")

        line.cut()
        page.keyboard.press("End")
        expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached.")
        expect(page.locator(".counter")).to_contain_text("Step 1 /")

        line.mend()
        page.keyboard.press("End")
        expect(page.locator(".result")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_file_is_checked_with_no_token_and_audited_with_any(visit, api, screen, tmp_path):
    game = known_hand.folded(api, script=[], reveal="after_hand")
    export = tmp_path / "hand.json"
    export.write_bytes(game.get("/export?hand=1", 0).raw)

    def choose_the_file(page):
        with page.expect_file_chooser() as chooser:
            page.get_by_text("Drop an export here").click()
        chooser.value.set_files(export)

    stranger = visit("#view=audit", screen=screen)
    sent = []
    stranger.route("**/v1/**", lambda route: sent.append(route.request.url) or route.fallback())
    choose_the_file(stranger)
    expect(stranger.get_by_text("Record and shuffle passed")).to_be_visible()
    expect(stranger.get_by_role("button", name="Send it")).to_have_count(0)
    assert {url.split("/v1/")[1] for url in sent} == {"keys"}

    guest = visit(link(known_hand.dealt(api), 1), screen=screen)
    expect(button(guest, "Fold")).to_be_visible()
    go(guest, "#view=audit")
    choose_the_file(guest)
    button(guest, "Send it to this server to audit the rules").press("Enter")
    expect(guest.get_by_text("All five checks passed.")).to_be_visible()
