"""The house rules on chips and on the whole game: HOU-19 to HOU-30."""

RULES: dict[str, str] = {}
