"""Each type of option, through each form that has options: what is entered reaches the server."""

import re

from playwright.sync_api import expect

from sabacc.rulesets import RULESETS
from tests.support.clients.browser import button, link

# For each option: what to choose or type in each of its controls, by name, and the value to send.
ENTRIES = {
    "zero_bombs": ({"": "No"}, False),
    "fairy_empress": ({"": "Yes"}, True),
    "sign_tie": ({"": "Positive"}, "positive"),
    "star_value": ({"": "-10"}, -10),
    "big_blind": ({"": "20"}, 20),
    "call_fine": ({"": "0"}, 0),
    "bomb_fine": ({"": "10", ".of": "% of the hand pot"}, {"percent": 10, "of": "hand_pot"}),
    "max_bet": ({"": "50", ".of": "% of the hand pot"}, {"percent": 50, "of": "hand_pot"}),
    "fold_fee": ({"": "3", ".to": "to sabacc pot"}, {"chips": 3, "to": "sabacc_pot"}),
}
# For each list: the buttons to press in it, and the value to send.
LISTS = {
    "opening": (["Move Betting up"], ["betting", "deal"]),
    "round": (["Remove Shift"], ["drawing", "betting"]),
    "after_call": (["Add to after call"], ["finish_drawing"]),
    "ranking": (["Remove Idiot's Array", "Remove Fairy Empress"], ["pure_sabacc"]),
    "tie_order": (["Add to tie order"], ["low_key"]),
}
OPTIONS = {name: value for name, (_, value) in (ENTRIES | LISTS).items()}
OPTIONS["plays"] = {"draw": [1, 2], "trade": 0}


def test_every_type_of_option_has_an_entry():
    described = [option for rules in RULESETS.values() for option in rules.options]

    assert {type(o) for o in described if o.name in OPTIONS} == {type(o) for o in described}


def enter_options(page):
    expect(page.locator("[name='options.zero_bombs']")).to_be_attached()
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    for name, (controls, _) in ENTRIES.items():
        for suffix, entry in controls.items():
            control = page.locator(f"[name='options.{name}{suffix}']")
            if control.evaluate("(one) => one.matches('select')"):
                control.select_option(label=entry)
            else:
                control.fill(entry)
    page.get_by_label("Price of draw").fill("1, 2")
    for name, (presses, _) in LISTS.items():
        for label in presses:
            button(page.locator(f"[data-field='options.{name}']"), label).press("Enter")


def options_sent(page, label, path):
    with page.expect_response(lambda reply: reply.url.endswith(path)) as reply:
        button(page, label).press("Enter")
    assert reply.value.ok, reply.value.text()
    return reply.value.request.post_data_json["options"]


def test_setting_up_a_table(visit, api):
    page = visit(f"#key={api.key}")
    enter_options(page)

    assert options_sent(page, "Rule sheet", "/v1/rules") == OPTIONS
    button(page, "Close").press("Enter")
    assert options_sent(page, "Start the table", "/v1/games") == OPTIONS
    expect(page.locator(".stage")).to_be_visible()


def test_starting_a_scorebook(visit, api):
    page = visit(f"#key={api.key}&view=scorebook")
    page.get_by_label("Player 1").fill("North")
    page.get_by_label("Player 2").fill("South")
    enter_options(page)

    assert options_sent(page, "Start the scorebook", "/v1/games") == OPTIONS
    expect(page).to_have_url(re.compile("#game="))


def test_changing_the_stakes(visit, api):
    page = visit(link(api.create(), "host"))
    button(page, "Change the stakes").press("Enter")
    enter_options(page)

    assert options_sent(page, "Change from the next deal", "/actions") == OPTIONS


def test_judging_and_settling_a_hand(visit):
    page = visit("#view=verdict&hands=coins:7,coins:8;staves:9,staves:10")
    enter_options(page)
    for stack in page.get_by_label("Stack", exact=True).all():
        stack.fill("100")

    assert options_sent(page, "Who wins?", "/v1/verdicts") == OPTIONS
    assert options_sent(page, "Settle the hand", "/v1/settlements") == OPTIONS


def test_clear_leaves_nothing_of_the_last_hands_chips(visit):
    page = visit("#view=verdict&hands=coins:7,coins:8;staves:9,staves:10")
    page.get_by_role("heading", name="Chips and stakes").click()
    chips = page.get_by_role("group", name="Chips of Hand A")
    chips.get_by_label("Folded").press("Space")
    chips.get_by_label("Stake", exact=True).fill("50")
    page.get_by_label("Called by").select_option("Hand B")
    page.reload()
    expect(page.locator("[name='seats.0.folded']")).to_be_checked()

    button(page, "Clear").press("Enter")

    expect(page.locator("[name='seats.0.folded']")).not_to_be_checked()
    expect(page.locator("[name='seats.0.stake']")).to_have_value("")
    expect(page.locator("[name=caller]")).to_have_value("")
