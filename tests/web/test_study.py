"""Reviewing a hand in its replay, trying another play, disputing one, and sharing the hand."""

import random
import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from sabacc import PlayerKey
from sabacc.rulesets import RULESETS
from sabacc.rulesets.presets import PRESETS
from tests.support.clients.browser import (
    button,
    expect_cards,
    expect_in_sight,
    expect_to_fit_a_phone,
    go,
    link,
    region,
    seat,
)
from tests.support.tables import known_hand

HIDDEN = "A face-down card"
SOUTHS_CARDS = ("The 7 of Coins", "The Star, worth -17")


def follow(page, name):
    page.get_by_role("link", name=name).press("Enter")


def at_the_first_decision(visit, game, who, **window):
    page = visit(link(game, who, hand=1), **window)
    button(page, "Next decision").click()
    return page


def test_a_decision_shows_its_odds_its_price_and_the_hard_bots_choice(visit, api, screen):
    game = known_hand.dealt(api)
    known_hand.to_the_showdown(game)
    decisions = game.get("/hands/1/review", 1).ok()["decisions"]
    page = at_the_first_decision(visit, game, 1, screen=screen)
    study = region(page, "Study")

    expect(study).to_contain_text(f"Your decision 1 of {len(decisions)}")
    expect(page.locator("[aria-current=step]")).to_contain_text("South calls")
    expect_cards(study, *SOUTHS_CARDS)
    played, suggested = study.locator("dd").nth(1), study.locator("dd").nth(2)
    expect(played).to_have_text("Call 5")
    expect(suggested).to_contain_text(decisions[0]["suggested"]["type"].title())
    expect(study).to_contain_text("A call of 5 could win 15, so it pays if it wins more than 25.0%")
    expect(study).to_contain_text("Another play can be tried when the host discloses hand 1")

    button(page, "Next decision").click()
    expect(played).to_have_text("Stand")
    expect(study).to_contain_text(f"{decisions[1]['odds']['unseen']} cards are unseen.")
    expect(study.get_by_role("heading", name="Draw", exact=True)).to_be_visible()
    expect_to_fit_a_phone(page)

    page.get_by_role("button", name="North checks.").first.click()
    expect(study).to_contain_text("North's decision")
    expect_cards(study)


def test_another_play_is_tried_marked_as_unreal_undone_and_left(visit, api, screen):
    game = known_hand.folded(api, reveal="after_hand")
    recorded = game.view()["seq"]
    page = at_the_first_decision(visit, game, 1, screen=screen)
    follow(page, "Try another play")
    plays, story = page.get_by_role("group", name="Plays to try"), page.locator(".history")
    expect(region(page, "What really happened")).to_contain_text("South folds.")

    plays.get_by_label("Raise to how many chips").fill("40")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Choose a play for North.")).to_be_visible()
    button(plays, "Fold").press("Enter")
    gains = page.get_by_role("row", name="South").get_by_role("cell")
    real = game.view()["last_hand"]["net"][1]
    imagined = [{"type": "raise", "to": 40}, {"type": "fold"}]
    body = {"at": int(dict(parse_qsl(urlsplit(page.url).fragment))["at"]), "plays": imagined}
    other = game.post("/hands/1/what-if", body, 1).ok()["game"]["last_hand"]["net"][1]
    expect(gains).to_have_text([f"{net:+}".replace("-", "\N{MINUS SIGN}") for net in (real, other)])
    story.scroll_into_view_if_needed()
    expect(page.get_by_role("note")).to_contain_text("This is not what happened.")
    expect_in_sight(page.get_by_role("note"))
    expect_to_fit_a_phone(page)

    page.reload()
    button(page, "Undo").press("Enter")
    expect(story).to_have_text(re.compile(r"^South raises to 40\.$"))
    expect(page.get_by_role("list", name="The near seat")).to_contain_text("South")
    expect_in_sight(button(seat(page, "North"), "The 9 of Flasks"))
    button(seat(page, "North"), "The 9 of Flasks").press("Enter")
    button(plays, "Protect the 9 of Flasks").press("Enter")
    expect(story).to_contain_text("North puts the 9 of Flasks in the interference field.")
    button(page, "Let bots finish").press("Enter")
    expect(page.get_by_text("This is how the hand would have ended.")).to_be_visible()

    follow(page, "Back to the real hand")
    expect(page.locator("[aria-current=step]")).to_have_text("South folds.")
    assert game.tokens[1] not in page.url
    assert game.view()["seq"] == recorded


