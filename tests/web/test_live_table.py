"""What makes a table feel alive: the call to one's turn, quick ways to play, and the summary."""

import re

from playwright.sync_api import expect

from tests.support.clients.browser import button, expect_in_sight, link, region, seat
from tests.support.tables import known_hand

# Counts the real oscillators and vibrations, which a test can neither hear nor feel.
LISTEN = """() => {
    window.calls = { notes: 0, vibrations: 0 };
    const count = (owner, method, name) => {
        const real = (owner[`real ${method}`] ??= owner[method]);
        owner[method] = function (...given) { calls[name]++; return real.apply(this, given) };
    };
    count(OscillatorNode.prototype, "start", "notes");
    count(Navigator.prototype, "vibrate", "vibrations");
}"""


def test_a_player_is_called_once_to_each_turn_and_can_mute_it(visit, api, screen):
    game = known_hand.dealt(api)
    page = visit(link(game, 0), screen=screen)
    page.get_by_text("Waiting for South.").click()
    page.evaluate(LISTEN)
    expect(page).to_have_title("Standard Sabacc · Sabacc")

    game.act(1, {"type": "raise", "to": 30}).ok()
    expect(page).to_have_title("● Your turn · Standard Sabacc · Sabacc")
    expect(seat(page, "South").locator(".last-play")).to_have_text("Raised to 30")
    page.keyboard.press("1")
    page.keyboard.press("p")
    expect(page.get_by_role("group", name="Interference field")).to_be_visible()
    expect(page.get_by_text("Your turn.")).to_be_visible()
    assert page.evaluate("calls") == {"notes": 2, "vibrations": 1}

    page.get_by_label("Sound on your turn").uncheck()
    page.keyboard.press("c")
    expect(page.get_by_text("Waiting for South.")).to_be_visible()
    expect(page).to_have_title("Standard Sabacc · Sabacc")
    game.act(1, "draw").ok()
    expect(page).to_have_title(re.compile("^● Your turn"))
    expect(seat(page, "South").locator(".last-play")).to_have_text("Drew")
    assert page.evaluate("calls") == {"notes": 2, "vibrations": 2}

    expect(button(page, "Stand")).to_have_attribute("aria-keyshortcuts", "S")
    page.get_by_label("Keys for the plays").uncheck()
    expect(page.locator("[aria-keyshortcuts]")).to_have_count(0)


def test_a_raise_is_sized_by_the_pot_and_kept_within_the_limit(visit, api, screen):
    game = known_hand.dealt(api)
    page = visit(link(game, 1), screen=screen)
    amount = page.get_by_role("spinbutton", name="Raise to")
    # South has 5 in and 5 to call, which makes a pot of 20.
    for size, to in [("Half pot", 20), ("All in", 995), ("Pot", 30)]:
        button(page, size).click()
        expect(amount).to_have_value(str(to))
    page.keyboard.type("rf35")  # the F falls in the amount, so it folds nothing
    page.keyboard.press("Enter")
    expect(page.get_by_text("Waiting for North.")).to_be_visible()
    assert game.view()["seats"][1]["bet"] == 35

    limited = known_hand.dealt(api, options={"max_bet": 15})
    page = visit(link(limited, 1), screen=screen)
    expect(button(page, "Pot")).to_be_disabled()
    button(page, "The limit").click()
    expect(page.get_by_role("spinbutton", name="Raise to")).to_have_value("25")


def test_a_check_or_a_fold_is_chosen_in_advance_and_the_game_is_summed_up(visit, api, screen):
    game = known_hand.dealt(api)
    page = visit(link(game, 0), screen=screen)
    check, or_fold = (page.get_by_label(name, exact=True) for name in ("Check", "Check or fold"))
    or_fold.check()
    game.act(1, "call").ok()
    expect(region(page, "History")).to_contain_text("North checks.")

    game.act(1, "stand").ok()
    button(page, "Stand").press("Enter")
    expect(or_fold).not_to_be_checked()
    check.check()
    game.act(1, {"type": "bet", "to": 10}).ok()
    page.get_by_role("spinbutton", name="Raise to").press("Enter")
    expect(check).not_to_be_checked()
    or_fold.check()
    game.act(1, {"type": "raise", "to": 60}).ok()
    expect(region(page, "History")).to_contain_text("North folds.")

    game.act("host", "end_game").ok()
    summary = region(page, "How the game went")
    expect_in_sight(summary.get_by_text("You came 2nd of 2, and won 0 of 1 hand."))
    expect(summary.get_by_role("row")).to_have_text(
        ["PlayerHandsWonNet", "1. South11+30", "2. North10\N{MINUS SIGN}30"]
    )
    summary.get_by_role("link", name="Biggest loss: hand 1").click()
    expect(region(page, "Replay controls")).to_be_visible()


def test_all_rivals_stay_in_sight_on_ones_turn(visit, api, screen):
    game = api.create([{"name": f"Player {number}"} for number in range(8)])
    game.act(0, "deal").ok()
    for caller in range(3, 8):
        game.act(caller, "call").ok()
    page = visit(link(game, 0), screen=screen)

    expect(seat(page, "Player 7").locator(".last-play")).to_have_text("Called")
    expect_in_sight(button(page, "Call 10"))
    expect_in_sight(seat(page, "Player 0").locator(".holding"))
    for rival in range(1, 8):
        expect_in_sight(seat(page, f"Player {rival}"))
