"""Staff at the host's desk, a season's table, a person's page, and erasing and deleting."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import answer, button, expect_to_fit_a_phone, go, link, region
from tests.support.tables import known_hand

ANA, BO, CY = ({"name": name, "account": name.lower()} for name in ("Ana", "Bo", "Cy"))


@pytest.fixture
def host(new_host):
    return new_host()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).press("Enter")


def ended(game):
    game.act("host", "end_game").ok()
    return game


def expect_buttons(page, *names):
    expect(page.locator("main").get_by_role("button")).to_have_text(list(names))


def test_a_referee_is_appointed_settles_a_dispute_and_is_dismissed(visit, host, screen):
    game = known_hand.folded(host, metadata={"name": "Friday"})
    game.post("/disputes", {"hand": 1, "reason": "I was rushed."}, 1).ok()
    desk = visit(f"#view=host&tab=staff&key={host.key}", screen=screen)
    desk.get_by_label("Name").fill("Ada <b>")
    button(desk, "Appoint").press("Enter")
    given = urlsplit(desk.get_by_role("textbox", name="Link for Ada <b>").input_value()).fragment
    expect_to_fit_a_phone(desk)

    page = visit(link(game, 0), screen=screen, failing=True)  # the referee has a seat too
    expect(region(page, "The table")).to_be_visible()
    go(page, f"#{given}")
    expect(
        page.get_by_role("navigation", name="The referee's desk").get_by_role("link")
    ).to_have_text(["Tables", "Tournaments", "Disputes 1 open", "Leaderboard"])
    assert "token" not in page.url
    follow(page, "Replay")
    expect(region(page, "Chances")).to_contain_text("Choose a player")
    button(page, "Next decision").click()
    expect(page.get_by_role("link", name="Try another play")).to_be_visible()
    expect(
        page.get_by_text("Dispute this play").or_(region(page, "Share this hand"))
    ).to_have_count(0)

    follow(page, "Audit desk")
    button(page, "Disclose hand 1 to everyone").press("Enter")
    answer(page, "Disclose hand 1")
    expect(button(page, "Disclose hand 1 to everyone")).to_have_count(0)
    expect(button(page, "Open a dispute")).to_have_count(0)
    page.get_by_label("Outcome").select_option("Adjust the chips")
    page.get_by_role("spinbutton", name="Chips").fill("7")
    button(page, "Rule, once and for all").press("Enter")
    answer(page, "Adjust dispute 1, on hand 1")
    expect(page.get_by_text("The ruling of Ada <b>, a referee")).to_be_visible()
    assert [seat["stack"] for seat in game.view()["seats"]] == [1000 - 7, 990 + 7]
    follow(page, "Back to the inbox")
    expect(page.get_by_text("No dispute awaits a ruling.")).to_be_visible()

    button(desk, "Dismiss Ada <b>").press("Enter")
    answer(desk, "Dismiss Ada <b>")
    expect(desk.get_by_text("No staff.")).to_be_visible()
    follow(page, "Tables")
    expect(page.get_by_text("Your referee's link has ended.")).to_be_visible()
    button(page, "Forget my referee's link in this browser").press("Enter")
    expect(page.get_by_label("App key")).to_be_visible()


@pytest.mark.parametrize("role", ["referee", "viewer"])
def test_staff_are_offered_only_what_their_role_may_do(visit, host, role):
    game = known_hand.folded(host, seats=[ANA, BO])
    game.post("/disputes", {"hand": 1, "reason": "Why?"}, 1).ok()
    game.act("host", "deal").ok()
    token = host.post("/v1/staff", {"name": "Ada", "role": role}, host.key).ok()["token"]
    forget = f"Forget my {role}'s link in this browser"

    page = visit(f"#view=host&table={game.id}&token={token}")  # a refusal would fail the test
    expect_buttons(page, "Download as CSV", forget)
    follow(page, "Ana")
    expect(page.get_by_role("table", name="Statistics")).to_be_visible()
    expect_buttons(page, forget)

    go(page, f"#game={game.id}&view=audit")
    expect(page.get_by_role("listitem", name="Dispute 1")).to_be_visible()
    rules = ["Rule, once and for all"] if role == "referee" else []
    expect(region(page, "Disputes").get_by_role("button")).to_have_text(rules)

    follow(page, "Table")
    expect(page.get_by_role("list", name="Players")).to_contain_text("Ana")
    offered = region(page, "This table").get_by_role("button")
    expect(offered).to_have_text(["Pause", "Void the hand"] if rules else [])
    if rules:
        button(page, "Pause").press("Enter")
        button(page, "Resume the game").press("Enter")
        button(page, "Void the hand").press("Enter")
        answer(page, "Void hand 2")
        expect(offered).to_have_text(["Pause"])


def test_a_season_is_ranked_and_cut_and_leads_to_a_persons_page(visit, host, screen):
    for loser in (BO, CY):
        ended(known_hand.folded(host, seats=[ANA, loser], metadata={"season": "spring"}))
    game = known_hand.dealt(host, seats=[BO, ANA])
    for who, play in [(1, {"type": "raise", "to": 40}), (0, {"type": "raise", "to": 90})]:
        game.act(who, play).ok()
    game.act(1, "fold").ok()
    page = visit(f"#view=host&tab=leaderboard&key={host.key}", screen=screen)
    table = page.get_by_role("table", name="Leaderboard")
    places = table.get_by_role("rowheader")

    expect(places).to_contain_text(["1. Bo", "2. Cy", "3. Ana"])
    follow(table, "Wins")
    expect(places).to_contain_text(["1. Ana", "2. ", "2. "])
    expect(table.locator("[aria-sort]")).to_have_text("Wins")
    expect_to_fit_a_phone(page)
    page.get_by_label("Up to").fill("2020-01-01")
    button(page, "Search").press("Enter")
    expect(page.get_by_text("Nobody with an account has played")).to_be_visible()
    page.get_by_label("Up to").fill("")
    page.get_by_label("Played from").fill("2020-01-01")
    page.get_by_label("Table's name or label").fill("season=spring")
    button(page, "Search").press("Enter")
    expect(table.locator("tbody tr").first.locator("td")).to_have_text(["2", "2", "0", "2", "+10"])

    follow(table, "Ana")
    expect(page.locator(".totals > div")).to_contain_text(["Place by wins1", "Net+10", "Games2"])
    folds = page.get_by_role("row", name="Folded").get_by_role("cell")
    expect(folds).to_have_text(["0 of 2", "0%"])
    follow(page, "Count everything")
    expect(folds).to_have_text(["1 of 3", "33%"])
    expect_to_fit_a_phone(page)
    follow(page, "Biggest losses")
    hands = page.get_by_role("table", name="Hands").locator("tbody tr")
    expect(hands).to_have_count(1)
    expect(hands).to_contain_text("\N{MINUS SIGN}45")
    hands.get_by_role("link").press("Enter")
    expect(region(page, "Chances")).to_contain_text("Ana's hand")


def test_a_person_is_erased_and_the_game_that_still_holds_their_words_deleted(visit, host, screen):
    quiet = known_hand.folded(host, seats=[ANA, BO], metadata={"name": "Monday"})
    game = known_hand.folded(host, seats=[BO, ANA], metadata={"name": "Friday"})
    game.post("/disputes", {"hand": 1, "reason": "Ana was rushed."}, 1).ok()
    game.post("/disputes/1/ruling", {"outcome": "dismissed"}).ok()
    ended(game)
    page = visit(f"#view=host&account=ana&key={host.key}", screen=screen, failing=True)

    def erase(**choice):
        button(page, "Erase Ana").press("Enter")
        answer(page, "Erase Ana (ana)", **choice)

    erase()
    expect(page.locator("#notice")).to_contain_text("has not ended")
    ended(quiet)
    erase(agree=False)
    host.get("/v1/accounts/ana", host.key).ok()
    erase()
    expect(page.locator("#notice")).to_contain_text("Ana (ana) is erased from 2 games.")
    expect(page.get_by_role("table", name="Leaderboard").get_by_role("rowheader")).to_have_text(
        ["1. Bobo"]
    )
    expect_to_fit_a_phone(page)

    page.reload()  # the server would not give the list again
    remaining = region(page, "To finish erasing")
    expect(remaining.get_by_role("link")).to_have_text(["Friday"])
    button(remaining, "Delete this game").press("Enter")
    answer(page, "Delete Friday")
    expect(page.locator("#notice")).to_contain_text("Friday is deleted.")
    expect(remaining).to_have_count(0)
    assert game.get("").problem == (410, "deleted")

    go(page, f"#view=host&table={quiet.id}")
    with page.expect_download() as download:
        button(page, "Download its record").press("Enter")
    assert quiet.view()["head"] in download.value.path().read_text()
    button(page, "Delete this game").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("it seated Seat 0 and Bo")
    answer(page, "Delete Monday")
    expect(page.get_by_text("No tables.")).to_be_visible()
