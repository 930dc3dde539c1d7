"""What a table shows besides its plays, the host's buttons, and where tokens are kept."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import (
    answer,
    button,
    expect_cards,
    expect_in_sight,
    expect_to_fit_a_phone,
    game_on,
    go,
    host_in_seat_0,
    link,
    region,
    seat,
)
from tests.support.tables import known_hand


def tools_for(page, name):
    row = page.get_by_role("list", name="Players").get_by_role("listitem").filter(has_text=name)
    row.locator("summary").press("Enter")
    return row


def test_commands_show_while_a_result_is_held(visit, api, screen):
    game = known_hand.dealt(api)
    page = host_in_seat_0(visit("#view=audit", screen=screen), game)
    expect(page.get_by_text("Waiting for South.")).to_be_visible()
    game.act(1, "fold").ok()
    game.act(1, "deal").ok()
    expect(button(page, "Go to the next hand")).to_be_visible()

    button(page, "Invite a friend").press("Enter")
    expect(page.get_by_role("textbox", name="Invitation to seat 2")).to_be_visible()
    button(page, "Add a bot").press("Enter")
    expect(seat(page, "Hard bot 3")).to_be_visible()
    button(page, "Sit out").press("Enter")
    expect(button(page, "Come back")).to_be_visible()
    button(page, "Pause").press("Enter")
    expect(page.get_by_text("The host has paused the game.")).to_be_visible()

    expect(page.locator(".table .result")).to_be_visible()
    expect_to_fit_a_phone(page)


def test_with_a_clock_a_result_is_held_and_then_stays_beside_the_table(visit, api, screen):
    game = known_hand.dealt(api, turn_seconds=3600)
    page = visit(link(game, 0), screen=screen)
    expect(page.get_by_text("Waiting for South.")).to_be_visible()
    result = known_hand.to_the_showdown(game)["last_hand"]
    game.act(1, "deal").ok()

    expect(page.locator(".table .result")).to_contain_text(result["explanation"])
    expect(page.get_by_role("timer")).to_be_visible()
    button(page, "Go to the next hand").click()

    expect(region(page, "Last hand")).to_contain_text(result["explanation"])
    shown = sum(len(hand["cards"]) for hand in result["shown"])
    expect(region(page, "Last hand").locator("svg.card")).to_have_count(shown)


@pytest.mark.thorough
def test_a_held_result_gives_way_before_the_clock_runs_out(visit, api):
    game = known_hand.dealt(api, turn_seconds=30)
    page = visit(link(game, 0))
    expect(page.get_by_text("Waiting for South.")).to_be_visible()
    game.act(1, "fold").ok()
    game.act(1, "deal").ok()
    expect(page.get_by_text("The next hand is dealt, and it is your turn.")).to_be_visible()

    button(page, "Call 5").click()

    expect(region(page, "History")).to_contain_text("North calls 5.")


def test_no_clock_runs_until_an_invited_friend_has_come(visit, api, server, screen):
    host = visit(f"#key={server.key}", screen=screen)
    host.get_by_role("radio", name=re.compile("^Kessel")).check()
    host.get_by_label("Opponent", exact=True).select_option("A friend, by invitation")
    host.get_by_label("Time for a turn").select_option("2 minutes")
    button(host, "Start the table").click()
    invitation = host.get_by_role("textbox", name="to seat 1").input_value()
    assert game_on(host, api).view()["deadline"] is None

    friend = visit("#" + invitation.split("#")[1], screen=screen)
    friend.get_by_label("Your name").fill("Orrin")
    button(friend, "Take the seat").click()

    expect(host.get_by_role("timer")).to_be_visible()


def test_a_table_with_no_clock_shows_none(visit, api):
    game = known_hand.dealt(api, auto_deal=True)
    page = visit(link(game, 1))
    button(page, "Fold").click()

    expect(page.locator(".table .result")).to_be_visible()
    assert not page.get_by_role("timer").is_visible()


def test_the_plays_the_hand_and_the_way_back_in_are_in_sight(visit, api, screen):
    game = api.create(6)
    turn = game.act(0, "deal").ok()["game"]["turn"]
    page = visit(link(game, turn), screen=screen)

    expect(page.locator(".near .tags")).to_be_in_viewport()
    page.wait_for_function(
        "document.querySelector('.turn-end').getBoundingClientRect().top <= innerHeight + 1"
    )
    for control in (button(page, "Fold"), button(page, "Raise to"), page.locator(".near .holding")):
        expect_in_sight(control)
    game.act(turn, "sit_out").ok()
    game.act("host", "void_hand").ok()
    expect_in_sight(page.get_by_text("Come back to be dealt in."))
    expect_in_sight(button(page, "Come back"))


def test_kessel_says_what_a_die_is_for_and_offers_nothing_that_it_refuses(visit, api, screen):
    script = [{"cards": ["sand:imposter", "sand:1", "blood:2", "blood:2"], "dice": [2, 5]}]
    options = {"tokens_per_player": 0}
    game = api.create(known_hand.SEATS, ruleset="kessel", options=options, script=script)
    page = host_in_seat_0(visit("#view=audit", screen=screen), game)
    button(page, "Invite a friend").press("Enter")
    expect(seat(page, "Seat 2")).to_be_visible()
    button(page, "Deal").press("Enter")
    answer(page, "Deal without Seat 2")

    expect(button(page, "Void the hand")).to_be_visible()
    tools_for(page, "South")
    for refused in ("Sit out", "Invite a friend", "Add a bot", "Add chips"):
        expect(button(page, refused)).to_have_count(0)
    for player in (1, 0):
        game.act(player, "stand").ok()
    go(page, link(game, 1))
    expect(page.get_by_text("Pick the die that gives your imposter its value.")).to_be_visible()


def test_the_host_voids_adds_chips_replaces_a_link_and_removes(visit, api, screen):
    game = known_hand.dealt(api, seats=[*known_hand.SEATS, {"name": "East"}])
    host = host_in_seat_0(visit("#view=audit", screen=screen), game)
    south = visit(link(game, 1), failing=True, screen=screen)

    button(host, "Void the hand").press("Enter")
    answer(host, "Void hand 1", agree=False)
    tools = tools_for(host, "South")
    tools.get_by_label("Chips").fill("250")
    button(tools, "Add chips").press("Enter")
    answer(host, "Add 250 chips for South")
    expect(host.get_by_role("alert")).to_contain_text("South gets 250 chips when this hand ends.")
    expect(seat(south, "South")).to_contain_text("+250 after this hand")
    button(host, "Void the hand").press("Enter")
    answer(host, "Void hand 1")
    expect(seat(south, "South")).to_contain_text("1,250")

    button(tools, "Replace the link").press("Enter")
    answer(host, "Replace the link of South")
    expect(south.get_by_role("main")).to_contain_text("This token has been replaced.")
    south.goto(host.get_by_role("textbox", name="New link for South").input_value())
    button(south, "Leave").press("Enter")
    answer(south, "Leave the table as South")
    expect(seat(host, "South")).to_have_count(0)
    expect_to_fit_a_phone(host)

    button(tools_for(host, "East"), "Remove").press("Enter")
    answer(host, "Remove East")
    expect(host.get_by_text("Waiting for more players.")).to_be_visible()
    button(host, "Replace the spectators' link").press("Enter")
    answer(host, "Replace the link for spectators")
    expect(host.get_by_role("textbox", name="Link for spectators")).to_be_visible()
    assert game.get("", "spectator").status == 401


def test_an_answer_does_not_fall_on_the_next_hand(visit, api):
    game = known_hand.dealt(api)
    page = visit(link(game, "host"))
    button(page, "Void the hand").click()
    game.act(1, "fold").ok()
    game.act(1, "deal").ok()
    expect(page.locator(".stage")).to_contain_text("Hand 2")

    answer(page, "Void hand 1")

    expect(page.get_by_role("alert")).to_contain_text("The table has moved on.")
    assert game.view()["last_hand"]["hand"] == 1


def test_the_address_bar_holds_no_token_that_can_play(visit, api, screen):
    game = known_hand.dealt(api)
    page = visit(link(game, 1, hand=1), screen=screen)
    expect(page).to_have_url(re.compile(f"#game={game.id}&hand=1&at=\\d+$"))
    assert game.tokens[1] not in page.content()
    friend = visit("#" + page.url.split("#")[1], screen=screen)
    expect(friend.get_by_role("main")).to_contain_text("The link has no token")

    page.get_by_role("link", name="Sabacc", exact=True).click()
    page.reload()
    region(page, "Back to your table").get_by_role("link", name="As South").click()
    expect(button(page, "Fold")).to_be_visible()

    go(page, link(game, "spectator"))
    expect_cards(seat(page, "South"), *["A face-down card"] * 2)
    expect(page).to_have_url(re.compile(re.escape(game.tokens["spectator"])))
    go(page, link(game, "host"))
    expect(button(page, "Pause")).to_be_visible()
    assert game.tokens["host"] not in page.url
