"""Finding things on the web page as a person does: by role and name."""

import json
import math
import os
import re
import shutil
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.support.clients.client import Game

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}
PATIENCE_MS = 30_000  # for a busy machine


def browser_program(browser, *names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    reason = f"These tests of the web page need {browser}, and there is no `{names[0]}` on PATH."
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def link(game, who, **parts):
    return "#" + urlencode({"game": game.id, "token": game.tokens.get(who, who), **parts})


def game_on(page, api):
    """The game in the address bar, with the tab's token as "me"."""
    expect(page).to_have_url(re.compile("#game="))
    game_id = dict(parse_qsl(urlsplit(page.url).fragment))["game"]
    game = Game(api, {"game": {"id": game_id}, "seat_tokens": [], "spectator_token": None})
    game.tokens["me"] = json.loads(page.evaluate(f"sessionStorage['sabacc:token:{game_id}']"))
    return game


def go(page, fragment):
    page.goto(page.url.split("#")[0] + fragment)


def host_in_seat_0(page, game):
    """Opens the table as if it had been made in this browser."""
    kept = {"key": game.tokens["host"], f"hosted:{game.id}": {"seatToken": game.tokens[0]}}
    for name, value in kept.items():
        page.evaluate(
            "(kept) => localStorage.setItem(...kept)", [f"sabacc:{name}", json.dumps(value)]
        )
    go(page, f"#game={game.id}")
    return page


def answer(page, action, *, agree=True):
    """Answers the question that names this action. By keyboard, which waits for no double click."""
    question = page.get_by_role("dialog", name=f"{action}?", exact=True)
    button(question, action if agree else "Cancel").press("Enter")


def expect_in_sight(element):
    """Wholly on the screen, with nothing lying over its middle."""
    expect(element).to_be_in_viewport(ratio=0.99)
    assert element.evaluate("""(element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
        return element.contains(stack.find((one) => !one.matches(".shield")));
    }""")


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


def scanned(canvas):
    """What ZXing reads in a canvas."""
    grey = canvas.evaluate("""(canvas) => {
        const pen = new OffscreenCanvas(3 * canvas.width, 3 * canvas.height).getContext("2d");
        const { width, height } = pen.canvas;
        pen.imageSmoothingEnabled = false;
        pen.drawImage(canvas, 0, 0, width, height);
        const reds = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 0);
        return new TextDecoder().decode(reds.map((red) => red >> 1));
    }""").encode()
    side = math.isqrt(len(grey))
    return zxingcpp.read_barcode(memoryview(grey).cast("B", (side, side)))


def expect_to_fit_a_phone(page):
    before = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.set_viewport_size(before)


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
        chosen.press("Enter")  # a click on the spot of the last would have to wait
        chosen.wait_for_element_state("hidden")  # every new choice replaces the buttons
