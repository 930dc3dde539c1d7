import json
import random

import pytest

from sabacc.model.chance import stream
from sabacc.rulesets import RULESETS
from tests.support.crowds.evenings import ONE_ROUND, people
from tests.support.tables.known_hand import (
    NEXT_CARD,
    NORTH,
    SCRIPT,
    SOUTH,
    dealt,
    drawing,
    folded,
    open_secrets,
)

CARDS = RULESETS["standard"].deck.cards
EYES = (0, 1, "all")
STAFF = ("referee", "viewer")
FORBIDDEN = (403, "forbidden")
PROSE = {"Accept": "text/plain"}


def all_that_can_be_read(game, who):
    paths = ["", "/events", "/hands", "/hands/1", "/hands/1/audit", "/export", "/export?hand=1"]
    paths += [
        "/hands?sort=net",
        "/hands?showdown=false&player=p1",
        "/disputes",
        "/tokens",
        "/results",
        *(f"{path}?as={eyes}" for path in ("", "/hands/1") for eyes in EYES),
    ]
    steps = range(1, game.view()["seq"] + 1)
    paths += [f"{path}?at={seq}" for path in ("", "/odds") for seq in steps]
    paths += [f"{path}?as={seat}" for path in ("/odds", "/hands/1/review") for seat in (0, 1)]
    replies = [game.get(path, who) for path in paths] + [game.get("/hands/1", who, PROSE)]
    replies += [game.post("/hands/1/what-if", {"at": at, "finish": "easy"}, who) for at in steps]
    if share := game.post("/hands/1/shares", None, who).json.get("token"):
        replies += [game.get(path, share) for path in paths]
    token = game.tokens[who]
    replies += [
        game.client.get(path, token) for path in ("/v1/games", "/v1/disputes", "/v1/accounts")
    ]
    feed = items_of(game, token) if who in ("host", *STAFF) else ""
    return "".join(reply.text for reply in replies) + feed


def with_staff(game):
    game.tokens.update({role: game.client.appoint(role) for role in STAFF})
    return game


def items_of(game, token):
    """The game's part of the feed, with its text. A webhook is sent these same items."""
    items, page = [], {"items": True}
    while page["items"]:
        after = f"&after={page['cursor']}" if "cursor" in page else ""
        page = game.client.get(f"/v1/feed?include=text{after}", token).ok()
        items += [item for item in page["items"] if item["game"] == game.id]
    assert items
    return json.dumps(items)


def cards_in(text):
    return {code for code, card in CARDS.items() if f'"{code}"' in text or f" {card.name}" in text}


def seeds(events):
    """By the hand that they serve."""
    return {s["hand"]: s["value"]["seed"] for s in open_secrets(events) if "seed" in s["value"]}


@pytest.mark.parametrize(
    ("who", "own"),
    [(0, NORTH), (1, [*SOUTH, NEXT_CARD]), *((who, []) for who in ("host", "spectator", *STAFF))],
)
def test_during_a_hand_nothing_shows_a_seed_a_script_or_anothers_card(new_host, who, own):
    game = drawing(new_host(), reveal="after_hand", script=[SCRIPT, {"cards": ["idiot"]}])
    game.act(1, {"type": "protect", "card": "coins:7"}).ok()
    game.act(1, {"type": "trade", "card": "star"}).ok()

    text = all_that_can_be_read(with_staff(game), who)

    assert cards_in(text) == set(own)
    game.act("host", "void_hand").ok()
    game.act("host", "end_game").ok()
    revealed = seeds(game.events())
    assert len(revealed) == 2
    assert not any(seed in text for seed in revealed.values())


def test_the_feed_shows_no_card_even_of_a_game_that_is_revealed(new_host):
    game = drawing(new_host(), reveal="after_hand")
    game.act(1, {"type": "trade", "card": "star"}).ok()
    game.act("host", "void_hand").ok()
    game.act("host", "end_game").ok()

    text = items_of(game, game.client.key)

    assert cards_in(text) == set()
    assert not any(seed in text for seed in seeds(game.events()).values())


@pytest.mark.parametrize(
    ("who", "own"), [(0, NORTH), (1, [*SOUTH, NEXT_CARD]), ("spectator", []), ("viewer", [])]
)
def test_nothing_shows_anothers_card_in_a_disputed_hand_that_is_not_revealed(new_host, who, own):
    game = with_staff(drawing(new_host(), reveal="referee"))
    trade = game.act(1, {"type": "trade", "card": "star"}).ok()["events"][0]
    game.act("host", "void_hand").ok()
    game.post("/disputes", {"hand": 1, "seq": trade["seq"], "reason": "Why?"}).ok()

    text = all_that_can_be_read(game, who)

    assert cards_in(text) == set(own)
    assert seeds(game.events())[1] not in text


