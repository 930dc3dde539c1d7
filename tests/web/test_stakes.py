"""Changing the stakes, and the commands that a game's rules rule out."""

from playwright.sync_api import expect

from tests.support.clients.browser import answer, button, host_in_seat_0, link, region


def test_the_host_changes_the_stakes_and_the_table_is_told(visit, api, screen):
    game = api.create(options={"max_bet": 500})
    game.act(0, "deal").ok()
    host, guest = visit(link(game, "host"), failing=True, screen=screen), visit(link(game, 1))
    expect(region(guest, "The aim")).to_contain_text("as near to 23 or -23 as you can")

    button(host, "Change the stakes").press("Enter")
    host.get_by_label("Small blind").fill("50")
    button(host, "Change from the next deal").press("Enter")
    expect(host.get_by_role("dialog").locator(".field-error")).to_contain_text("Small blind: ")
    host.get_by_label("Small blind").clear()
    host.get_by_label("Big blind").fill("40")
    host.get_by_label("Fold fee", exact=True).fill("3")
    host.locator("[data-field='options.max_bet']").get_by_label("No limit").check()
    button(host, "Change from the next deal").press("Enter")

    expect(region(guest, "The aim")).to_contain_text("From the next deal: big blind 40, small")
    pending = game.view()["pending_options"]
    assert (pending["max_bet"], pending["fold_fee"]) == (None, {"chips": 3, "to": "hand_pot"})
    game.act(1, "fold").ok()
    game.act("host", "deal").ok()
    expect(region(guest, "The aim")).not_to_contain_text("next deal")
    button(guest, "Rule sheet").press("Enter")
    expect(guest.get_by_role("dialog")).to_contain_text("40 chips")


def test_a_knock_out_offers_only_what_its_rules_allow(visit, api, screen):
    game = api.create(
        seats=[{"name": "North"}, {"name": "South"}, {"open": True}],
        options={"game_ends": "one_left"},
        levels=[{"from_hand": 5, "options": {"big_blind": 40}}],
    )
    page = host_in_seat_0(visit("#view=audit", screen=screen), game)
    side = region(page, "This table")
    expect(region(page, "The aim")).to_contain_text("From hand 5: big blind 40.")
    button(side, "Show the links").press("Enter")
    expect(side.get_by_role("textbox", name="Invitation to seat 2")).to_be_visible()
    side.locator("summary", has_text="South").press("Enter")
    closing = [button(side, name) for name in ("Invite a friend", "Add a bot", "Add chips")]
    for command in closing:
        expect(command).to_be_visible()

    button(page, "Deal").press("Enter")
    answer(page, "Deal without Seat 2")

    for command in closing:
        expect(command).to_have_count(0)
    expect(button(side, "Change the stakes")).to_be_visible()
    button(side, "Sit out").press("Enter")
    expect(button(page, "Come back")).to_be_visible()
