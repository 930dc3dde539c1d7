"""Starting a table and playing at it, in every rule set."""

import re

import pytest
from playwright.sync_api import expect

from sabacc.rulesets import RULESETS
from tests.support.clients.browser import (
    DESKTOP,
    PHONE,
    answer,
    button,
    expect_cards,
    expect_to_fit_a_phone,
    game_on,
    host_in_seat_0,
    link,
    play_to_the_result,
    region,
    seat,
)
from tests.support.tables import known_hand


def test_a_newcomer_plays_the_computer_from_the_printed_link(visit, api, server):
    page = visit(re.search(r"#key=\S+", server.banner)[0])
    button(page, "Play the computer").click()

    expect(seat(page, "Player").locator("svg.card:not([data-back])")).to_have_count(2)
    game = game_on(page, api)
    assert server.key not in page.url
    button(page, "Fold").click()

    # The bots play it out and deal again, but the result stays until it has been read.
    expect(button(page, "Go to the next hand")).to_be_visible()
    result = game.get("/hands/1", "me").ok()["result"]
    expect(region(page, "The table")).to_contain_text(result["explanation"])
    button(page, "Go to the next hand").click()
    expect(region(page, "The table")).not_to_contain_text("Hand 1 ")

    page.get_by_role("link", name="Play", exact=True).click()
    region(page, "Your latest tables").locator(f"[href='#game={game.id}']").click()
    expect(page.get_by_role("list", name="Your seat")).to_contain_text("Player")


def test_every_rule_set_is_played_against_a_bot_and_replayed(visit, api, server, sized):
    replayed = sized(("black-spire", "coruscant-shift", "centran", "kessel"), RULESETS)
    page = visit("#view=audit")
    for rules in map(RULESETS.get, sized(("hyperspace", *replayed), RULESETS)):
        game = api.create(
            [{"name": "North"}, {"bot": "easy"}], ruleset=rules.id, reveal="after_hand"
        )
        page.goto(f"{server.url}/{link(game, 0)}")
        expect(page.locator("h1")).to_have_text(rules.title)

        hand = game.get(f"/hands/{play_to_the_result(page, game, 0)}", 0).ok()
        expect(page.locator(".result")).to_contain_text(hand["result"]["explanation"])
        if rules.id not in replayed:
            continue

        [end] = [event["seq"] for event in hand["events"] if event["type"] == "hand_ended"]
        story = [line for line in hand["history"] if "adds entropy" not in line["text"]]
        step = max(line["seq"] for line in story if line["seq"] < end)
        page.goto(f"{server.url}/{link(game, 0, at=step)}")
        expect(page.locator(".steps button")).to_have_text([n["text"] for n in story])

        view = game.get(f"?at={step}&as=all", 0).ok()
        held = [code for one in view["seats"][::-1] for code in one["cards"] + one["field"]]
        names = [re.compile(re.escape(rules.deck[code].name), re.I) for code in held]
        expect_cards(page.locator(".seats"), *names)
        expect_to_fit_a_phone(page)


@pytest.mark.thorough
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_form_left_alone_gives_a_rule_set_its_defaults(visit, api, server, rules):
    page = visit(f"#key={server.key}")
    page.get_by_role("radio", name=re.compile(f"^{re.escape(rules.title)}")).check()
    button(page, "Start the table").click()

    view = game_on(page, api).view()
    assert (view["ruleset"], view["options"]) == (rules.id, rules.pin({}))


def test_plays_are_made_with_the_keyboard_and_spoken(visit, api):
    game = known_hand.dealt(api, turn_seconds=3600)
    page = visit(link(game, 1))
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(60:00|5\d:\d\d)$"))
    expect_cards(seat(page, "North"), "A face-down card", "A face-down card")
    expect(button(page, "Protect pick a card in hand")).to_be_disabled()

    star = button(page, "The Star, worth -17")
    star.press("Space")
    expect(star).to_be_focused()
    expect(star).to_have_attribute("aria-pressed", "true")
    button(page, "Protect the Star").press("Enter")
    expect_cards(page.get_by_role("group", name="Interference field"), "The Star, worth -17")
    expect(page.get_by_role("group", name="Your plays")).to_be_focused()

    page.get_by_role("spinbutton", name="Raise to").fill("45")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Waiting for North.")).to_be_visible()
    assert game.view()["seats"][1]["bet"] == 45

    game.act(0, "call").ok()
    expect(region(page, "History").locator("[aria-live]")).to_contain_text("North calls 35.")
    page.get_by_role("heading", name="Odds").click()
    [_, draw, *_] = game.get("/odds", 1).ok()["choices"]
    drawing = page.get_by_role("group", name="Odds of each choice").get_by_role("list").nth(1)
    expect(drawing).to_contain_text(f"{draw['results'][0]['probability']:.1%}")