def test_nothing_about_a_revealed_hand_shows_the_next_hands_seed_or_script(api):
    game = folded(api, reveal="after_hand", script=[SCRIPT, {"cards": ["idiot"]}])

    text = all_that_can_be_read(game, 0)

    game.act("host", "end_game").ok()
    assert [seed in text for _, seed in sorted(seeds(game.events()).items())] == [True, False]
    assert '"script":{"cards":["idiot"' not in text


@pytest.mark.parametrize("who", STAFF)
def test_a_referees_void_and_disclosure_show_staff_nothing_of_the_next_hand(new_host, who):
    later = {"cards": ["idiot", "coins:2", "coins:3", "flasks:5"]}
    game = with_staff(dealt(new_host(), reveal="referee", script=[SCRIPT, later]))
    replies = [game.act("referee", each) for each in ("void_hand", {"type": "disclose", "hand": 1})]
    game.act("host", "deal").ok()
    replies += [game.act("referee", each) for each in ("pause", "resume")]
    assert game.act("referee", {"type": "disclose", "hand": 2}).problem == (409, "conflict")

    of_the_new_hand = [game.get(path, who).text for path in ("/hands/2", "/export?hand=2")]
    text = all_that_can_be_read(game, who) + "".join(json.dumps(r.ok()) for r in replies)

    assert {*NORTH, *SOUTH} <= cards_in(text)
    assert cards_in(json.dumps(game.view(who))) == set()
    assert {secret["hand"] for secret in open_secrets(game.events(who))} == {1}
    assert '"script":{"cards":["idiot"' not in text + "".join(of_the_new_hand)
    assert game.get("?as=0", who).problem == game.get("/odds?as=0", who).problem == FORBIDDEN
    game.act("referee", "void_hand").ok()
    assert seeds(game.events())[2] not in text + "".join(of_the_new_hand)


def test_a_referee_sees_a_kessel_token_only_once_it_can_never_be_played(new_host):
    options = {"starting_chips": 20, "token_choice": "random"}
    game = with_staff(new_host().create(ruleset="kessel", reveal="referee", options=options))
    at = game.act("host", "deal").ok()["game"]["seq"]
    held = game.view(1)["seats"][1]["details"]["tokens"]

    def seen():
        views = [game.get(f"?at={at}&as={eyes}", "referee").ok() for eyes in (1, "all")]
        return [view["seats"][1]["details"]["tokens"] for view in views]

    game.act("referee", "void_hand").ok()
    game.act("referee", {"type": "disclose", "hand": 1}).ok()
    assert game.act("referee", "end_game").problem == FORBIDDEN
    assert seen() == [[None] * 3] * 2
    text = all_that_can_be_read(game, "referee")
    assert not any(f'"{token}"' in text for token in held)
    assert all(secret["hand"] == 1 for secret in open_secrets(game.events("referee")))

    game.act("host", "deal").ok()
    game.act("host", "end_game").ok()
    assert seen() == [[None] * 3] * 2
    ended = game.act("referee", "void_hand").ok()["game"]
    assert (ended["status"], ended["turn"], seen()) == ("ended", None, [held] * 2)


@pytest.mark.parametrize("who", [2, "referee"])
def test_real_cards_show_what_was_reported_and_no_card_of_a_dry_run_or_a_refusal(new_host, who):
    game = with_staff(new_host().create(people("Ann", "Bo", "Cy"), cards="real"))

    def report(first, second, **fields):
        seats = [{"seat": 0, "cards": first}, {"seat": 1, "cards": second}]
        seats += [{"seat": 2, "folded": True}]
        return {"type": "report_hand", "hand": 1, "seats": seats, **fields}

    unsaid = report(["sabers:9", "sabers:3"], ["flasks:2", "flasks:4"])
    game.post("/actions?dry_run=true", unsaid, 0).ok()
    assert game.act(0, unsaid | {"dealer": 7}).status == 422
    game.act(0, report(NORTH, SOUTH)).ok()

    text = all_that_can_be_read(game, who)

    assert cards_in(text) == {*NORTH, *SOUTH}
    assert ("chat:ann" in text) == (who == "referee")


def all_of_a_tournament(tournament, who):
    paths = ("", "/events?include=text", "/export", "/audit", "/tokens")
    replies = [tournament.get(path, who) for path in paths]
    replies += [tournament.get("", who, {"Accept": "text/csv"})]
    replies += [tournament.act(who, {"type": "entropy", "value": "x"})]
    lists = ("/v1/tournaments", "/v1/feed?include=text,tournaments")
    replies += [tournament.client.get(path, tournament.tokens[who]) for path in lists]
    return "".join(reply.text for reply in replies)


