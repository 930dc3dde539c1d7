"""The house rules in words: what the options do with which a club plays its own sheet."""

from sabacc.rulesets.house.rule_text import ranking, rounds, stakes

FOR_EVERY_RULE_SET = stakes.RULES
FOR_CLASSIC_AND_SPIKE = rounds.RULES | ranking.RULES | stakes.RULES
