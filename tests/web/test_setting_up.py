"""Presets, house rules and knock-outs, in the table form and in "Who wins?"."""

import re

from playwright.sync_api import expect

from sabacc.rulesets import RULESETS
from tests.support.clients.browser import button, expect_to_fit_a_phone, game_on


def preset_options(api, preset, **options):
    return api.post("/v1/rules", {"preset": preset, "options": options}).ok()["options"]


def test_a_preset_is_changed_in_plain_controls_and_read_before_the_table_starts(visit, api, screen):
    page = visit(f"#key={api.key}", screen=screen)
    page.get_by_label("Preset").select_option("Outer Rim Sabacc League")
    page.get_by_label("Name of the table").fill("League night")
    page.reload()
    expect(page.get_by_role("radio", name=re.compile("Black Spire"))).to_be_checked()
    page.get_by_text("House rules").press("Enter")
    expect(page.get_by_label("Hand ante")).to_have_attribute("placeholder", "20")
    page.get_by_label("Max bet", exact=True).fill("50")
    page.get_by_label("Max bet, in").select_option("% of the hand pot")
    page.get_by_label("Fold fee, paid to").select_option("to sabacc pot")
    page.get_by_text("All other options").press("Enter")
    page.get_by_label("All in").select_option("Always")  # the rule set's default, not the preset's
    page.get_by_text("Steps, plays and hands").press("Enter")
    page.get_by_label("Price of take").fill("5, 15")
    page.get_by_label("Price of swap").clear()
    expect_to_fit_a_phone(page)

    button(page, "Rule sheet").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Straight Staves")
    button(page, "Close").press("Enter")
    button(page, "Start the table").press("Enter")

    view = game_on(page, api).view()
    assert view["metadata"] == {"name": "League night"}
    assert view["options"] == preset_options(
        api,
        "outer-rim-league",
        max_bet={"percent": 50, "of": "hand_pot"},
        fold_fee={"chips": 10, "to": "sabacc_pot"},
        all_in="always",
        plays={"draw": 10, "take": [5, 15], "trade": 0},
    )


def test_a_knock_out_is_set_up_with_stacks_and_levels(visit, api, screen):
    page = visit(f"#key={api.key}", failing=True, screen=screen)
    page.get_by_label("Preset").select_option("Zabbac")
    page.get_by_role("radio", name=re.compile("^Centran")).check()
    expect(page.get_by_label("Preset")).to_have_value("")
    page.get_by_text("Length, stacks and levels").press("Enter")
    page.get_by_label("Starting stack").fill("300")
    page.get_by_label("Game ends").select_option("Knock-out: one player is left")
    for _ in range(3):
        button(page, "Add a level").press("Enter")
    button(page, "Remove the last level").press("Enter")
    second = page.get_by_role("group", name="Level 2")
    expect(second.get_by_label("Big blind")).to_have_value("40")
    second.get_by_label("From hand").fill("5")
    page.reload()

    button(page, "Start the table").press("Enter")
    expect(page.locator(".field-error")).to_contain_text("From hand: ")
    expect_to_fit_a_phone(page)
    second.get_by_label("From hand").fill("15")
    page.get_by_label("Opponent", exact=True).select_option("A friend, by invitation")
    button(page, "Start the table").press("Enter")

    game = game_on(page, api)
    view = game.view()
    assert view["options"] == RULESETS["centran"].pin({"game_ends": "one_left"})
    assert view["next_level"] == {"from_hand": 11, "options": {"big_blind": 20}}
    assert [seat["stack"] for seat in view["seats"]] == [300, 300]
    assert "hand 15" in game.get("/rules").text.lower()


def test_who_wins_judges_by_a_preset_and_keeps_it_in_its_link(visit, screen):
    page = visit("#view=verdict&ruleset=black-spire", screen=screen)
    for hand, cards in [
        ("A", ["Sylop", r"\+2 of Circles", r"\+3 of Circles"]),
        ("B", [r"\+1 of Squares", r"\+2 of Squares"]),
    ]:
        page.get_by_role("radio", name=f"Hand {hand}").check()
        for card in cards:
            name = re.compile(f"^Add .*{card}", re.IGNORECASE)
            button(page, name).press("Enter")
    winner = page.locator(".entrant[data-won]")
    button(page, "Who wins?").press("Enter")
    expect(winner).to_contain_text("Hand B")

    page.get_by_label("Preset").select_option("Yarith Bespin Casino")
    page.reload()
    button(page, "Who wins?").press("Enter")

    expect(winner).to_contain_text("Idiot's Array")
    button(page, "Rule sheet").press("Enter")
    expect(page.get_by_role("dialog", name="Rule sheet: Yarith Bespin Casino")).to_be_visible()
