"""Accounts given with an invitation, and a new table like an earlier one."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.clients.browser import button, expect_to_fit_a_phone, game_on, go, region


def accept(guest, host, invitation, name):
    address = host.get_by_role("textbox", name=invitation, exact=True).input_value()
    go(guest, "#" + urlsplit(address).fragment)
    guest.get_by_label("Your name").fill(name)
    button(guest, "Take the seat").press("Enter")
    expect(region(guest, "The table")).to_be_visible()


def people(game):
    return {row["name"]: row["account"] for row in game.get("/results").ok()["players"]}


def test_play_again_keeps_the_rules_the_players_and_their_accounts(visit, api, screen):
    host, guest = visit(f"#key={api.key}", screen=screen), visit("#view=audit")
    host.get_by_label("Preset").select_option("Three-En")
    host.get_by_label("Name of the table").fill("Thursday")
    host.get_by_label("Your name").fill("Ana")
    host.get_by_label("Your account").fill("ana")
    host.get_by_label("Opponent", exact=True).select_option("A friend, by invitation")
    host.get_by_label("Friend's account").fill("ben")
    button(host, "Start the table").press("Enter")
    first = game_on(host, api)
    accept(guest, host, "Invitation to seat 1, for ben", "Ben")
    button(host, "Invite by account").press("Enter")
    host.get_by_role("dialog").get_by_label("Account").fill("cy")
    expect_to_fit_a_phone(host)
    button(host, "Make the invitation").press("Enter")
    accept(guest, host, "Invitation to seat 2, for cy", "Cy")
    assert people(first) == {"Ana": "ana", "Ben": "ben", "Cy": "cy"}
    first.act("host", {"type": "remove_player", "player": first.view()["seats"][1]["player"]}).ok()
    first.act("host", "end_game").ok()
    expect(region(guest, "How the game went")).to_be_visible()
    expect(button(guest, "Play again")).to_have_count(0)

    button(host, "Play again").press("Enter")

    accept(guest, host, "Invitation to seat 1, for Cy", "Cy")
    second = game_on(host, api)
    view = second.view("me")
    assert second.id != first.id
    assert (view["you"], view["metadata"]) == (0, {"name": "Thursday"})
    assert view["options"] == first.view()["options"]
    assert people(second) == {"Ana": "ana", "Cy": "cy"}


def test_the_desk_sets_up_a_table_again_that_was_made_elsewhere(visit, api, screen):
    seats = [{"name": "North", "account": "north"}, {"name": "South"}]
    first = api.create(seats=seats, options={"big_blind": 40})
    page = visit(f"#key={api.key}", screen=screen)
    expect(button(page, "Start the table")).to_be_visible()
    go(page, f"#view=host&table={first.id}")

    button(page, "Play again").press("Enter")

    side = region(page, "This table")
    expect(page.locator(".stage")).to_be_visible()
    address = side.get_by_role("textbox", name="North", include_hidden=True).input_value()
    north = visit("#" + urlsplit(address).fragment)
    expect(region(north, "The table")).to_be_visible()
    second = game_on(north, api)
    view = second.view("me")
    assert second.id != first.id
    assert (view["you"], view["options"]["big_blind"]) == (0, 40)
    assert people(second) == {"North": "north", "South": None}
