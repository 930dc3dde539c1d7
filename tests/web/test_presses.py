"""A press does what was meant, once, and no update loses what is being typed."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import button, game_on, go, link, region, seat
from tests.support.tables import known_hand

RECORD_CAPTIONS = """(caption) => {
    window.captions = new Set();
    const note = () => captions.add(caption.textContent);
    new MutationObserver(note).observe(caption, { childList: true });
}"""


def plays_by(game, number):
    sent = [event for event in game.events() if event["by"] == number and "command" in event]
    return [event["command"]["type"] for event in sent]


# Two taps each count as a first click. A slow double click outlasts the shield.
@pytest.mark.parametrize(("count", "gap_ms"), [(1, 0), (2, 600)], ids=["two taps", "slow"])
def test_the_second_half_of_a_double_press_plays_nothing(visit, api, screen, count, gap_ms):
    game = api.create(known_hand.SEATS, ruleset="kessel")
    page = visit(link(game, 0), screen=screen)
    page.evaluate("window.later = setTimeout; 0")
    if not gap_ms:  # a busy machine must not turn the two taps into separate presses
        page.evaluate("window.setTimeout = (run, ms) => later(run, ms === 500 ? 60000 : ms); 0")
    page.locator("[data-play=pick_token]").first.hover()
    box = page.locator("[data-play=pick_token]").first.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(page.get_by_text("Pick shift token 2 of 3.")).to_be_visible()
    page.evaluate("window.setTimeout = later; 0")
    page.wait_for_timeout(gap_ms)
    assert page.evaluate(
        "([x, y]) => document.elementsFromPoint(x, y).some((one) => one.dataset.play)",
        [box["x"] + 20, box["y"] + 20],
    )

    page.keyboard.press("Enter")
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)

    button(page, re.compile("^Pick Markdown")).press("Enter")
    expect(page.get_by_text("Pick shift token 3 of 3.")).to_be_visible()
    assert game.view(0)["seats"][0]["details"]["tokens"][1:] == ["markdown"]


def test_a_double_click_against_bots_plays_once_and_their_moves_come_one_by_one(visit, api):
    game = api.create(
        [{"name": "North"}, {"bot": "easy"}, {"bot": "easy"}], ruleset="coruscant-shift"
    )
    game.act(0, "deal").ok()
    page = visit(link(game, 0))
    page.get_by_label("Bots' moves").select_option("One by one")
    page.get_by_role("list", name="Your seat").get_by_role("button").first.click()
    page.locator(".telling").evaluate(RECORD_CAPTIONS)

    page.locator("[data-play=select]").dblclick(delay=60)

    expect(page.get_by_text("Waiting for Easy bot 1.")).to_be_visible()
    expect(page.get_by_text("Your turn.").or_(page.locator(".result"))).to_be_visible()
    shown = page.evaluate("[...captions]")
    assert any(text.startswith("Easy bot 1") for text in shown)
    assert [play for play in plays_by(game, 0) if play != "entropy"] == ["deal", "select"]


def test_an_update_keeps_the_raise_that_is_being_typed_and_the_card_picked(visit, api, screen):
    game = known_hand.dealt(api)
    page = visit(link(game, 1), screen=screen)
    button(page, "The Star, worth -17").click()
    page.get_by_role("spinbutton", name="Raise to").fill("30")

    game.post("/seats", {"bot": "easy"}).ok()
    expect(seat(page, "Easy bot 2")).to_be_visible()
    page.keyboard.type("0")
    expect(button(page, "Protect the Star")).to_be_visible()
    game.act("host", "pause").ok()
    expect(button(page, "Fold")).to_have_count(0)
    game.act("host", "resume").ok()
    button(page, "Raise to").click()

    expect(page.get_by_text("Waiting for North.")).to_be_visible()
    assert game.view()["seats"][1]["bet"] == 300


def test_house_rules_outlive_a_change_of_rule_set_and_a_bad_one_is_shown(
    visit, api, server, screen
):
    page = visit(f"#key={server.key}", failing=True, screen=screen)
    folder, error = page.get_by_text("House rules"), page.locator(".field-error")
    folder.click()
    page.get_by_label("Big blind", exact=True).fill("-4")
    page.get_by_label("Bomb fine", exact=True).fill("150")
    page.get_by_label("Bomb fine, in").select_option("% of the sabacc pot")
    for name in ("Kessel Sabacc", "Standard Sabacc"):
        page.get_by_role("radio", name=re.compile(f"^{name}")).check()
    folder.click()

    button(page, "Start the table").press("Enter")
    expect(error).to_contain_text("Big blind: ")
    expect(error).to_be_in_viewport()
    page.get_by_label("Big blind", exact=True).fill("2000")
    folder.click()
    button(page, "Start the table").press("Enter")
    expect(error).to_have_text(re.compile(r"^Bomb fine: Must be[^_]*$"))
    expect(page.get_by_label("Bomb fine", exact=True)).to_be_focused()

    page.get_by_label("Bomb fine", exact=True).fill("50")
    button(page, "Start the table").press("Enter")
    expect(page.get_by_text("more chips than the sabacc ante of 1,000")).to_be_visible()
    expect(button(page, "Add chips")).to_be_in_viewport()
    assert game_on(page, api).view()["options"]["bomb_fine"] == {"percent": 50, "of": "sabacc_pot"}


def test_a_play_on_a_hanging_connection_shows_that_it_is_under_way(visit, api, screen):
    game, held = known_hand.dealt(api), []
    page = visit(link(game, 1), screen=screen)
    page.route("**/actions*", lambda route: held.append(route))

    button(page, "Call 5").click()

    expect(page.get_by_text("Sending your play…")).to_be_visible()
    expect(button(page, "Fold")).to_be_disabled()
    button(page, "Fold").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Still waiting for the server")
    # On a slow machine the page has sent the call again by now, under the same key.
    assert len({route.request.headers["idempotency-key"] for route in held}) == 1
    held[-1].continue_()
    expect(page.get_by_text("Waiting for North.")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.thorough
def test_seven_tabs_can_all_follow_and_play(visit, api):
    game = known_hand.dealt(api)
    first = visit(link(game, 1))
    expect(button(first, "Fold")).to_be_visible()
    for _ in range(6):
        last = first.context.new_page()
        last.goto(first.url.split("#")[0] + link(game, 0))
        expect(last.get_by_text("Waiting for South.")).to_be_visible()

    button(first, "Call 5").press("Enter")
    button(last, "Check").press("Enter")

    for tab in first.context.pages:
        expect(region(tab, "History")).to_contain_text("North checks.")
    go(first, "#")
    first.locator(f"[href='#game={game.id}']").click()
    expect(first.get_by_role("list", name="Your seat")).to_contain_text("South")