def test_a_tournament_shows_no_card_in_play_no_seed_to_come_and_no_account_or_token(new_host):
    tournament = with_staff(new_host().tournament(people("Ann", "Bo"), turn_seconds=3600))
    [table] = tournament.start([1, 2])
    table.act("host", "deal")  # unless the server has
    table.tokens["entrant"] = tournament.tokens[1]
    assert cards_in(json.dumps(table.view(0)))

    texts = {who: all_of_a_tournament(tournament, who) for who in tournament.tokens}
    texts[1] += all_that_can_be_read(table, "entrant")

    tournament.act("host", "end").ok()
    table.act("host", "void_hand").ok()
    tournament.until(status="ended")
    draws, decks = seeds(tournament.events()), seeds(table.events())
    for who, text in texts.items():
        assert cards_in(text) == set()
        assert [seed in text for seed in (draws[1], draws[2], *decks.values())] == [1, 0, 0, 0]
        assert ("chat:ann" in text) == (who in ("host", *STAFF))
        assert (tournament.tokens[2] in text) == (who == "host")
        assert (table.tokens[1] in text) == (who == 2)


@pytest.mark.parametrize("reveal", ["after_game", "referee"])
def test_a_tournaments_export_holds_what_each_tables_own_would(new_host, reveal):
    tournament = with_staff(new_host().tournament(2, rounds=ONE_ROUND, reveal=reveal))
    [table] = tournament.start()
    table.play_hands(1, random.Random(1))
    tournament.until(status="ended")
    own = tournament.tokens | dict.fromkeys(
        (1, "spectator"), table.get("/tokens").ok()["spectator_token"]
    )

    for who in ("host", *STAFF, "spectator", 1):
        *_, line = tournament.get("/export", who).text.splitlines()

        assert json.loads(line) == table.get("/export", own[who]).json
        is_due = reveal == "after_game" or who in ("host", "referee")
        assert bool(seeds(json.loads(line)["events"])) == is_due


def test_the_reply_to_creation_opens_no_secret(api):
    created = api.create(script=[SCRIPT]).created

    assert len(created["events"][0]["secrets"]) == 2
    assert open_secrets(created["events"]) == []


def test_a_refusal_is_the_same_whoever_holds_the_card(api):
    game = dealt(api)

    answers = [
        game.act(1, {"type": "protect", "card": code}).text.replace(code, "").replace(card.name, "")
        for code, card in ((code, CARDS[code]) for code in (NORTH[0], NEXT_CARD, "coins:2"))
    ]

    assert len(set(answers)) == 1


@pytest.mark.parametrize(
    ("reveal", "after_the_hand", "after_the_game"),
    [("after_hand", True, True), ("after_game", False, True), ("referee", False, False)],
)
def test_reveal_says_when_the_table_sees_a_folded_hand(api, reveal, after_the_hand, after_the_game):
    game = folded(api, reveal=reveal)
    step = next(e["seq"] for e in game.events() if e["type"] == "seat_folded") - 1

    def sees(who):
        ways = {
            1 in seeds(game.events(who)),
            game.get("/hands", who).ok()["hands"][0]["revealed"],
            "coins:7" in game.get("/hands/1", who).text,
            "coins:7" in game.get("/export", who).text,
            "coins:7" in game.get(f"?at={step}&as=1", who).text,
            CARDS["coins:7"].name in game.get("/hands/1", who, PROSE).text,
        }
        assert len(ways) == 1
        return ways.pop()

    assert (sees(0), sees("spectator"), sees("host")) == (after_the_hand, after_the_hand, True)
    game.act("host", "end_game").ok()
    assert (sees(0), sees("spectator"), sees("host")) == (after_the_game, after_the_game, True)


def test_a_revealed_hand_keeps_the_next_hands_seed_and_script(api):
    game = folded(api, reveal="after_hand", script=[SCRIPT, {"cards": ["idiot"]}])

    for who in (0, "host", "spectator"):
        assert {secret["hand"] for secret in open_secrets(game.events(who))} == {1}


