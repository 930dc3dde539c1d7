"""The house rules on named hands and ties: HOU-12 to HOU-18."""

RULES: dict[str, str] = {}
