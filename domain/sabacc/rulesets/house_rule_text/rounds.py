"""The house rules on the shape of a hand, turns and shifts: HOU-1 to HOU-11."""

RULES: dict[str, str] = {}
