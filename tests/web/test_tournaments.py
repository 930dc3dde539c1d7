"""A tournament in the page: set up, entered, played from table to table, and projected."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.clients.browser import (
    DESKTOP,
    PHONE,
    answer,
    button,
    expect_in_sight,
    expect_to_fit_a_phone,
    go,
    link,
    region,
    scanned,
)
from tests.support.clients.client import Tournament


def fragment_of(address):
    return "#" + urlsplit(address).fragment


def tournament_on(page, api):
    expect(page).to_have_url(re.compile("#tournament="))
    number = dict(parse_qsl(urlsplit(page.url).fragment))["tournament"]
    tokens = api.get(f"/v1/tournaments/{number}/tokens", api.key).ok()
    return Tournament(api, {"tournament": {"id": number}, **tokens})


def press(scope, name):
    button(scope, name).press("Enter")


def news(page):
    return region(page, "The tournament").get_by_role("status")


def lines_of(element):
    return element.evaluate("""(element) => {
        const text = new Range();
        text.selectNodeContents(element);
        return text.getClientRects().length;
    }""")


def expect_at_table(page, game, name):
    expect(page).to_have_url(re.compile(f"#game={game.id}$"))
    expect(page.get_by_role("list", name="Your seat")).to_contain_text(name)


def await_event(game, kind):
    """Until the first hand has one."""
    events = game.events()
    while (kind, 1) not in [(event["type"], event["hand"]) for event in events]:
        later = game.get(f"/events?after={len(events)}&wait=25").ok()["events"]
        assert later
        events += later


def fold_out(game):
    """Finishes a table of two from which one has withdrawn."""
    await_event(game, "leave_requested")
    while (view := game.view())["status"] != "ended":
        game.act(view["turn"], "fold" if view["phase"] == "betting" else "stand")


def test_a_tournament_is_set_up_entered_and_played_in_three_browsers(visit, api, screen):
    organiser = visit(f"#key={api.key}", screen=screen)
    organiser.get_by_role("link", name="Set up a tournament").click()
    organiser.get_by_label("Name of the tournament").fill("Spring <b>Open")
    organiser.get_by_label("Format").select_option("Heats, and then a final")
    organiser.get_by_label("New tables after").select_option("3 hands")
    organiser.get_by_label("Through from each table").fill("1")
    organiser.get_by_label("Most players at a table").select_option("2")
    organiser.get_by_label("Time for a turn").select_option("120 seconds")
    organiser.get_by_label("Break between rounds").select_option("10 minutes")
    organiser.get_by_label("Points for the places").fill("10, 6, 3 3")
    organiser.get_by_label("Players to enter now").fill("North = north\n\nSouth")
    expect_to_fit_a_phone(organiser)
    press(organiser, "Open the entries")
    tournament = tournament_on(organiser, api)
    assert [row["account"] for row in tournament.view()["standings"]] == ["north", None]

    address = scanned(organiser.get_by_role("img", name="QR code: Link for everyone")).text
    expect(organiser.get_by_role("textbox", name="Link for everyone")).to_have_value(address)
    # A page adds entropy unasked, and a table that has just ended refuses it.
    players = {
        "Ana": visit(fragment_of(address), screen=PHONE, failing=True),
        "Ben": visit(fragment_of(address), failing=True),
    }
    for name, page in players.items():
        expect(page.locator("h1")).to_have_text("You are invited to Spring <b>Open")
        page.get_by_label("Your name").fill(name)
        press(page, "Enter the tournament")
        expect(page.get_by_text("You are entered.")).to_be_visible()
    ana, ben = players.values()
    go(ana, fragment_of(address))  # a second scan enters nobody
    expect(ana.get_by_text("You are entered.")).to_be_visible()
    expect(region(organiser, "Now")).to_contain_text("4 players so far.")

    tournament = tournament_on(organiser, api)
    first, second = tournament.start([3, 1], [4, 2])
    expect_at_table(ana, first, "Ana")
    expect_at_table(ben, second, "Ben")
    expect(region(ben, "The tournament")).to_contain_text("round 1, table 2")
    expect(region(organiser, "Table 1")).to_contain_text(re.compile("Hand 1 of 3.*Ana.*North"))
    expect_to_fit_a_phone(organiser)

    organiser.get_by_role("combobox", name="Player", exact=True).select_option("North")
    for table in (first, second):
        await_event(table, "entropy_added")
    press(organiser, "Withdraw")
    answer(organiser, "Withdraw North")
    fold_out(first)
    expect(news(ana)).to_have_text("Your table has finished. Waiting for 1 other table.")
    tournament.act(2, "withdraw").ok()
    fold_out(second)
    expect(news(ana)).to_contain_text("Break. You are through to round 2.")
    expect(ana.get_by_role("timer", name="Time until the next round")).to_contain_text(
        re.compile("9:|10:00")
    )
    expect_in_sight(news(ana))
    ben.get_by_role("link", name="Replay").click()
    expect(region(ben, "Replay controls")).to_be_visible()

    press(organiser, "Start round 2")
    tournament.until(round=2)
    [final] = tournament.tables()
    expect_at_table(ana, final, "Ana")
    expect_at_table(ben, final, "Ben")
    expect(ben.locator(".stage")).to_contain_text("Betting")
    deal = final.view()
    press(players[deal["seats"][deal["turn"]]["name"]], "Call 5")
    expect(region(ana, "History")).to_contain_text("calls 5.")
    press(organiser, "Pause")
    expect(news(ben)).to_contain_text("The tournament is paused.")
    press(organiser, "Resume")
    expect(news(ben)).to_be_empty()

    ben.get_by_role("link", name="Standings").click()
    press(ben, "Leave the tournament")
    answer(ben, "Withdraw from Spring <b>Open")
    fold_out(final)
    expect(news(ana)).to_have_text("You won the tournament, with 10 points!")
    expect(region(ben, "Now")).to_contain_text("You came 2nd, with 6 points.")
    expect(region(organiser, "Now")).to_contain_text("Won by Ana.")
    expect(region(organiser, "Standings").get_by_role("row").nth(2)).to_have_text("2. Benwithdrew6")

    press(organiser, "Audit the tournament")
    expect(organiser.locator(".verdict h3")).to_have_text("Verified")
    with organiser.expect_download() as download:
        press(organiser, "Download the record")
    lines = download.value.path().read_text().splitlines()
    assert len(lines) == 2 + 3
    drawn = [
        event["data"]
        for event in json.loads(lines[1])["events"]
        if event["type"] == "draw_entropy_added"
    ]
    assert sorted(data["entrant"] for data in drawn) == [3, 3, 4, 4]

    go(organiser, "#view=host&tab=tournaments")
    listed = region(organiser, "Tournaments").get_by_role("listitem").first
    expect(listed).to_contain_text(re.compile("Spring <b>Open.*is over.*4 players"))
    expect_to_fit_a_phone(organiser)
    ana.get_by_role("link", name="Sabacc", exact=True).click()
    ana.get_by_role("link", name="Spring <b>Open As Ana").click()
    expect(region(ana, "Now")).to_contain_text("You won the tournament")
    listed.get_by_role("link").click()
    press(organiser, "Delete the tournament")
    answer(organiser, "Delete Spring <b>Open")
    expect(region(organiser, "Tournaments")).not_to_contain_text("Spring <b>Open")


def test_a_projector_shows_the_clock_tables_and_standings_with_no_scrolling(visit, api):
    entrants = [{"name": f"Player {number}"} for number in range(1, 37)]
    rounds = [{"ends": {"minutes": 20}}, {"ends": {"players": 1}}]
    tournament = api.tournament(
        entrants, name="Spring Open", open=True, rounds=rounds, turn_seconds=600, late_entry_until=2
    )
    page = visit(f"#key={api.key}&tournament={tournament.id}", screen={**DESKTOP, "height": 720})
    go(page, page.get_by_role("link", name="projector").get_attribute("href"))
    expect(region(page, "Organiser")).to_have_count(0)
    code = page.get_by_role("img", name="QR code: Link for everyone")
    expect_in_sight(code)
    assert tournament.created["join_code"] in scanned(code).text

    tournament.act("host", "start_round").ok()

    expect(page.get_by_role("timer")).to_have_text(re.compile(r"19:\d\d"))
    expect(region(page, "Now")).to_contain_text(
        "Big blind 10 · Sabacc ante 5 · Next level at hand 11"
    )
    for part in (region(page, "Table 6"), region(page, "Standings").get_by_role("row").last, code):
        expect_in_sight(part)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.get_by_role("button")).to_have_count(0)
    tournament.act("host", "end").ok()


def test_long_names_break_no_figure_and_push_no_row_off_a_projector(visit, api):
    entrants = [{"name": f"Chewbacca the Wookiee of Kashyyyk {number}"} for number in range(12)]
    tournament = api.tournament(entrants)
    fragment = f"#tournament={tournament.id}&token={tournament.tokens['spectator']}"
    phone = visit(fragment, screen=PHONE)
    for figure in (phone.get_by_text("Chips", exact=True), phone.get_by_text("1,000").first):
        assert lines_of(figure) == 1

    projector = visit(f"{fragment}&view=projector", screen={**DESKTOP, "height": 720})
    expect_in_sight(region(projector, "Standings").get_by_role("row").nth(12))


def test_real_cards_are_run_by_an_organiser_who_also_plays(visit, api, screen):
    page = visit(f"#key={api.key}&view=new-tournament", screen=screen, failing=True)
    page.get_by_role("combobox", name="Cards", exact=True).select_option("real")
    expect(page.get_by_label("Time for a turn")).to_be_hidden()
    page.get_by_label("Players to enter now").fill("North\nSouth")
    page.get_by_label("Points for the places").fill("3 5")
    press(page, "Open the entries")
    expect(page.get_by_text("Place 2 would get more points than place 1.")).to_be_visible()
    page.get_by_label("Points for the places").fill("5 3")
    press(page, "Open the entries")
    tournament = tournament_on(page, api)
    everyone = page.get_by_role("textbox", name="Link for everyone").input_value()
    page.get_by_role("combobox", name="Player", exact=True).select_option("South")
    press(page, "Their link")
    souths_link = scanned(page.get_by_role("img", name="Link for South")).text
    south = visit(fragment_of(souths_link), screen=screen)
    expect(south.get_by_text("You are entered.")).to_be_visible()
    assert "token" not in south.url
    press(page, "Close")
    page.get_by_label("Name", exact=True).fill("East")
    page.get_by_label("This is me").check()
    press(page, "Enter this player")
    expect(page.get_by_text("You are entered.")).to_be_visible()

    press(page, "Start round 1")
    for player in (page, south):
        expect(region(player, "The tournament")).to_contain_text("round 1, table 1")
    south.get_by_text("Play on another device").click()
    expect(south.get_by_role("textbox", name="Your own link")).to_have_value(souths_link)
    [table] = tournament.view()["tables"]
    stacks = [{1: 2000, 2: 0, 3: 1000}[entrant] for entrant in table["entrants"]]
    count = {"type": "report_stacks", "hand": 1, "stacks": stacks, "sabacc_pot": 0}
    api.post(f"/v1/games/{table['game']}/actions", count, api.key).ok()
    expect(news(south)).to_contain_text("You are out of the tournament.")

    page.get_by_role("link", name="Standings").click()
    press(page, "End round 1")
    answer(page, "End round 1")
    expect(region(page, "Now")).to_contain_text("You came 2nd, with 3 points.")
    expect(news(south)).to_have_text("You came 3rd.")

    late = visit(fragment_of(everyone), screen=screen)
    expect(late.locator("h1")).to_have_text("Entries have closed")
    late.get_by_role("link", name="Watch the tournament").click()
    late.get_by_role("link", name="Table 1").click()
    late.get_by_role("link", name="Standings").click()
    expect(region(late, "Now")).to_contain_text("Won by North.")


@pytest.mark.thorough
def test_whoever_lasts_to_a_tables_end_is_not_called_out(visit, api):
    rounds = [{"ends": {"hands": 1}}, {"ends": {"players": 1}}]
    tournament = api.tournament([{"name": "Ana"}, {"name": "Ben"}], rounds=rounds)
    [table] = tournament.start([1, 2])
    await_event(table, "hand_started")
    loser = table.view()["turn"]
    table.act(loser, "fold").ok()
    tournament.until(status="break")

    token = tournament.created["entrant_tokens"][loser]
    page = visit(f"#tournament={tournament.id}&token={token}", failing=True)
    expect(page.get_by_text("You are through to round 2.")).to_be_visible()
    go(page, link(table, loser))

    expect(page.get_by_text("This table has finished.")).to_be_visible()
    expect(page.get_by_text("out of the game")).to_have_count(0)
    expect(region(page, "The table").get_by_text("Out", exact=True)).to_have_count(0)


def test_timed_rounds_are_set_up_and_so_is_kessel_which_has_no_format(visit, api):
    def open_entries():
        press(page, "Open the entries")
        return [one["ends"] for one in tournament_on(page, api).view()["rounds"]]

    page = visit(f"#key={api.key}&view=new-tournament")
    expect(page.get_by_text("round 1 is the final if everyone fits")).to_be_visible()
    page.get_by_label("Format").select_option("A set number of rounds")
    page.get_by_label("New tables after").select_option("15 minutes")
    assert open_entries() == [{"minutes": 15}] * 3

    go(page, "#view=new-tournament")
    page.get_by_role("radio", name=re.compile("^Kessel")).check()
    expect(page.get_by_label("Format")).to_be_hidden()
    assert open_entries() == [{"players": 1}] * 2
