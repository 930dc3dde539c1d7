""" "Who wins?": verdicts and settlements of hands played with real cards."""

import re

from playwright.sync_api import expect

from tests.support.clients.browser import (
    button,
    expect_cards,
    expect_in_sight,
    expect_to_fit_a_phone,
    go,
    region,
)


def hand(page, letter):
    return page.get_by_role("group", name=f"Hand {letter}", exact=True)


def verdict_on(page):
    return region(page, "Hands").get_by_role("status")


def test_who_wins_needs_no_token(visit):
    page = visit("", failing=True)
    page.get_by_role("navigation").get_by_role("link", name="Who wins?").click()
    verdict = verdict_on(page)

    def ask(*hands):
        for letter, cards in zip("AB", hands, strict=True):
            page.get_by_role("radio", name=f"Hand {letter}").check()
            for card in cards:
                button(page, re.compile(f"^Add {re.escape(card)}")).click()
        button(page, "Who wins?").press("Enter")

    def choose(name, card):
        page.get_by_label("Rule set").select_option(name)
        expect(button(page, f"Add {card}")).to_be_visible()

    ask(["The Idiot", "The 2 of Coins", "The 3 of Staves"], ["The Ace of Coins"])
    expect(verdict).to_contain_text("A hand has 2 to 8 cards")
    expect(button(page, "Add The 2 of Coins")).to_be_disabled()
    ask([], ["The 8 of Flasks"])
    expect(verdict).to_contain_text("Hand A with the Idiot's Array beats hand B with a Pure Sabacc")
    expect_to_fit_a_phone(page)

    choose("Kessel Sabacc", "A Sand 6")
    ask(["A Blood 6", "A Sand 6"], ["A Sand 1", "A Blood 1"])
    expect(hand(page, "B")).to_contain_text("Winner")
    page.get_by_label("Cook the books").check()
    expect(verdict).to_be_empty()
    ask([], [])
    expect(verdict).to_contain_text("(KES-28)")

    choose("Corellian Spike", "The +6 of Squares")
    ask(["The +1 of Circles", "The +2 of Circles"], ["The +1 of Squares", "The +2 of Squares"])
    expect(verdict).to_contain_text("Turn up one card for each tied hand")
    expect(hand(page, "B")).to_contain_text("Tied")
    expect(region(page, "Hands")).not_to_contain_text("Winner")

    choose("Coruscant Shift", "The +6 of Squares")
    page.get_by_label("Target").select_option("5")
    page.get_by_label("Suit").select_option("Triangle")
    ask(["The +6 of Squares"], ["The +4 of Triangles"])
    expect(verdict).to_contain_text("(COR-12)")
    expect(hand(page, "B")).to_contain_text("Winner")


def test_rules_saved_in_this_browser_decide_the_verdict(visit, screen):
    page = visit('#view=rules&ruleset=standard&options={"idiots_array":false}', screen=screen)
    button(page, "Save the rules").press("Enter")
    page.get_by_label("Name of the rules").fill("No idiots & no fools")
    button(page.get_by_role("dialog"), "Save").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is now among the presets")

    go(page, "#view=verdict&hands=idiot,coins:2,staves:3;coins:9,staves:9")
    button(page, "Who wins?").press("Enter")
    expect(hand(page, "A")).to_contain_text("Winner")

    page.get_by_label("Preset").select_option("No idiots & no fools")
    expect(verdict_on(page)).to_be_empty()
    page.reload()
    expect(page.get_by_label("Preset").locator(":checked")).to_have_text("No idiots & no fools")
    button(page, "Who wins?").press("Enter")
    expect(hand(page, "B")).to_contain_text("Winner")


def test_hands_keep_their_letters_and_outlive_a_reload_and_the_answer_is_in_sight(visit, screen):
    hands = "coins:7,coins:8;;staves:9,staves:10;flasks:2"
    page = visit(f"#view=verdict&hands={hands}", failing=True, screen=screen)
    button(page, "Who wins?").press("Enter")
    expect(verdict_on(page)).to_contain_text(re.compile("^A hand has 2 to 8 cards"))
    expect_in_sight(verdict_on(page))

    page.get_by_role("radio", name="Hand D").check()
    button(page, "Add The 3 of Flasks").click()
    page.reload()
    expect_cards(hand(page, "D"), "The 2 of Flasks", "The 3 of Flasks")
    button(page, "Who wins?").click()

    expect(verdict_on(page)).to_contain_text("Hand C with a total of 19 beats hand A")
    expect_in_sight(verdict_on(page))
    expect(hand(page, "C")).to_contain_text("Winner")
    expect_cards(hand(page, "B"))


def test_an_imposter_is_given_its_value_and_a_target_must_be_chosen(visit, screen):
    hands = "sand:imposter,blood:4;sand:1,blood:2"
    page = visit(f"#view=verdict&ruleset=kessel&hands={hands}", failing=True, screen=screen)
    button(page, "Who wins?").press("Enter")
    expect(verdict_on(page)).to_contain_text("sand imposter as the value that it took")
    hand(page, "A").get_by_role("combobox").select_option("4")
    page.reload()
    button(page, "Who wins?").press("Enter")
    expect(hand(page, "A")).to_contain_text("Winner")

    page.get_by_label("Rule set").select_option("Coruscant Shift")
    button(page, "Add The +6 of Squares").click()
    button(page, "Who wins?").click()
    expect(page.locator(".field-error")).to_contain_text("Target:")
    expect_in_sight(page.locator(".field-error"))
    expect(verdict_on(page)).to_be_empty()


def test_an_amount_of_chips_can_be_read_whole(visit, screen):
    page = visit("#view=verdict", screen=screen)
    page.get_by_role("heading", name="Chips and stakes").click()
    for label in ("Stake", "Stack", "Sabacc pot", "Paid for cards"):
        field = page.get_by_role("spinbutton", name=label, exact=True).first
        field.fill("1000")
        assert field.evaluate("(field) => field.scrollWidth <= field.clientWidth"), label


def test_a_real_hand_is_settled_through_a_tie_break(visit, screen):
    hands = "coins:7,coins:8;staves:7,staves:8"
    page = visit(f"#view=verdict&hands={hands}", failing=True, screen=screen)
    page.get_by_role("heading", name="Chips and stakes").click()
    for letter, stake in (("A", "50"), ("B", "40")):
        chips = page.get_by_role("group", name=f"Chips of Hand {letter}")
        chips.get_by_label("Stake", exact=True).fill(stake)
        chips.get_by_label("Stack", exact=True).fill("100")
    settle = button(page, "Settle the hand")
    settle.press("Enter")
    expect(page.locator(".field-error")).to_contain_text("Hand B is still in and has chips left")

    chips.get_by_label("Stake", exact=True).fill("50")
    settle.press("Enter")
    page.get_by_label("Tie-break card of hand A").select_option("The 2 of Sabres")
    page.get_by_label("Tie-break card of hand B").select_option("The 5 of Sabres")
    settle.press("Enter")

    expect(page.get_by_role("row", name="Hand A")).to_have_text("Hand A\N{MINUS SIGN}50100")
    expect(page.get_by_role("row", name="Hand B")).to_have_text("Hand B+50200")
    expect_to_fit_a_phone(page)
