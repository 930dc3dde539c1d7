"""The rules that all rule sets share, in words."""

RULES: dict[str, str] = {}