def test_a_kessel_turn_takes_a_token_a_pile_and_a_discard(visit, api):
    game = api.create(known_hand.SEATS, ruleset="kessel", options={"tokens_per_player": 1})
    game.act(0, {"type": "pick_token", "token": "refund"}).ok()
    page = visit(link(game, 1))

    button(page, re.compile("^Pick Target Tariff A rival of your choice is taxed 2")).click()
    expect(seat(page, "South")).to_contain_text("Target Tariff")
    expect(seat(page, "North")).to_contain_text("1 token")
    game.act(0, "deal").ok()
    button(page, re.compile("^Play Target Tariff on North")).click()
    expect(seat(page, "North")).to_contain_text("Stack 4")
    expect(page.locator(".stage")).to_have_text("Hand 1 · Turn 1 · Drawing")
    page.get_by_role("heading", name="Odds").click()
    [standing, *_] = game.get("/odds", 1).ok()["choices"]
    [least, *_] = standing["details"]["differences"]
    expect(page.get_by_role("group", name="Odds of each choice")).to_contain_text(
        f"Difference: {least['difference']} ({least['probability']:.1%})"
    )
    page.get_by_role("heading", name="Odds").click()
    button(page, "Draw: blood pile").click()
    expect(seat(page, "South").get_by_role("button", name="Sand")).to_be_disabled()
    seat(page, "South").get_by_role("button").nth(2).click()
    button(page, re.compile("^Discard .*Blood")).click()

    expect(page.get_by_text("Waiting for North.")).to_be_visible()
    expect(seat(page, "South")).to_contain_text("In for 1")
    expect_to_fit_a_phone(page)


def test_the_winner_of_a_kessel_game_is_told_from_the_winner_of_its_last_hand(visit, api):
    script = [{"cards": ["sand:2", "sand:1", "blood:2", "blood:2"]}]
    options = {"starting_chips": 2, "tokens_per_player": 1}
    game = api.create(known_hand.SEATS, ruleset="kessel", options=options, script=script)
    for player in (0, 1):
        game.act(player, {"type": "pick_token", "token": "target-tariff"}).ok()
    game.act(0, "deal").ok()
    page = visit(link(game, 0))
    expect(seat(page, "North").get_by_text("No Sabacc", exact=True)).to_be_visible()

    game.act(1, "stand").ok()
    game.act(0, {"type": "play_token", "token": "target-tariff", "target": 1}).ok()
    game.act(0, "stand").ok()

    expect(seat(page, "North")).to_contain_text("No Sabacc, difference 1")
    expect(seat(page, "South").get_by_text("★")).to_have_text("★ Winner")
    expect(seat(page, "North").get_by_text("★")).to_have_text("★ Won the game")


def test_a_player_who_loses_every_chip_is_told_and_can_play_on(visit, api):
    seats = [{"name": "North", "stack": 5}, {"bot": "easy"}, {"bot": "easy"}]  # only the ante
    game = api.create(seats)
    page = host_in_seat_0(visit("#view=audit"), game)
    stopped = page.get_by_text("Only bots are left to play")
    expect(stopped).to_be_visible()

    button(page, "Deal to the bots").click()
    expect(page.locator(".result")).to_be_visible()
    expect(stopped).to_be_visible()
    expect_to_fit_a_phone(page)
    page.get_by_role("spinbutton", name="Chips").fill("200")
    button(page, "Add chips").click()
    answer(page, "Add 200 chips for North")

    expect(seat(page, "North").locator("svg.card")).to_have_count(2)
    expect(button(page, "Add chips")).to_have_count(0)


