"""Finding things on the web page as a person does: by role and name."""

from urllib.parse import urlencode

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}


def link(game, who, **parts):
    return "#" + urlencode({"game": game.id, "token": game.tokens.get(who, who), **parts})


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def seat(page, name):
    return region(page, "The table").get_by_role("listitem", name=name, exact=True)


def expect_cards(scope, *names):
    """The cards in it, as a screen reader names them."""
    cards = scope.locator("svg.card")
    expect(cards).to_have_count(len(names))
    for index, name in enumerate(names):
        expect(cards.nth(index)).to_have_accessible_name(name)


def expect_to_fit_a_phone(page):
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.set_viewport_size(DESKTOP)


# Each rule set offers one of these on every turn, and none of them gives the hand up.
_QUIET_PLAYS = ("deal", "pick_token", "check", "call", "call_hand", "stand", "pick_die", "improve")


def play_to_the_result(page, game, token):
    """Clicks through the seat's turns until the table shows a result. Gives that hand's number."""
    plays, result = page.get_by_role("group", name="Your plays"), page.locator(".table .result")
    while True:
        expect(result.or_(page.get_by_text("Your turn.")).first).to_be_visible()
        if result.is_visible():
            return int(page.locator(".stage").text_content().split()[1])
        offered = [play["type"] for play in game.view(token)["legal_actions"]]
        if "select" in offered:
            page.get_by_role("list", name="Your seat").get_by_role("button").first.click()
        kind = next((kind for kind in _QUIET_PLAYS if kind in offered), "select")
        chosen = plays.locator(f"[data-play={kind}]").first.element_handle()
        chosen.click()
        chosen.wait_for_element_state("hidden")  # every new view replaces the buttons