def test_disclosing_a_hand_opens_that_hand_alone(api):
    game = api.create(reveal="referee")
    for dealer in (0, 1, 0):
        game.act(dealer, "deal").ok()
        game.act(1 - dealer, "fold").ok()

    game.act("host", {"type": "disclose", "hand": 2}).ok()

    assert {secret["hand"] for secret in open_secrets(game.events("spectator"))} == {2}
    hands = game.get("/hands", "spectator").ok()["hands"]
    assert [(hand["disclosed"], hand["revealed"]) for hand in hands] == [
        (False, False),
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize("path", ["", "/hands/1"])
def test_a_seat_may_look_through_its_own_eyes_but_nobody_through_anothers(api, path):
    game = dealt(api, reveal="after_hand")

    assert game.get(f"{path}?as=1", 1).ok() == game.get(path, 1).ok()
    for who, eyes in ((0, 1), (0, "all"), ("host", 1), ("host", "all"), ("spectator", 1)):
        assert game.get(f"{path}?as={eyes}", who).problem == (403, "forbidden")


def test_after_the_hand_the_host_sees_what_each_seat_saw(api):
    game = dealt(api, reveal="referee")
    live = [game.view(0), game.view(1)]
    game.act(1, "fold").ok()
    game.act(1, "deal").ok()
    at = live[0]["seq"]

    assert [game.get(f"?at={at}&as={seat}").ok() for seat in (0, 1)] == live
    assert [s["cards"] for s in game.get(f"?at={at}&as=all").ok()["seats"]] == [NORTH, SOUTH]
    assert game.get(f"?at={game.view()['seq']}&as=0").problem == (403, "forbidden")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_step_can_be_seen_through_any_eyes_once_its_hand_is_revealed(api, ruleset, sized):
    game, rng = api.create(3, ruleset=ruleset, reveal="after_hand"), random.Random(2)
    last = game.play_hands(sized(1, 5), rng)["seq"]

    for seq in sized(rng.sample(range(1, last + 1), 12), range(1, last + 1)):
        seat = rng.randrange(3)
        own, lent = (game.get(f"?at={seq}&as={seat}", who).ok() for who in (seat, "spectator"))
        whole = game.get(f"?at={seq}&as=all", "spectator").ok()

        held = [view["seats"][seat]["cards"] for view in (own, lent, whole)]
        assert held == [held[0]] * 3
        assert None not in held[0]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_host_reads_a_finished_hand_as_each_seat_was_told_it(api, ruleset, sized):
    game = api.create(3, ruleset=ruleset, reveal="referee")
    hands = game.play_hands(sized(1, 8), random.Random(3))["last_hand"]["hand"]

    for path in (f"/hands/{hand}" for hand in range(1, hands + 1)):
        whole = game.get(path).ok()
        assert game.get(f"{path}?as=all").ok() == whole
        assert game.get(f"{path}?as=7").problem == (422, "invalid")
        for seat in (one["seat"] for one in whole["seats"]):
            own, lent = game.get(path, seat).ok(), game.get(f"{path}?as={seat}").ok()
            assert lent["history"] == own["history"] != whole["history"]
            assert [line["seq"] for line in own["history"]] == [x["seq"] for x in whole["history"]]
            assert all(
                secret in open_secrets(own["events"]) for secret in open_secrets(lent["events"])
            )
            prose = game.get(f"{path}?as={seat}", "host", PROSE).text
            assert prose == game.get(path, seat, PROSE).text


def test_kessel_tokens_outlast_a_revealed_hand_and_open_with_the_game(api):
    options = {"starting_chips": 20, "token_choice": "random"}
    game = api.create(ruleset="kessel", reveal="after_hand", options=options)
    at = game.act("host", "deal").ok()["game"]["seq"]
    held = game.view(1)["seats"][1]["details"]["tokens"]
    game.act("host", "void_hand").ok()

    def seen():
        asked = [(who, eyes) for who in (0, "host", "spectator") for eyes in (1, "all")]
        views = [game.get(f"?at={at}&as={eyes}", who).ok() for who, eyes in asked]
        return [view["seats"][1]["details"]["tokens"] for view in views]

    assert all(held)
    assert seen() == [[None] * 3] * 6
    game.act("host", "end_game").ok()
    assert seen() == [held] * 6


def test_the_commitment_does_not_give_the_deck_away(api):
    game = api.create()
    commitment = game.created["events"][0]["secrets"][0]["commit"]
    game.act(0, "deal").ok()
    game.act(1, "fold").ok()
    events = game.events()
    [shuffle] = [event for event in events if event["type"] == "pile_shuffled"]

    def deck_from(seed):
        return list(stream(seed, "cards/0").shuffled(RULESETS["standard"].deck.codes))

    assert shuffle["secrets"][0]["value"]["cards"] == deck_from(seeds(events)[1])
    assert shuffle["secrets"][0]["value"]["cards"] != deck_from(commitment)