def test_a_phone_cuts_off_no_ordinary_name_and_no_tab(visit, api):
    game = api.create([{"name": f"Hard bot {n}"} for n in range(3)])
    game.act(0, "deal").ok()
    game.act(0, "fold").ok()
    game.act(1, "fold").ok()
    page = visit(link(game, 0))
    cut_off = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).length"
    expect(page.locator(".net")).to_have_count(2)

    page.set_viewport_size(PHONE)
    assert page.locator(".name").evaluate_all(cut_off) == 0
    page.get_by_role("link", name="Audit desk").click()
    expect(page.locator("h1")).to_have_text("Audit of hand 1")
    assert page.locator(".tabs a").evaluate_all(cut_off) == 0
    page.set_viewport_size(DESKTOP)


def test_a_friend_joins_by_an_invitation_that_works_once(visit, api, server):
    host = visit(f"#key={server.key}")
    host.get_by_label("Your name").fill("Vessa")
    host.get_by_label("Opponent", exact=True).select_option("A friend, by invitation")
    host.get_by_text("House rules").click()
    host.get_by_label("Big blind", exact=True).fill("40")
    host.get_by_label("Star value").select_option("-10")
    host.get_by_label("Bomb fine", exact=True).fill("25")
    host.get_by_label("Bomb fine, in").select_option("% of the sabacc pot")
    button(host, "Start the table").click()
    invitation = "#" + host.get_by_role("textbox", name="to seat 1").input_value().split("#")[1]
    expect(region(host, "This table")).to_contain_text("work on this computer only")
    chosen = {"big_blind": 40, "star_value": -10, "bomb_fine": {"percent": 25, "of": "sabacc_pot"}}
    assert game_on(host, api).view()["options"] == RULESETS["standard"].pin(chosen)

    assert game_on(host, api).view()["reveal"] == "after_game"

    friend = visit(invitation, screen=PHONE)
    expect(friend.locator("h1")).to_have_text("Vessa invites you to Standard Sabacc")
    expect(friend.get_by_role("main")).to_contain_text("folded cards only when the game ends")
    friend.get_by_label("Your name").fill("Orrin")
    button(friend, "Take the seat").click()
    expect(seat(host, "Orrin")).to_be_visible()
    expect(host.get_by_role("textbox", name="to seat 1")).to_have_count(0)
    button(host, "Deal").click()
    expect(button(friend, "Call 20")).to_be_visible()
    expect(button(friend, "Pause")).to_have_count(0)

    friend.goto(f"{server.url}/{invitation}")  # in the same browser, it leads back to the seat
    expect(friend.get_by_role("list", name="Your seat")).to_contain_text("Orrin")
    button(host, "Pause").click()
    expect(friend.get_by_text("The host has paused the game.")).to_be_visible()

    stranger = visit(invitation, failing=True)
    expect(stranger.get_by_role("main")).to_contain_text("has been used")
    expect(stranger.get_by_label("Your name")).to_have_count(0)


def test_a_table_of_bots_shows_every_card_and_says_so_before_a_friend_is_invited(visit, api):
    page = visit(f"#key={api.key}")
    button(page, "Start the table").press("Enter")
    assert game_on(page, api).view()["reveal"] == "after_hand"

    button(page, "Invite a friend").press("Enter")

    expect(page.get_by_role("dialog")).to_contain_text("can see all its cards, folded ones too")
    answer(page, "Invite a friend")
    expect(page.get_by_role("textbox", name="Invitation to seat 2")).to_be_visible()


@pytest.mark.thorough
def test_the_host_runs_the_table_and_discloses_a_hand(visit, api, server):
    page = visit(f"#key={server.key}")
    page.get_by_label("Reveal hidden cards").select_option("Only to the host")
    button(page, "Add an opponent").click()
    button(page, "Start the table").click()
    game = game_on(page, api)

    button(page, "Invite a friend").click()
    expect(page.get_by_role("textbox", name="Invitation to seat 3")).to_be_visible()
    button(page, "Add a bot").click()
    expect(seat(page, "Hard bot 4")).to_be_visible()
    for name in ("Sit out", "Come back", "Pause", "Resume"):
        button(page, name).click()
        expect(button(page, name)).to_have_count(0)
    button(page, "End the game").click()
    answer(page, "End this game of Standard Sabacc")
    expect(button(page, "End the game")).to_have_count(0)
    button(page, "Fold").click()
    expect(page.get_by_text("The game is over.")).to_be_visible()

    page.get_by_role("link", name="Audit desk").click()
    button(page, "Disclose hand 1 to everyone").click()
    answer(page, "Disclose hand 1")
    expect(region(page, "Audit")).to_contain_text("All five checks passed.")
    assert game.get("/hands/1").ok()["disclosed"]
