"""The scorebook: a game with real cards, kept from a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import (
    PHONE,
    answer,
    button,
    expect_cards,
    expect_in_sight,
    expect_to_fit_a_phone,
    go,
    link,
    region,
)
from tests.support.crowds.evenings import ONE_ROUND, people
from tests.support.tables.reports import STAKES

NAMES = ("Ann", "Bob", "<b>Cy</b>")


def real_game(api, players=2, stack=None, **settings):
    seats = [{"name": name, "stack": stack} for name in NAMES[:players]]
    return api.create(seats, cards="real", **settings)


def player(page, name):
    return region(page, "Next hand").get_by_role("group", name=name, exact=True)


def preview(page):
    return page.get_by_role("status", name="Preview")


def amount(scope, label):
    return scope.get_by_label(label, exact=True)


def pick(page, **hands):
    """Taps in the cards of each player in turn."""
    dialog = page.get_by_role("dialog")
    button(player(page, next(iter(hands))), re.compile("^Cards")).click()
    for place, (name, cards) in enumerate(hands.items()):
        if place:
            button(dialog, f"Next: {name}").press("Enter")
        for card in cards:
            button(dialog, re.compile(f"^Add {re.escape(card)}")).click()
    button(dialog, "Done").press("Enter")


def record(page, hand):
    expect(page.locator(".preview:not([aria-busy]) .nets")).to_be_visible()
    button(page, f"Record hand {hand}").press("Enter")
    expect(region(page, "Last report")).to_contain_text(f"Hand {hand}:")


def stacks(game):
    return [seat["stack"] for seat in game.view()["seats"]]


def test_a_night_is_started_tapped_in_undone_and_carried_forward(visit, api, screen):
    page = visit(f"#key={api.key}", screen=screen)
    page.get_by_role("link", name="Keep score").first.click()
    for number, name in enumerate(NAMES, 1):
        page.get_by_label(f"Player {number}").fill(name)
    button(page, "Start the scorebook").click()
    ann, bob, cy = (player(page, name) for name in NAMES)

    cy.get_by_label("Folded").check()
    expect(amount(cy, "Stake")).to_have_value("10")  # the big blind
    button(page, "Stake of each player still in: 25 more").click()
    button(page, "Stake of each player still in: 5 more").click()
    expect(bob).to_contain_text("Stake 40")
    expect(preview(page)).to_have_text("Pick the cards of Ann and Bob.")
    pick(
        page, Ann=["The 10 of Coins", "The 11 of Coins"], Bob=["The 9 of Coins", "The 8 of Staves"]
    )
    page.reload()
    expect(preview(page)).to_contain_text("Ann +45Bob \N{MINUS SIGN}45<b>Cy</b> \N{MINUS SIGN}15")
    expect_in_sight(preview(page))
    expect_in_sight(button(page, "Record hand 1"))
    expect_to_fit_a_phone(page)
    expect(ann).to_contain_text("1,000")

    record(page, 1)
    expect(ann).to_contain_text("1,045")
    expect_cards(ann)
    expect(page.get_by_label("Dealer")).to_have_value("1")

    button(page, "Undo hand 1").click()
    answer(page, "Undo hand 1")
    expect_cards(ann, "The 10 of Coins", "The 11 of Coins")
    expect(ann).to_contain_text("1,000")
    button(bob, "All in").click()
    expect(ann).to_contain_text("All in 995")
    record(page, 2)
    expect(ann).to_contain_text("2,000")
    expect(region(page, "Next hand")).to_contain_text("Out of chips: Bob.")

    page.get_by_role("heading", name="Players and phones").click()
    page.get_by_label("Name of a newcomer").fill("Di")
    button(page, "Add a player").click()
    expect(player(page, "Di")).to_contain_text("1,000")
    button(page, "Show the players' links").click()
    own_link = amount(page, "Link for Di").input_value()
    go(page, "#view=scorebook")
    expect(page.get_by_label("Player 3")).to_have_value(NAMES[2])
    expect(region(page, "Back to a scorebook")).to_contain_text("Ann, Bob")
    page.goto(own_link)
    expect(region(page, "Last report")).to_contain_text("the host or a referee can undo it")


def test_a_second_phone_keeps_or_drops_its_copy(visit, api, screen):
    game = real_game(api)
    page = visit(link(game, 0), failing=True, screen=screen)
    seats = [{"seat": 0, "stake": 20, "cards": [15, 7]}, {"seat": 1, "stake": 20, "cards": [9, 8]}]

    def bob_reports(hand):
        game.act(1, {"type": "report_hand", "hand": hand, "seats": seats}).ok()

    expect(button(page, "Record hand 1")).to_be_visible()
    bob_reports(1)
    expect(button(page, "Record hand 2")).to_be_visible()

    button(player(page, "Ann"), "Cards").click()
    bob_reports(2)
    expect(page.locator(".preview")).to_contain_text("hand 2 already")
    button(page, "Add The 2 of Coins").click()
    button(page, "Done").press("Enter")
    expect_cards(player(page, "Ann"), "The 2 of Coins")
    player(page, "Bob").get_by_label("Folded").check()
    expect(preview(page)).to_contain_text("Bob has recorded hand 2 already. Ann")
    expect_in_sight(preview(page))
    button(page, "Keep mine as hand 3").click()
    expect(preview(page)).to_have_text("Ann: A hand has 2 to 8 cards, not 1.")
    pick(page, Ann=["The 3 of Coins"])
    expect(preview(page)).to_contain_text("Ann wins, as all the others are out")

    # Both press Record at once, and this phone has not heard.
    page.route("**/actions", lambda route: (bob_reports(3), route.continue_()), times=1)
    button(page, "Record hand 3").press("Enter")
    expect(preview(page)).to_contain_text("Bob has recorded hand 3 already.")
    button(page, "Same hand: drop mine").press("Enter")
    expect(player(page, "Bob").get_by_label("Folded")).not_to_be_checked()
    assert (game.view()["hand"], stacks(game)) == (3, [1045, 925])

    def host_undoes(hand):
        game.act("host", {"type": "withdraw_report", "hand": hand}).ok()

    ann_folded, bob_folded = (player(page, name).get_by_label("Folded") for name in NAMES[:2])
    for hand, folded in [(4, ann_folded), (5, bob_folded)]:
        folded.check()
        record(page, hand)
    host_undoes(5)
    expect(bob_folded).to_be_checked()
    host_undoes(4)
    expect(ann_folded).to_be_checked()
    expect(bob_folded).not_to_be_checked()
    host_undoes(3)  # which Bob entered
    expect(ann_folded).not_to_be_checked()


def test_a_referee_counts_the_chips_and_the_host_ends_the_game(visit, api, screen):
    game = real_game(api, ends={"hands": 1})
    page = visit(link(game, api.appoint("referee")), failing=True, screen=screen)
    button(page, "Count the chips").click()
    amount(page, "Stack of Ann").fill("1200")
    amount(page, "Stack of Bob").fill("795")
    expect(preview(page)).to_contain_text("5 short of the 2,000 in play")
    button(page, "Sabacc pot: 5 more").click()
    expect(preview(page)).to_contain_text("Ann +200")
    expect_to_fit_a_phone(page)
    button(page, "Record the count").click()
    expect(region(page, "Stacks")).to_contain_text("The game's end is due.")
    assert stacks(game) == [1200, 795]

    button(page, "Undo hand 1").press("Enter")
    answer(page, "Undo hand 1")
    expect(amount(page, "Stack of Bob")).to_have_value("795")
    assert stacks(game) == [1000, 1000]
    record_again = button(page, "Record the count")
    record_again.press("Enter")
    expect(record_again).to_be_hidden()

    go(page, link(game, "spectator"))
    expect(button(page, "Undo hand 2")).to_be_hidden()
    expect(region(page, "Stacks").get_by_role("row", name="Ann")).to_have_text("Ann1,200")
    go(page, link(game, "host"))
    button(region(page, "Stacks"), "End the game").click()
    answer(page, "End this game of Standard Sabacc")
    expect(region(page, "Stacks")).to_contain_text("The game is over")

    go(page, f"#key={api.key}&game={game.id}")
    button(page, "Play again").press("Enter")
    expect(button(page, "Record hand 1")).to_be_visible()
    again = page.url.split("#game=")[1]
    go(page, "#view=scorebook")
    expect(region(page, "Back to a scorebook")).to_contain_text("Standard Sabacc Ann, Bob")
    api.post(f"/v1/games/{again}/actions", {"type": "end_game"}, api.key).ok()
    api.delete(f"/v1/games/{again}", api.key).ok()
    page.reload()
    expect(button(page, "Start the scorebook")).to_be_visible()
    expect(region(page, "Back to a scorebook")).to_have_count(0)


def test_house_rules_bring_prices_and_a_tie_asks_for_its_cards(visit, api):
    game = real_game(api, 3, ruleset="corellian-spike", options=STAKES | {"gain_cost": 2})
    page = visit(link(game, "host"), failing=True)
    player(page, NAMES[2]).get_by_label("Sits out").check()
    amount(player(page, "Bob"), "Paid for cards").fill("2000")
    pick(
        page,
        Ann=["The +1 of Circles", "The +2 of Circles"],
        Bob=["The +1 of Squares", "The +2 of Squares"],
    )
    expect(preview(page)).to_contain_text("Bob had 999 to play with, so they cannot")
    amount(player(page, "Bob"), "Paid for cards").fill("2")
    page.get_by_label("Tie-break card of Bob").select_option("The +3 of Circles")
    page.get_by_label("Tie-break card of Ann").select_option("The +9 of Circles")
    record(page, 1)
    assert stacks(game) == [997, 1001, 1000]


def test_kessel_has_a_stake_for_each_player_an_imposters_die_and_tokens(visit, api):
    game = real_game(api, ruleset="kessel")
    page = visit(link(game, 1), failing=True, screen=PHONE)
    button(player(page, "Ann"), "Stake: 1 more").dblclick()
    button(player(page, "Bob"), "Stake: 1 more").click()
    player(page, "Bob").get_by_text("Taxes and embezzlement").click()
    button(player(page, "Bob"), "Taxed: 1 more").click()
    pick(page, Ann=["A Sand 1", "A Blood 1"], Bob=["A Blood 6", "A Sand Imposter"])
    button(player(page, "Bob"), re.compile("^Cards")).press("Enter")
    page.get_by_role("dialog").get_by_role("combobox").select_option("6")
    button(page, "Done").press("Enter")
    expect(preview(page)).to_contain_text("Ann 0")
    page.get_by_label("Cook the books").check()
    record(page, 1)
    assert stacks(game) == [3, 5]
    expect(page.get_by_label("Cook the books")).not_to_be_checked()


def test_coruscant_shift_asks_for_its_dice_and_a_newcomer_gets_the_starting_stack(visit, api):
    game = real_game(api, stack=300, ruleset="coruscant-shift")
    page = visit(link(game, 0))
    pick(page, Ann=["The +6 of Squares"], Bob=["The +4 of Triangles"])
    expect(preview(page)).to_have_text("Choose the target and the suit.")
    page.get_by_label("Target").select_option("5")
    page.get_by_label("Suit").select_option("Triangle")
    record(page, 1)
    assert stacks(game) == [298, 302]

    go(page, link(game, "host"))  # on a device that did not set the game up
    page.get_by_role("heading", name="Players and phones").click()
    page.get_by_label("Name of a newcomer").fill("Di")
    button(page, "Add a player").click()
    expect(player(page, "Di")).to_contain_text("300")


@pytest.mark.thorough
@pytest.mark.parametrize(
    "ruleset", ["celebration", "hyperspace", "mobile", "black-spire", "centran"]
)
def test_the_other_rule_sets_record_a_showdown(visit, api, ruleset):
    game = real_game(api, ruleset=ruleset)
    page = visit(link(game, 0))
    deck = api.get(f"/v1/rulesets/{ruleset}").ok()["deck"]
    cards = [card["name"].replace("the", "The", 1) for card in deck if card["value"] in (2, 3)]
    pick(page, Ann=cards[:2], Bob=cards[2:6:2])
    record(page, 1)
    assert [len(hand["cards"]) for hand in game.view()["last_hand"]["shown"]] == [2, 2]


def test_a_tournaments_table_keeps_its_score(visit, new_host):
    host = new_host()
    tournament = host.tournament(people("Ann", "Bob"), cards="real", rounds=ONE_ROUND)
    [table] = tournament.start([1, 2])
    page = visit(link(table, 1), screen=PHONE)
    player(page, "Ann").get_by_label("Folded").check()
    record(page, 1)

    standings = tournament.view()["standings"]
    assert [(row["name"], row["stack"]) for row in standings] == [("Bob", 1005), ("Ann", 985)]
    expect(page.get_by_role("link", name="Standings")).to_have_count(0)  # a seat cannot read them

    go(page, f"#key={host.key}&game={table.id}&desk=1")
    expect(page.get_by_role("link", name="Standings")).to_be_visible()
    page.get_by_role("heading", name="Players and phones").click()
    button(page, "Show the players' links").click()
    bobs = f"#tournament={tournament.id}&token={tournament.created['entrant_tokens'][1]}"
    expect(amount(page, "Link for Bob")).to_have_value(re.compile(re.escape(bobs) + "$"))
