"""The table, for someone who has left it."""

from playwright.sync_api import expect

from tests.support.clients.browser import button, host_in_seat_0, link, region

SEATS = [{"name": "North"}, {"name": "South"}, {"name": "East"}]


def test_a_removed_player_is_told_so_and_sees_no_more(visit, api):
    game = api.create(SEATS)
    page = visit(link(game, 2))
    expect(button(page, "Leave")).to_be_visible()

    game.act("host", {"type": "remove_player", "seat": 2}).ok()
    expect(page.get_by_text("You have left this table")).to_be_visible()
    game.post("/seats", {"name": "Newcomer"}).ok()
    page.reload()

    expect(page.get_by_text("You have left this table")).to_be_visible()
    expect(region(page, "The table")).to_contain_text("North")
    expect(region(page, "The table")).not_to_contain_text("Newcomer")


def test_a_host_who_leaves_their_seat_goes_on_running_the_table(visit, api):
    game = api.create(SEATS)
    page = visit("#view=audit")
    host_in_seat_0(page, game)
    expect(button(page, "Leave")).to_be_visible()

    game.act(0, "leave").ok()
    game.post("/seats", {"name": "Newcomer"}).ok()

    expect(region(page, "The table")).to_contain_text("Newcomer")
    expect(button(page, "End the game")).to_be_visible()
