"""Short tournaments with real cards, whose results a test chooses."""

ONE_ROUND = [{"ends": {"hands": 1}}]


def people(*names):
    return [{"name": name, "account": f"chat:{name.lower().lstrip('=')}"} for name in names]


def finish(table, *stacks, **report):
    """Reports a table's counted stacks, and ends it."""
    count = {"type": "report_stacks", "hand": table.view()["hand"] + 1, "stacks": stacks}
    table.act("host", count | report).ok()
    table.act("host", "end_game").ok()


def evening(client, *names, played_at=None, **terms):
    """An ended tournament at one table, which the names finish in their order."""
    terms = {"cards": "real", "rounds": ONE_ROUND, "points": [10, 6, 3], **terms}
    tournament = client.tournament(people(*names), **terms)
    [table] = tournament.start(list(range(1, len(names) + 1)))
    stacks = [1000 + 100 * (len(names) - 1 - 2 * place) for place in range(len(names))]
    finish(table, *stacks, played_at=played_at)
    tournament.until(status="ended")
    return tournament


def leaders(client, query="sort=points"):
    rows = client.get(f"/v1/accounts?{query}", client.key).ok()["accounts"]
    return [(row["name"], row["games"], row["games_won"], row["points"]) for row in rows]
