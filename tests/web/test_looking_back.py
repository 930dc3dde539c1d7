"""The replay and the audit desk."""

import json
import random
import re

from playwright.sync_api import expect

from sabacc.rulesets import RULESETS
from tests.support.clients.browser import (
    answer,
    button,
    expect_cards,
    expect_to_fit_a_phone,
    link,
    play_to_the_result,
    region,
    seat,
)
from tests.support.tables import known_hand

HIDDEN = "A face-down card"
MARKUP = "<img src=x onerror=alert(1)>"
UPLOAD = "Send it to this server to audit the rules"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
# Steps, and runs the timer that the step sets between a change of address and its `hashchange`.
STEP_AND_LEAVE = """async (fragment) => {
    const real = setTimeout;
    const timer = new Promise((caught) => (window.setTimeout = caught));
    document.querySelector("[aria-label='Step forward']").click();
    const late = await timer;
    window.setTimeout = real;
    location.hash = fragment;
    late();
}"""


def test_a_link_followed_just_after_a_step_is_not_undone(visit, api):
    page = visit(link(known_hand.dealt(api), 0, hand=1))
    expect(page).to_have_url(re.compile("&at="))

    page.evaluate(STEP_AND_LEAVE, "view=verdict")

    assert page.evaluate("location.hash") == "#view=verdict"
    expect(page.locator("h1")).to_have_text("Who wins?")


def test_a_replay_steps_scrubs_and_shows_a_shift_through_any_eyes(visit, api):
    cards = [*known_hand.SCRIPT["cards"], "coins:2"]
    script = [{"cards": cards, "dice": [2, 1, 1], "picks": [0, 0]}]
    game = known_hand.dealt(api, script=script, reveal="after_hand", options={"star_value": -10})
    result = known_hand.to_the_showdown(game)["last_hand"]
    game.act("host", "deal").ok()
    page = visit(link(game, "spectator", hand=1))
    table, current = region(page, "The table"), page.locator("[aria-current=step]")
    expect(current).to_contain_text("North deals hand 1")

    page.keyboard.press("ArrowRight")
    expect(table).to_contain_text("South antes 5 to the sabacc pot.")
    expect(table.get_by_role("figure", name="Sabacc pot")).to_have_text("5Sabacc pot")
    expect(table).not_to_contain_text("Shift")

    button(page, "South is dealt the 4 of Sabres.").click()
    expect(table).to_contain_text("⇄ Shift")
    expect(table.get_by_role("img", name="A die showing 2")).to_be_visible()
    expect_cards(seat(page, "South"), "The Star, worth -10", "The 4 of Sabres")
    page.get_by_role("combobox", name="Show").select_option("What North saw")
    expect_cards(seat(page, "South"), HIDDEN, HIDDEN)
    expect(page).to_have_url(re.compile("&as=0"))
    page.reload()
    expect(current).to_have_text("South is dealt a card.")
    expect(table).to_contain_text("South is dealt a card.")
    expect_cards(seat(page, "South"), HIDDEN, HIDDEN)

    page.keyboard.press("End")
    expect(table).to_contain_text("North with a total of 14 beats South with a total of -6")
    expect(seat(page, "North")).to_contain_text("Winner")
    table.get_by_text(f"Rule {result['rule']}").click()
    expect(table.get_by_text("ranks by how close it comes to 23")).to_be_visible()

    page.get_by_role("slider").fill("2")
    expect(current).to_have_text("North antes 5 to the sabacc pot.")
    page.keyboard.press("Space")
    expect(page.get_by_role("slider")).not_to_have_value(re.compile("^[23]$"))
    button(page, "Pause").click()

    hands = region(page, "Hands and stacks")
    expect(hands.get_by_role("figure")).to_contain_text(f"North {result['stacks'][0]:,}")
    hands.get_by_role("link", name="Hand 2 In play.").click()
    expect(page.get_by_role("combobox", name="Show")).to_have_text("What was public")
    page.keyboard.press("End")
    expect_cards(page.locator(".seats"), *[HIDDEN] * 4)


def test_through_a_seats_eyes_the_history_is_what_that_seat_was_told(visit, api, server, sized):
    page = visit("#view=audit")
    for ruleset in sized(["black-spire"], RULESETS):
        game = api.create(3, ruleset=ruleset, reveal="referee")
        hands = game.play_hands(sized(1, 8), random.Random(ruleset))["last_hand"]["hand"]
        for hand in range(1, hands + 1):
            page.goto(f"{server.url}/{link(game, 'host', hand=hand)}")
            expect(page.locator("h1")).to_have_text(f"{RULESETS[ruleset].title}, hand {hand}")
            for one in game.get(f"/hands/{hand}").ok()["seats"]:
                told = game.get(f"/hands/{hand}", one["seat"]).ok()["history"]
                page.get_by_role("combobox", name="Show").select_option(f"What {one['name']} saw")
                expect(page.locator(".steps button")).to_have_text([line["text"] for line in told])


