"""The table screen of a game with real cards."""

from playwright.sync_api import expect

from tests.support.clients.browser import button, link


def test_the_table_follows_reports_and_withdrawals(visit, api):
    game = api.create(cards="real")
    host, player = visit(link(game, "host")), visit(link(game, 0))
    expect(player.locator("body")).to_contain_text("Waiting for the report of hand 1.")

    seats = [{"seat": 0, "stake": 20, "cards": [15, 7]}, {"seat": 1, "stake": 20, "cards": [9, 8]}]
    game.act(1, {"type": "report_hand", "hand": 1, "seats": seats}).ok()
    game.act("host", {"type": "withdraw_report", "hand": 1}).ok()
    expect(host.locator("body")).to_contain_text(
        "Waiting for the report of hand 2.", timeout=20_000
    )
    expect(button(host, "Void the hand")).to_have_count(0)

    game.act(0, {"type": "report_stacks", "hand": 2, "stacks": [1500, 500]}).ok()
    expect(player.locator("body")).to_contain_text("The chips were counted", timeout=20_000)
