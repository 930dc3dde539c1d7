"""Playing under a table's own steps and plays."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, game_on, link

pytestmark = pytest.mark.xdist_group("web")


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


def test_a_list_of_steps_is_typed_as_json_when_a_table_is_set_up(visit, api):
    page = visit(f"#key={api.key}")
    page.get_by_text("House rules").click()
    page.get_by_text("All other options").click()
    page.get_by_label("Round, as JSON").fill('["drawing", "betting"]')

    button(page, "Start the table").click()

    assert game_on(page, api).view("me")["options"]["round"] == ["drawing", "betting"]
