"""A two-seat hand of Standard Sabacc over HTTP, whose cards a test knows."""

NORTH, SOUTH = ["flasks:9", "staves:12"], ["coins:7", "star"]
NEXT_CARD = "sabres:4"
SCRIPT = {"cards": [SOUTH[0], NORTH[0], SOUTH[1], NORTH[1], NEXT_CARD], "dice": [1, 1, 1]}
SEATS = [{"name": "North"}, {"name": "South"}]


def dealt(api, **settings):
    """North, in seat 0, has dealt. South has the small blind and the turn."""
    game = api.create(**{"seats": SEATS, "script": [SCRIPT], **settings})
    game.act(0, "deal").ok()
    return game


def drawing(api, **settings):
    """The blinds are matched, and it is South's turn to draw."""
    game = dealt(api, **settings)
    game.act(1, "call").ok()
    game.act(0, "check").ok()
    return game


def folded(api, **settings):
    """The hand is over, and nobody has shown a card."""
    game = dealt(api, **settings)
    game.act(1, "fold").ok()
    return game


def to_the_showdown(game):
    """Checks, calls and stands until the hand ends. Returns the last view."""
    view = game.view()
    while view["phase"] in ("betting", "drawing"):
        legal = game.view(view["turn"])["legal_actions"]
        quiet = next(play for play in legal if play["type"] in ("check", "call", "stand"))
        view = game.act(view["turn"], quiet).ok()["game"]
    return view


def open_secrets(events):
    return [secret for event in events for secret in event["secrets"] if "value" in secret]
