"""What the table tells a player, and what it keeps to itself."""

import re

from playwright.sync_api import expect

from tests.support.clients.browser import (
    answer,
    button,
    expect_in_sight,
    expect_to_fit_a_phone,
    host_in_seat_0,
    link,
    region,
)
from tests.support.network.line import Line
from tests.support.tables import known_hand


def plays(page):
    return page.get_by_role("group", name="Your plays").get_by_role("button")


def test_a_stream_that_dies_in_silence_is_replaced_while_the_clock_still_runs(
    visit, api, server, screen
):
    game = known_hand.dealt(api, turn_seconds=30)
    with Line(server) as line:
        page = visit(link(game, 0), url=line.url, failing=True, screen=screen)
        with page.expect_response("**/hands/1"):
            game.act("host", "pause").ok()
        game.act("host", "resume").ok()
        expect(page.get_by_text("Waiting for South.")).to_be_visible()

        line.stall()
        game.act(1, "call").ok()

        button(page, "Check").press("Enter")
        expect(page.get_by_text("Waiting for South.")).to_be_visible()
    assert "turn_timed_out" not in [event["type"] for event in game.events()]


def test_a_player_hears_their_cards_and_is_offered_a_free_check_first(visit, api, screen):
    game = known_hand.dealt(api)
    page = visit(link(game, 1), screen=screen)
    spoken = page.locator(".spoken-hand[aria-live]")
    expect(spoken).to_have_text(
        "You hold The 7 of Coins and The Star, worth -17. Total \N{MINUS SIGN}10."
    )
    expect(plays(page).first).to_have_text("Fold")

    for seat, play in [(1, "call"), (0, "check"), (1, "draw"), (0, "stand")]:
        game.act(seat, play).ok()

    expect(spoken).to_contain_text("The 4 of Sabres. Total \N{MINUS SIGN}6.")
    expect(plays(page)).to_have_text(
        ["Check", "Bet", "Half pot", "Pot", "All in", re.compile("^Protect"), "Fold"]
    )


def test_entropy_and_proofs_are_no_news_and_a_signed_play_is_marked(visit, api, screen):
    game = known_hand.dealt(api, script=[])
    page = visit(link(game, 1), screen=screen)
    button(page, "Sign my plays").press("Enter")
    answer(page, "Sign my plays")
    expect(page.get_by_text("Your plays are signed.")).to_be_visible()
    button(page, "Call 5").press("Enter")
    history = region(page, "History").get_by_role("list")
    expect(history.get_by_role("listitem").last).to_have_text("South calls 5. Signed")

    game.act(0, {"type": "raise", "to": 30}).ok()
    with page.expect_response("**/hands/1"):
        game.act(0, {"type": "entropy", "value": "x"}).ok()

    expect(page.locator(".telling")).to_have_text("North raises to 30.")
    expect(history).not_to_contain_text(re.compile("entropy|signed that"))


def test_a_player_is_told_of_a_time_out_and_of_being_removed(visit, api, screen):
    game = api.create([*known_hand.SEATS, {"name": "East"}], turn_seconds=2)
    page = visit(link(game, 0), screen=screen, failing=True)
    button(page, "Deal").or_(page.get_by_text("Hand 1")).first.wait_for()
    news = page.locator(".own-news")
    expect(news).to_contain_text("Your time ran out")
    expect_in_sight(news)

    game.act("host", {"type": "remove_player", "seat": 0}).ok()

    expect(news).to_have_text("The host removed you from the table.")
    game.act("host", "end_game").ok()
    expect(page.get_by_text("it is your turn")).to_have_count(0)


def test_a_player_is_told_of_running_out_and_can_deal_to_the_bots(visit, api, screen):
    seats = [{"name": "North", "stack": 15}, {"bot": "easy"}, {"bot": "easy"}]
    cards = ["coins:10", "flasks:10", "coins:15", "coins:11", "flasks:11", "flasks:15"]
    game = api.create(seats, script=[{"cards": cards, "dice": [1] * 12}])
    page = host_in_seat_0(visit("#view=audit", screen=screen), game)
    button(page, "Deal").press("Enter")
    button(page, re.compile("^Call")).press("Enter")
    while not game.view()["last_hand"]:
        if game.view()["turn"] == 0:
            game.act(0, "stand")
    expect(page.locator(".own-news")).to_contain_text("You have run out of chips.")
    expect_to_fit_a_phone(page)

    button(page, "Deal to the bots").press("Enter")

    expect(page.locator(".stage")).to_contain_text("Hand 2 · Result")
    result = game.get("/hands/2").ok()["result"]
    expect(page.locator(".result p").first).to_have_text(result["explanation"])
    expect(page.locator(".seat[data-won]")).to_have_count(len(result["winners"]))
    expect(region(page, "Last hand")).to_be_hidden()


def test_a_table_says_that_it_waits_for_a_player_whose_link_was_replaced(visit, api, screen):
    game = api.create([{"name": "North"}, {"open": True}])
    code = game.get("/tokens").ok()["join_codes"][1]
    game.post("/seats", {"join_code": code, "name": "South"}).ok()
    page = visit(link(game, 0), screen=screen)

    game.post("/tokens", {"seat": 1}).ok()

    expect(page.get_by_text("Waiting for South to use their new link.")).to_be_visible()


def test_a_tokens_button_is_plain_and_its_effect_says_who_played_it(visit, api, screen):
    game = api.create(known_hand.SEATS, ruleset="kessel", options={"tokens_per_player": 1})
    while (view := game.view())["phase"] != "between_hands":
        token = ["embezzlement", "general-tariff"][view["turn"]]
        game.act(view["turn"], {"type": "pick_token", "token": token}).ok()
    game.act(view["turn"], "deal").ok()
    if game.view()["turn"] == 0:
        game.act(0, "stand").ok()
    page = visit(link(game, 0), screen=screen)

    game.act(1, {"type": "play_token", "token": "general-tariff"}).ok()
    game.act(1, "stand").ok()

    expect(button(page, re.compile("^Play Embezzlement"))).to_contain_text("chip")
    expect(page.locator(".token-play")).not_to_contain_text(re.compile("ruling|KES"))
    expect(page.locator(".telling")).to_contain_text(
        "South plays General Tariff (KES-18). North is taxed 1 chip (KES-18). South stands."
    )