def pure_sabacc_folded(api):
    """South holds 23, plays on quietly, and then folds to North's bet."""
    script = {"cards": ["coins:11", "flasks:9", "sabres:12", "staves:12"], "dice": [1, 1, 1]}
    game = known_hand.drawing(api, script=[script], reveal="after_hand")
    for who, play in [(1, "stand"), (0, "stand"), (1, "check"), (0, {"type": "bet", "to": 10})]:
        game.act(who, play).ok()
    game.act(1, "fold").ok()
    return game


def test_a_mistake_is_found_from_the_graph_and_played_again_better(visit, api, screen):
    game = pure_sabacc_folded(api)
    review = game.get("/hands/1/review", 1).ok()
    *_, fold = decisions = review["decisions"]
    cost = f"about {int(fold['mistake']['chips'] + 0.5)} chips"
    page = visit(link(game, 1, hand=1), screen=screen)

    expect(region(page, "Chances")).to_contain_text(review["summary"])
    graph = region(page, "Chances").get_by_role("img")
    told = " ".join(
        f"Decision {n}: {int(100 * one['win_chance'] + 0.5)}%"
        + (", a mistake." if one["mistake"] else ".")
        for n, one in enumerate(decisions, 1)
    )
    expect(graph).to_have_accessible_name(f"The chance of winning. {told}")
    expect(page.locator(".steps li", has_text="folds")).to_have_text(f"South folds.Mistake: {cost}")
    graph.locator(".band").last.click()
    expect(page.locator("[aria-current=step]")).to_have_text("South folds.")
    expect(region(page, "Study")).to_contain_text(f"A mistake. “Call 10” was worth {cost} more.")
    expect_to_fit_a_phone(page)

    page.get_by_role("combobox", name="Show").select_option("What North saw")
    expect(region(page, "Chances")).to_contain_text("North's hand")
    expect(page.locator(".steps li", has_text="folds")).to_have_text("South folds.")
    page.get_by_role("combobox", name="Show").select_option("Every card")

    follow(page, "See the better play")
    body = {"at": fold["seq"] - 1, "plays": [fold["mistake"]["better"]], "finish": "as_played"}
    story = [line["text"] for line in game.post("/hands/1/what-if", body, 1).ok()["history"]]
    expect(page.locator(".what-if .history li")).to_have_text(story)
    button(page, "Undo").press("Enter")
    expect(page.get_by_text("Choose a play for")).to_be_visible()
    button(page, "Finish as played").press("Enter")
    expect(page.locator(".what-if .history li")).to_have_text(story)


