"""Swagger UI, used as a newcomer would, under a path prefix."""

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import button
from tests.support.servers.nginx import PREFIX, nginx

pytestmark = pytest.mark.thorough


def tried(page, operation, game=None):
    """The reply to an operation's example, sent as it stands."""
    block = page.locator(f"#operations-games-{operation}")
    block.locator(".opblock-summary-control").click()
    button(block, "Try it out").click()
    if game:
        block.get_by_placeholder("id", exact=True).fill(game)
    with page.expect_response(lambda reply: "/v1/games" in reply.url) as reply:
        button(block, "Execute").click()
    assert reply.value.ok, reply.value.text()
    return reply.value.json()


def test_the_first_examples_work_one_after_the_other(browser, server):
    with nginx(server) as url, browser.new_page() as page:
        page.goto(f"{url}{PREFIX}/docs")
        button(page, "Authorize").click()
        dialog = page.locator(".modal-ux")
        dialog.get_by_role("textbox").fill(server.key)
        dialog.locator("button.authorize").click()
        dialog.locator("button.btn-done").click()
        expect(dialog).to_be_hidden()

        game = tried(page, "create_game")["game"]["id"]

        assert game in [row["id"] for row in tried(page, "list_games")["games"]]
        assert tried(page, "get_game", game)["id"] == game
        assert tried(page, "act", game)["game"]["hand"] == 1
