"""Playing under a table's own steps and plays."""

import pytest
from playwright.sync_api import expect

from sabacc.rulesets.presets import PRESETS
from tests.support.clients.browser import (
    button,
    expect_to_fit_a_phone,
    link,
    play_to_the_result,
    region,
    seat,
)

QUICK_PRESETS = ("yarith-bespin",)


def test_a_face_up_card_is_given_up_after_a_peek(visit, api):
    options = {"opening": ["deal", "deal_up"], "plays": {"draw_must_discard": 0}}
    script = [{"cards": [f"square:{value}" for value in range(1, 8)]}]
    game = api.create(ruleset="corellian-spike", options=options, script=script)
    game.act(0, "deal").ok()
    page = visit(link(game, 1))
    own_seat = page.get_by_role("list", name="Your seat")

    button(page, "Peek").click()
    expect(own_seat.locator("button.pick")).to_have_count(4)
    own_seat.get_by_role("group", name="Face up").get_by_role("button").click()
    button(page, "Discard the +5 of Squares").click()

    expect(own_seat.locator("button.pick")).to_have_count(0)
    assert game.view(0)["seats"][1]["field"] == ["square:7"]


def test_plays_show_their_prices_and_a_hand_its_clubs_title(visit, api, screen):
    options = {
        "betting": False,
        "plays": {"draw": [1, 7], "trade": 2, "take": 20, "swap": 3, "junk": 0},
        "fold_fee": {"chips": 4, "to": "hand_pot"},
        "ranking": [{"name": "ours", "title": "<b>Club</b> Special", "values": [[2, 2]]}],
    }
    script = [{"cards": ["square:2", "square:5", "circle:2", "circle:6", "triangle:9"]}]
    script[0]["dice"] = [1, 2] * 3
    game = api.create(ruleset="black-spire", options=options, script=script)
    game.act(0, "deal").ok()
    page = visit(link(game, 1), screen=screen)

    expect(seat(page, "Player 1")).to_contain_text("<b>Club</b> Special, total 4")
    for name, price in [("Draw", 1), ("Take the +9 of Triangles", 20), ("Junk", 4)]:
        expect(button(page, name)).to_contain_text(f"pay {price}")
    page.get_by_role("list", name="Your seat").get_by_role("button").first.press("Enter")
    expect(button(page, "Trade the +2 of Squares")).to_contain_text("pay 2")
    expect(button(page, "Swap the +2 of Squares")).to_contain_text("pay 3")
    expect(button(page, "Stand")).to_have_text("Stand")
    page.locator("summary", has_text="Odds").press("Enter")
    expect(page.get_by_role("group", name="Odds of each")).to_contain_text("<b>Club</b> Special")
    page.locator("summary", has_text="Numbered rules").press("Enter")
    cases = page.get_by_role("group", name="The rules").get_by_role("listitem")
    expect(cases.filter(has_text="more_cards")).to_have_text(
        "more_cards favours the hand with more cards."
    )
    expect_to_fit_a_phone(page)

    button(page, "Stand").press("Enter")
    expect(page.get_by_text("Waiting for Player 0.")).to_be_visible()
    game.act(0, "stand").ok()
    expect(button(page, "Draw")).to_contain_text("pay 7")


@pytest.mark.parametrize(
    "preset",
    [
        pytest.param(one, id=one.id, marks=() if one.id in QUICK_PRESETS else pytest.mark.thorough)
        for one in PRESETS.values()
    ],
)
@pytest.mark.thorough
def test_each_preset_is_played_to_a_result_under_its_own_sheet(visit, api, preset, screen):
    game = api.create(seats=[{"name": "North"}, {"bot": "easy"}], preset=preset.id)
    page = visit(link(game, 0), screen=screen)
    expect(page.locator("h1")).to_have_text(preset.name)
    expect(region(page, "The aim")).to_contain_text("Add up your cards")

    hand = play_to_the_result(page, game, 0)

    result = game.get(f"/hands/{hand}").ok()["result"]
    expect(page.locator(".table .result")).to_contain_text(result["explanation"])
    button(page, "Rule sheet").press("Enter")
    expect(page.get_by_role("dialog", name=f"Rule sheet: {preset.name}")).to_be_visible()
    expect_to_fit_a_phone(page)
