"""House rules with no JSON: lists, named hands, saved rules and the printed sheet."""

import json
import re
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

from sabacc.rulesets import RULESETS
from sabacc.rulesets.presets import PRESETS
from tests.support.clients.browser import answer, button, expect_to_fit_a_phone, game_on, go, link

SPIKE = RULESETS["corellian-spike"]


def unfold(page, *summaries):
    for summary in summaries:
        page.get_by_text(summary, exact=True).press("Enter")


def press(scope, *names):
    for name in names:
        button(scope, name).press("Enter")


def finish(dialog, name="Done"):
    press(dialog, name)
    expect(dialog).to_have_count(0)


def entries(page, name):
    return page.get_by_role("group", name=name, exact=True).locator("li bdi")


def pick(dialog, *cards):
    press(dialog, *(re.compile(f"^Add .*{re.escape(card)}", re.IGNORECASE) for card in cards))


def test_steps_plays_and_hands_are_edited_from_the_rules_in_force(visit, api, screen):
    page = visit(f"#key={api.key}", failing=True, screen=screen)
    page.locator(f"[name=ruleset][value={SPIKE.id}]").check()
    unfold(page, "House rules", "Steps, plays and hands", "All other options")

    page.get_by_label("Gain cost").fill("3")
    page.get_by_label("Prime sabacc", exact=True).select_option("Yes")
    expect(page.get_by_label("Price of trade")).to_have_value("3")
    expect(entries(page, "Ranking").nth(3)).to_have_text("Prime Sabacc")
    page.get_by_label("Price of swap").fill("7")
    expect(page.get_by_label("Gain cost")).to_be_hidden()

    press(page.get_by_role("group", name="Round", exact=True), "Move Shift up")
    page.keyboard.press("Enter")  # the keyboard's place moves with the step
    expect(entries(page, "Round")).to_have_text(["Shift", "Drawing", "Betting"])
    page.get_by_label("What to add to opening").select_option("Deal a card face up")
    press(page, "Add to opening")

    page.get_by_label("What to add to tie order").select_option("Best suit")
    press(page, "Add to tie order", "Edit Best suit")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Order 1", exact=True).select_option("Square")
    dialog.get_by_label("Order 2", exact=True).select_option("Circle")
    finish(dialog)

    press(page, "Pick a new hand from the cards")
    dialog.get_by_label("Name of the hand").fill("<b>Café</b> Special")
    press(dialog, "Done")
    expect(dialog.locator(".field-error")).to_have_text("Pick the hand's cards from the deck.")
    pick(dialog, *["+7 of Circles"] * 4)
    press(dialog, "Done")
    expect(dialog.locator(".field-error")).to_contain_text(
        "No cards can make '<b>Café</b> Special'"
    )
    for _ in range(2):
        button(dialog, re.compile("^Take back")).first.press("Enter")
    press(dialog, "Or other cards")
    pick(dialog, "Sylop", "+1 of Circles")
    dialog.get_by_label("Wins pot", exact=True).select_option("Yes")
    expect_to_fit_a_phone(page)
    finish(dialog)
    press(page, "Move <b>Café</b> Special down", "Move Deal a card face up up")

    page.reload()
    press(page, "Start the table")
    expect(page.locator(".field-error")).to_contain_text("Deal a card face up: ")
    expect_to_fit_a_phone(page)
    press(page, "Move Deal a card face up down", "Start the table")

    ours = {"name": "house_b_cafe_b_special", "title": "<b>Café</b> Special"}
    ours |= {"values": [[7, 7], [0, 1]], "wins_pot": True}
    usual = SPIKE.usual_values(SPIKE.pin({"prime_sabacc": True}))["ranking"].value
    suits = {"by": "suit", "order": ["square", "circle", "triangle"]}
    assert game_on(page, api).view()["options"] == SPIKE.pin(
        {
            "gain_cost": 3,
            "prime_sabacc": True,
            "plays": {"draw": 3, "trade": 3, "swap": 7, "junk": 0},
            "round": ["shift", "drawing", "betting"],
            "opening": ["deal", "deal_up"],
            "tie_order": [*SPIKE.pin({})["tie_order"], suits],
            "ranking": [usual[0], ours, *usual[1:]],
        }
    )