def test_a_player_goes_through_their_hands_and_losses_and_copies_one(visit, api, screen):
    game = known_hand.folded(api)
    for plays in (["fold"], [{"type": "raise", "to": 40}, {"type": "raise", "to": 90}, "fold"]):
        game.act("host", "deal").ok()
        for play in plays:
            game.act(game.view()["turn"], play).ok()
    page = visit(link(game, 1, hand=1), screen=screen)

    losses = region(page, "Your biggest losses").get_by_role("link")
    expect(losses).to_contain_text(["Hand 3 \N{MINUS SIGN}45", "Hand 1 \N{MINUS SIGN}10"])
    expect(losses).to_have_count(2)
    expect(page.get_by_role("link", name="Previous hand")).to_have_count(0)
    follow(page, "Next hand")
    expect(page.locator("h1")).to_contain_text("hand 2")
    losses.first.press("Enter")
    expect(page.locator("h1")).to_contain_text("hand 3")
    expect(page.get_by_role("link", name="Next hand")).to_have_count(0)
    follow(page, "Previous hand")
    expect(page.locator("h1")).to_contain_text("hand 2")

    text = api.get(f"/v1/games/{game.id}/hands/2", game.tokens[1], {"Accept": "text/plain"}).raw
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Copy as text").press("Enter")
    expect(page.get_by_text("Hand 2 is copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == text.decode()
    # As over plain HTTP, where a browser has no clipboard.
    page.evaluate("void Object.defineProperty(navigator, 'clipboard', {configurable: true})")
    button(page, "Copy as text").press("Enter")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(text.decode())
    page.evaluate("delete navigator.clipboard")
    page.context.clear_permissions()


def test_a_what_if_shows_prices_and_starts_from_the_bots_choice(visit, api):
    game = known_hand.folded(
        api, reveal="after_hand", options={"fold_fee": {"chips": 4, "to": "hand_pot"}}
    )
    [decision] = game.get("/hands/1/review", 1).ok()["decisions"]
    body = {"at": decision["seq"] - 1, "plays": [decision["suggested"]]}
    told = game.post("/hands/1/what-if", body, 1).ok()["history"]
    page = at_the_first_decision(visit, game, 1)

    follow(page, "Try the bot's choice")
    expect(page.locator(".what-if .history li")).to_have_text([line["text"] for line in told])
    button(page, "Start again").press("Enter")
    expect(page.get_by_text("Nothing has been tried yet.")).to_be_visible()
    expect(button(page, "Fold")).to_have_accessible_description("pay 4")


def test_a_disputed_play_has_its_evidence_in_words_at_the_desk(visit, api, screen):
    game = known_hand.folded(api, turn_seconds=600)
    page = at_the_first_decision(visit, game, 1, screen=screen)
    page.get_by_text("Dispute this play").click()
    page.get_by_label("What went wrong with this play?").press_sequentially("I meant to call")
    page.keyboard.press("Home")  # which must not step the replay
    button(page, "Open a dispute").press("Enter")

    expect(page.get_by_role("listitem", name="Dispute 1")).to_contain_text("I meant to call")
    evidence = page.get_by_role("group", name="Evidence")
    expect(evidence).to_be_in_viewport()
    spare = game.get("/disputes/1").ok()["evidence"]["ms_to_spare"]
    expect(evidence).to_contain_text("South folds.")
    expect(evidence.get_by_role("listitem")).to_have_text(
        [
            "It came from South's seat, unsigned, so only the server vouches for who sent it.",
            f"It was recorded {spare / 1000:g} seconds before the deadline.",
            "The legal plays were: Fold; Call; Raise to 20 at least; "
            "Protect the 7 of Coins; Protect the Star.",
        ]
    )
    expect_to_fit_a_phone(page)
    follow(page, "Replay this play")
    expect(page.locator(".steps li:has([aria-current])")).to_have_text("South folds.Disputed")


def test_a_time_out_is_reviewed_and_its_evidence_says_how_late_it_fell(visit, api):
    game = known_hand.dealt(api, turn_seconds=1, auto_deal=False)
    page = visit(link(game, 1))
    expect(page.locator(".result")).to_be_visible()
    events = game.get("/hands/1").ok()["events"]  # the clock deals on meanwhile
    [late] = [event for event in events if event["type"] == "turn_timed_out"]
    game.post("/disputes", {"hand": 1, "seq": late["seq"], "reason": "Lag."}, 1).ok()

    go(page, link(game, 1, view="audit"))
    evidence = page.get_by_role("group", name="Evidence")
    expect(evidence).to_contain_text("The server played for South, whose time ran out.")
    expect(evidence).to_contain_text(re.compile(r"recorded [\d.]+ seconds? after the deadline"))
    follow(page, "Replay this play")
    expect(region(page, "Study")).to_contain_text("Nothing: time ran out")


def test_a_player_who_left_reviews_and_disputes_the_turn_played_for_them(visit, api):
    game = known_hand.dealt(api)
    game.act(1, "leave").ok()
    page = at_the_first_decision(visit, game, 1)
    expect(region(page, "Study")).to_contain_text("Nothing: the player was away")
    page.get_by_text("Dispute this play").click()
    page.get_by_label("What went wrong").fill("I was still here.")
    button(page, "Open a dispute").press("Enter")

    evidence = page.get_by_role("group", name="Evidence")
    expect(evidence).to_contain_text("The server played for South, who was away.")
    expect(evidence).to_contain_text("The turn had no deadline.")


def test_evidence_tells_a_spectator_of_a_signature_and_of_what_is_left_out(visit, api):
    game, key = known_hand.dealt(api), PlayerKey()
    game.act(1, {"type": "set_key", "public_key": key.public_key}).ok()
    [fold, *_] = game.act(1, key.sign(game.view(1), {"type": "fold"})).ok()["events"]
    game.post("/disputes", {"hand": 1, "seq": fold["seq"], "reason": "Not me."}, 1).ok()

    evidence = visit(link(game, "spectator", view="audit")).get_by_role("group", name="Evidence")

    expect(evidence).to_contain_text("It came from South's seat, signed.")
    expect(evidence).to_contain_text("at least. Any play that needs South's hidden cards")


def test_a_friend_replays_a_shared_hand_and_is_offered_nothing_else(visit, api, screen):
    game = known_hand.folded(api)
    game.act("host", "deal").ok()
    page = at_the_first_decision(visit, game, 1, screen=screen)
    button(page, "Make a read-only link").click()
    field = page.get_by_role("textbox", name="A read-only link to hand 1")
    from_the_start = urlsplit(field.input_value()).fragment
    page.get_by_label("Open it at this step").check()
    from_the_fold = urlsplit(field.input_value()).fragment
    expect_to_fit_a_phone(page)
    share = dict(parse_qsl(from_the_fold))["token"]
    assert game.act(share, "fold").problem == (403, "forbidden")
    assert "token" not in page.url

    friend = visit(f"#{from_the_fold}", screen=screen)  # a refused request would fail the test
    expect(friend.locator("[aria-current=step]")).to_have_text("South folds.")
    friend.keyboard.press("ArrowLeft")
    expect_cards(seat(friend, "South"), *SOUTHS_CARDS)
    expect_cards(seat(friend, "North"), HIDDEN, HIDDEN)
    expect(friend.get_by_role("combobox", name="Show")).to_have_text("What South saw")
    expect(friend.locator("main").get_by_role("link")).to_have_count(0)
    expect(friend.locator("main h2")).to_have_text(["History"])
    expect_to_fit_a_phone(friend)

    for other in (from_the_start, f"game={game.id}&token={share}&hand=2&view=audit"):
        go(friend, "#view=verdict")
        expect(friend.locator("h1")).to_have_text("Who wins?")
        go(friend, f"#{other}")
        expect(friend.locator("[aria-current=step]")).to_contain_text("deals hand 1")
    assert share in friend.url
    assert game.id not in friend.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_every_rule_sets_plays_are_reviewed_and_can_be_tried(visit, api, sized):
    page = visit("#view=verdict")
    every = [{"ruleset": one} for one in RULESETS] + [{"preset": one} for one in PRESETS]
    for rules in sized([{"ruleset": "kessel"}], every):
        game = api.create(2, reveal="after_hand", **rules)
        game.play_hands(1, random.Random(str(rules)))
        reviews = [game.get(f"/hands/1/review?as={one}").ok()["decisions"] for one in (0, 1)]
        decisions = sorted((one for own in reviews for one in own), key=lambda one: one["seq"])
        go(page, link(game, "spectator", hand=1))
        expect(page.locator("h1")).to_contain_text(", hand 1")
        another = page.locator(".study > :not([inert])").get_by_role("link", name="Try another")
        for decision in decisions[: sized(4, 12)]:
            button(page, "Next decision").click()
            expect(another).to_have_attribute("href", re.compile(f"&at={decision['seq'] - 1}&"))
            expect(region(page, "Study")).to_contain_text("The hard bot's choice")
        expect(page.get_by_text("Dispute this play")).to_have_count(0)

        another.press("Enter")
        button(page, "Let bots finish").press("Enter")
        expect(page.locator(".table .result")).to_be_visible()
