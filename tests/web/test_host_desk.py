"""The host's desk: every table of a key, its disputes, and the leaderboard."""

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import button, expect_to_fit_a_phone, go, region


@pytest.fixture
def host(new_host):
    return new_host()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).press("Enter")


def folded_hand(host, north, south, **settings):
    """A game in which the second player has folded one hand."""
    game = host.create(seats=[north, south], **settings)
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    return game


def test_tables_are_paged_and_searched_and_say_whose_turn_it_is(visit, host, screen):
    seats = [{"name": "Ana <b>", "account": "ana"}, {"name": "Bo", "account": "bo"}]
    oldest = host.create(seats=seats, metadata={"name": "Friday"})
    oldest.act(0, "deal").ok()
    for _ in range(20):
        host.create()
    page = visit(f"#view=host&key={host.key}", failing=True, screen=screen)
    tables = page.get_by_role("list", name="Tables").get_by_role("listitem")
    expect(tables).to_have_count(20)

    follow(page, "Next page")
    expect(tables).to_have_count(1)
    expect(tables).to_contain_text("Ana <b> 985Bo 990 ▸ To act")
    expect_to_fit_a_phone(page)

    def search(by, text):
        page.get_by_label("Search by").select_option(by)
        page.get_by_label("Search for").fill(text)
        shown = page.locator("h1").element_handle()
        page.get_by_label("Search for").press("Enter")
        shown.wait_for_element_state("hidden")

    for by, text in [("Player's name", "aN"), ("Table's name", "Friday"), ("Account", "ana")]:
        search(by, text)
        expect(tables).to_contain_text(["Friday"])
        expect(tables).to_have_count(1)
    search("Account on turn", "ana")
    expect(page.get_by_text("No tables.")).to_be_visible()
    search("Account", "no such")
    expect(region(page, "Tables").get_by_role("alert")).to_contain_text("Account: ")


def test_the_inbox_leads_to_each_open_dispute_until_it_is_ruled_on(visit, host, screen):
    for name in ("Ana", "Bo"):
        game = folded_hand(host, {"name": "North"}, {"name": name}, metadata={"name": name})
        game.post("/disputes", {"hand": 1, "reason": f"{name} was <i>rushed</i>"}, 1).ok()
    page = visit(f"#view=host&key={host.key}", screen=screen)
    expect(page.get_by_role("link", name="1 open dispute")).to_have_count(2)

    follow(page, "Disputes 2 open")
    disputes = page.get_by_role("list", name="Open disputes").get_by_role("listitem")
    expect(disputes).to_contain_text(["Ana was <i>rushed</i>", "Bo was <i>rushed</i>"])
    expect_to_fit_a_phone(page)
    follow(disputes.last, "Audit and rule")
    expect(page.get_by_role("listitem", name="Dispute 1")).to_contain_text("Bo was")

    game.post("/disputes/1/ruling", {"outcome": "dismissed"}).ok()
    page.go_back()
    expect(disputes).to_have_count(1)


def test_accounts_given_at_the_desk_reach_the_leaderboard_and_its_csv(visit, host, screen):
    folded_hand(host, {"name": "Ana", "account": "ana"}, {"name": "Cy"}, ruleset="mobile")
    game = folded_hand(host, {"name": "Ana"}, {"name": "Bo"}, metadata={"season": "spring"})
    game.act(1, "leave").ok()
    page = visit(f"#view=host&table={game.id}&key={host.key}", failing=True, screen=screen)

    def save(label, text):
        page.get_by_role("textbox", name=label).fill(text)
        page.get_by_role("textbox", name=label).press("Enter")

    save("Account of Bo", "not an id")
    expect(page.locator(".field-error")).to_contain_text("Account of Bo: ")
    for name in ("Ana", "Bo"):
        save(f"Account of {name}", name.lower())
        expect(page.get_by_text(f"{name} has the account")).to_be_visible()
    save("Table's name", "Friday")
    expect(page.get_by_role("heading", name="Friday")).to_be_visible()
    assert game.view()["metadata"] == {"season": "spring", "name": "Friday"}
    expect_to_fit_a_phone(page)

    follow(page, "Leaderboard")
    rows = page.get_by_role("table", name="Leaderboard").locator("tbody tr")
    expect(rows).to_contain_text(["1. Anaana2002+5", "2. Bobo1000\N{MINUS SIGN}10"])
    expect_to_fit_a_phone(page)
    page.get_by_label("Table's name or label").fill("season=spring")
    button(page, "Search").press("Enter")
    expect(rows.first).to_contain_text("1. Anaana10010")

    # A page of one account shows that the file joins the pages.
    page.route("**/accounts?*limit=1000", lambda r: r.continue_(url=r.request.url[:-3]))
    with page.expect_download() as download:
        button(page, "Download as CSV").press("Enter")
    whole = host.get("/v1/accounts?metadata.season=spring", host.key, {"Accept": "text/csv"})
    assert download.value.path().read_bytes() == whole.raw

    follow(page, "Ana")
    hands = page.get_by_role("table", name="Hands").get_by_role("link")
    expect(hands).to_have_text(["Friday, hand 1", "Mobile Sabacc, hand 1"])
    expect_to_fit_a_phone(page)
    hands.first.press("Enter")
    expect(page.locator("h1")).to_have_text("Standard Sabacc, hand 1")


def test_results_and_the_leaderboard_show_what_is_owed(visit, host, screen):
    game = folded_hand(host, {"name": "Ana", "account": "ana"}, {"name": "Bo", "account": "bo"})
    game.act("host", "end_game").ok()
    game.post("/disputes", {"hand": 1, "reason": "Rushed."}, 1).ok()
    transfers = [{"from": 0, "to": 1, "chips": 50}]
    game.post("/disputes/1/ruling", {"outcome": "adjusted", "transfers": transfers}).ok()
    page = visit(f"#view=host&table={game.id}&key={host.key}", screen=screen)
    nets = ["+45is owed 50", "\N{MINUS SIGN}45owes 50"]

    expect(page.get_by_role("table", name="Results").locator("tbody tr")).to_contain_text(nets)
    expect_to_fit_a_phone(page)
    follow(page, "Leaderboard")
    expect(page.get_by_role("table", name="Leaderboard").locator("tbody tr")).to_contain_text(nets)


def test_the_desk_follows_play_and_disputes_without_losing_what_is_typed(visit, host):
    page = visit(f"#view=host&key={host.key}")
    page.get_by_label("Search for").fill("An")

    game = folded_hand(host, {"name": "Ana"}, {"name": "Bo"})
    game.post("/disputes", {"hand": 1, "reason": "Rushed."}, 1).ok()
    expect(page.get_by_role("list", name="Tables")).to_contain_text("1 open dispute")
    expect(page.get_by_label("Search for")).to_have_value("An")
    expect(page.get_by_label("Search for")).to_be_focused()

    follow(page, "Disputes 1 open")
    expect(page.get_by_text("Rushed.")).to_be_visible()
    game.post("/disputes/1/ruling", {"outcome": "dismissed"}).ok()
    expect(page.get_by_text("No dispute awaits a ruling.")).to_be_visible()
    expect(page.get_by_role("link", name="Disputes", exact=True)).to_be_visible()


def test_the_desk_asks_for_an_app_key(visit, host):
    page = visit("#view=verdict")
    go(page, "#view=host")

    page.get_by_label("App key").fill(host.key)
    page.get_by_label("App key").press("Enter")

    expect(page.get_by_text("No tables.")).to_be_visible()
