"""Reloads, lost connections, bad links and revoked tokens."""

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import answer, button, expect_cards, link, region, seat
from tests.support.network.line import Line
from tests.support.tables import known_hand

LOST = "The connection is lost. Reconnecting…"


def test_play_carries_on_after_a_reload_and_a_lost_connection(visit, api, server):
    game = known_hand.dealt(api)
    with Line(server) as line:
        page = visit(link(game, 1), url=line.url, failing=True)
        button(page, "Call 5").click()
        expect(page.get_by_text("Waiting for North.")).to_be_visible()
        page.reload()
        expect_cards(seat(page, "South"), "The 7 of Coins", "The Star, worth -17")

        line.cut()
        expect(page.get_by_text(LOST)).to_be_visible()
        game.act(0, {"type": "raise", "to": 30}).ok()
        line.mend()
        expect(button(page, "Call 20")).to_be_visible()
        expect(page.get_by_text(LOST)).to_be_hidden()
        expect(region(page, "History").get_by_role("list")).to_contain_text("North raises to 30.")

        line.cut()
        button(page, "Call 20").click()
        expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached.")
        line.mend()
        expect(page.get_by_role("alert")).to_be_hidden()

        line.cut()
        page.get_by_role("link", name="Replay").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("The server is not answering")
        line.mend()
        expect(page.get_by_role("heading", level=1)).to_have_text("Standard Sabacc, hand 1")


def test_a_play_whose_reply_is_lost_is_sent_again_and_counts_once(visit, api):
    game = known_hand.dealt(api)
    page = visit(link(game, 1), failing=True)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/actions*", lose_the_reply, times=1)
    with page.expect_response("**/actions*") as repeated:
        button(page, "Call 5").click()

    assert repeated.value.status == 200
    assert [event["type"] for event in game.events()].count("bet_called") == 1


def test_a_page_that_is_ahead_of_the_log_starts_afresh(visit, api):
    game = known_hand.dealt(api)
    page = visit(link(game, 1), failing=True)

    def resume_past_the_end(route):
        route.continue_(headers={**route.request.headers, "last-event-id": "9999"})

    page.route("**/events?include=text", resume_past_the_end, times=1)
    with page.expect_response(lambda reply: reply.status == 410):
        page.reload()
    game.act(1, "fold").ok()

    expect(region(page, "History").get_by_role("list")).to_contain_text("South folds.")
    expect(button(page, "Fold")).to_be_hidden()


def test_a_replaced_token_ends_the_table_with_a_plain_message(visit, api):
    game = known_hand.dealt(api)
    page = visit(link(game, 1), failing=True)
    expect(button(page, "Fold")).to_be_visible()

    game.post("/tokens", {"seat": 1}).ok()

    expect(page.get_by_role("main")).to_contain_text("This token has been replaced.")
    expect(region(page, "The table")).to_have_count(0)


def test_a_bad_link_gets_a_plain_message(visit, api, server):
    game, other = known_hand.dealt(api), known_hand.dealt(api)
    page = visit("", failing=True)
    for fragment, message in [
        (f"#game={game.id}", "The link has no token"),
        (link(game, game.tokens[0][:-5]), "cut short"),
        (link(game, "ключ"), "This is not a token."),
        (link(game, other.tokens[0]), "There is no such game for this token."),
        (link(game, 0, hand=9), "This game has no such hand."),
        (f"#key={game.tokens[0]}", "not an app key"),
        (link(game, 0, hand="../..", view="audit"), "This game has no such hand."),
        ("#game=../keys&join=1", "not a game's id"),
    ]:
        page.goto(f"{server.url}/{fragment}")
        expect(page.get_by_role("main")).to_contain_text(message)
        expect(page.get_by_role("heading", level=1)).to_have_text("This link does not work")


@pytest.mark.thorough
def test_a_wrong_app_key_does_not_replace_a_good_one(visit, server):
    page = visit("", failing=True)
    page.get_by_label("App key").fill(f" {server.key} ")
    page.keyboard.press("Enter")
    expect(button(page, "Play the computer")).to_be_visible()

    page.goto(f"{server.url}/#key=wrong")
    page.get_by_role("link", name="Go to the start").click()
    button(page, "Forget my key and tokens in this browser").click()
    answer(page, "Forget my key and tokens")

    expect(page.get_by_label("App key")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0