def test_a_hand_against_a_bot_is_disputed_and_ruled_on_and_markup_stays_text(visit, api):
    game = api.create([{"name": MARKUP}, {"bot": "easy", "name": "<b>Bot</b>"}])
    player = visit(link(game, 0))
    play_to_the_result(player, game, 0)
    expect(seat(player, MARKUP)).to_contain_text(MARKUP)
    host = visit(link(game, "host", hand=1, view="audit"))
    expect(region(host, "Audit").get_by_role("heading", level=3)).to_have_text("Verified")
    expect(region(host, "Audit").get_by_text(re.compile(": passed$"))).to_have_count(5)

    player.get_by_role("link", name="Audit desk").click()
    player.get_by_label("What went wrong in hand 1?").fill(f"Cheated!\n{MARKUP}")
    button(player, "Open a dispute").click()
    own = player.get_by_role("listitem", name="Dispute 1")
    expect(own).to_contain_text("Open")
    expect(own.get_by_role("button")).to_have_count(0)

    dispute = host.get_by_role("listitem", name="Dispute 1")
    expect(dispute).to_contain_text(f"Cheated!\n{MARKUP}")
    dispute.get_by_label("Outcome").select_option("Adjust the chips")
    dispute.get_by_label("Chips", exact=True).fill("7")
    dispute.get_by_label("Note").fill("<script>alert(2)</script>")
    expect_to_fit_a_phone(host)
    button(dispute, "Rule, once and for all").click()
    answer(host, "Adjust dispute 1, on hand 1")

    expect(own).to_contain_text("Adjusted")
    expect(own).to_contain_text("<script>alert(2)</script>")
    expect(own).to_contain_text(f"<b>Bot</b> pays {MARKUP} 7")
    [transfer] = game.get("/disputes/1").ok()["ruling"]["transfers"]
    assert (transfer["from"], transfer["to"], transfer["chips"]) == (1, 0, 7)
    own.get_by_role("link", name="Replay hand 1").click()
    expect(region(player, "History")).to_contain_text(f"{MARKUP} deals hand 1")
    for page in (player, host):
        expect(page.locator("main img, main script")).to_have_count(0)


def test_a_doctored_file_is_caught_and_its_finding_leads_to_the_step(visit, api):
    game = api.create(known_hand.SEATS, reveal="after_game")
    game.act(0, "deal").ok()
    known_hand.to_the_showdown(game)
    page = visit(link(game, 1, hand=1, view="audit"), failing=True)
    expect(region(page, "Audit")).to_contain_text("Partly verified")
    [reason, *_] = game.get("/hands/1/audit", 1).ok()["reasons"]
    expect(region(page, "Audit")).to_contain_text(reason["message"])

    game.act("host", {"type": "disclose", "hand": 1}).ok()
    with page.expect_download() as download:
        button(page, "Download this hand").click()
    upload = region(page, "Audit of a file")
    upload.get_by_label("Drop an export here").set_input_files(download.value.path())
    expect(upload).to_contain_text("Record and shuffle passed")

    page.evaluate(DROP, ["notes.txt", "Buy milk."])
    expect(upload).to_contain_text("Nothing was checked. It is not JSON")
    button(upload, UPLOAD).press("Enter")
    refusal = api.post("/v1/audits", b"Buy milk.", api.key).json["detail"]
    expect(upload).to_contain_text(refusal)

    export = json.loads(download.value.path().read_text())
    blind = next(event for event in export["events"] if event["type"] == "blind_posted")
    blind["data"]["chips"] += 1
    page.evaluate(DROP, ["doctored.json", json.dumps(export)])
    expect(upload).to_contain_text("Unchanged record: failed")
    step = upload.get_by_role("link", name="Replay this step")
    expect(step).to_have_attribute("href", f"#game={game.id}&at={blind['seq']}")
    button(upload, UPLOAD).press("Enter")
    expect_to_fit_a_phone(page)
    finding = upload.locator(f"a[href$='at={blind['seq']}']", has_text="of hand 1").first
    step = re.fullmatch(r"Replay step (\d+) of hand 1", finding.text_content())[1]
    finding.click()
    expect(page.locator(".counter")).to_have_text(re.compile(f"^Step {step} .* {blind['seq']}$"))
    expect(page.locator("[aria-current=step]")).to_have_text("South posts 5 as the small blind.")