def test_each_preset_keeps_its_own_edits_until_they_are_saved_or_reset(visit, api, screen):
    page = visit(f"#key={api.key}", screen=screen)
    preset, ante = page.get_by_label("Preset"), page.get_by_label("Hand ante").first
    preset.select_option("Three-En")
    unfold(page, "House rules", "Steps, plays and hands", "Length, stacks and levels")
    ante.fill("33")
    press(page, "Remove Fleet", "Edit Dual Power Coupling")
    page.get_by_role("dialog").get_by_label("Extras", exact=True).select_option("Yes")
    finish(page.get_by_role("dialog"))
    press(page, "Add a level")
    page.get_by_label("Levels rise").select_option("By the clock")
    page.get_by_label("Starting stack").fill("700")
    page.get_by_label("Stop at", exact=True).fill("45")
    page.get_by_label("Stop at, in").select_option("minutes")

    preset.select_option("Zabaka's game with betting")
    expect(ante).to_have_value("")
    expect(entries(page, "Ranking").nth(2)).to_have_text("Fleet")
    preset.select_option("Three-En")
    expect(ante).to_have_value("33")

    press(page, "Save the rules")
    page.get_by_label("Name of the rules").fill("Thursdays")
    finish(page.get_by_role("dialog"), "Save")
    expect(preset.locator(":checked")).to_have_text("Thursdays")
    ante.fill("44")
    press(page, "Remove Rhylet", "Remove the last level", "Reset the rules")
    expect(ante).to_have_value("")
    page.reload()
    with page.expect_request("**/v1/games") as sent:
        press(page, "Start the table")

    game = game_on(page, api)
    view, options = game.view(), PRESETS["three-en"].options
    ranking = [*options["ranking"][:2], options["ranking"][3] | {"extras": True}]
    changed = {"hand_ante": 33, "ranking": ranking + options["ranking"][4:]}
    assert view["options"] == RULESETS["black-spire"].pin(options | changed)
    assert view["next_level"] == {"from_minute": 10, "options": {"hand_ante": 66}}
    assert {seat["stack"] for seat in sent.value.post_data_json["seats"]} == {700}
    assert "after 45 minutes of play" in game.get("/rules").text

    go(page, "#")
    preset.select_option("Thursdays")
    press(page, "Delete these saved rules")
    answer(page, "Delete Thursdays")
    expect(preset.locator(":checked")).to_have_text("None")
    expect(preset).not_to_contain_text("Thursdays")


def printed_sections(page):
    """The headings that reach the paper, from the PDF's outline. Sections' are in capitals."""
    pdf = page.pdf(outline=True, tagged=True)
    titles = re.findall(rb"<</Title \((.*?)\)\n/Dest", pdf)
    return [title.decode().lower() for title in titles if title.isupper()]


def test_the_sheet_prints_whole_and_its_link_needs_no_token(visit, api, screen):
    page = visit(f"#key={api.key}", screen=screen)
    page.get_by_label("Preset").select_option("Three-En")
    unfold(page, "House rules", "Length, stacks and levels")
    page.get_by_label("Hand ante").fill("33")
    page.get_by_label("Stop at", exact=True).fill("12")
    page.get_by_label("Starting stack").fill("300")
    press(page, "Rule sheet")
    address = page.get_by_role("textbox", name="Link to these rules").input_value()
    rules = {"preset": "three-en", "options": {"hand_ante": 33}, "ends": {"hands": 12}}
    sheet = api.post("/v1/rules", rules).ok()
    headings = [part["heading"].lower() for part in sheet["sections"]]
    assert headings[-1] == "the last hand"
    assert printed_sections(page) == headings

    guest = visit("#" + urlsplit(address).fragment, screen=screen)
    expect(guest.locator("h1")).to_have_text(sheet["title"])
    expect(guest.locator(".sheet")).to_contain_text("33 chips")
    expect(guest.locator(".sheet section").last).to_contain_text("after 12 hands")
    expect_to_fit_a_phone(guest)
    assert printed_sections(guest) == headings

    press(guest, "Save the rules")
    guest.get_by_label("Name of the rules").fill("Theirs")
    finish(guest.get_by_role("dialog"), "Save")
    go(guest, f"#key={api.key}&view=new-tournament")  # a form with no "Stop at"
    guest.get_by_label("Preset").select_option("Theirs")
    press(guest, "Save the rules")
    finish(guest.get_by_role("dialog"), "Save")
    go(guest, "#")
    expect(button(guest, "Start the table")).to_be_visible()
    guest.get_by_label("Preset").select_option("Theirs")
    press(guest, "Start the table")
    game = game_on(guest, api)
    assert (game.view()["options"], game.view()["ends"]) == (sheet["options"], rules["ends"])
    assert game.get("/results").ok()["players"][0]["chips_in"] == 300


def test_a_tables_sheet_has_a_link_to_the_same_rules(visit, api):
    game = api.create(options={"big_blind": 40, "small_blind": 5, "round": ["drawing"]})
    page = visit(link(game, 1), failing=True)
    press(page, "Rule sheet")
    text = page.locator(".sheet").text_content()
    address = page.get_by_role("textbox", name="Link to these rules").input_value()
    assert game.id not in address

    page.goto(address)
    expect(page.locator(".sheet-page .sheet")).to_have_text(text)
    page.goto(address[:-5])
    expect(page.get_by_text("It may have been cut short.")).to_be_visible()
    go(page, "#" + urlencode({"view": "rules", "options": json.dumps({"big_blind": -1})}))
    expect(page.get_by_text("options.big_blind: Must be")).to_be_visible()
