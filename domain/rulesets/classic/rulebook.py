"""The classic rules in words."""

RULES: dict[str, str] = {}
