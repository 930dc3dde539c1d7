"""Fills the generated blocks of docs/rules/. Run `python -m tests.support.docs.rules_pages`.

A block opens with one of these lines, and closes with `<!-- end -->`:

    <!-- rules: CLS-1 to CLS-7 -->         the rules, worded as the API serves them
    <!-- options: standard mobile -->      the options, with a column of defaults for each
    <!-- options: centran unlike standard -->   only those that differ from the other's
"""

import json
import re
from pathlib import Path

from sabacc.model.options import Follows
from sabacc.rulesets import RULESETS

PAGES = sorted((Path(__file__).parents[3] / "docs" / "rules").glob("*.md"))
BLOCK = re.compile(r"(<!-- (rules|options): (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
EVERY_RULE = {rule: text for r in RULESETS.values() for rule, text in r.numbered_rules().items()}


def filled(page):
    writers = {"rules": _rules, "options": _options}
    return BLOCK.sub(lambda block: f"{block[1]}{writers[block[2]](block[3])}{block[4]}", page)


def _rules(span):
    first, _, last = span.partition(" to ")
    prefix, start = first.split("-")
    numbers = range(int(start), int((last or first).split("-")[1]) + 1)
    ids = [f"{prefix}-{n}" for n in numbers]
    texts = {rule: EVERY_RULE[rule].replace("\n", "\n  ") for rule in ids if rule in EVERY_RULE}
    return "".join(f"- **{rule}** {text}\n" for rule, text in texts.items())


def _options(names):
    names, _, other = names.partition(" unlike ")
    columns = {name: {o.name: o for o in RULESETS[name].options} for name in names.split()}
    options = {name: option for column in columns.values() for name, option in column.items()}
    heads = [f"`{name}`" for name in columns] if len(columns) > 1 else ["Default"]
    rows = [["Option", "Meaning", "Values", *heads], ["---"] * (3 + len(heads))]
    elsewhere = _options(other).splitlines(keepends=True)[2:] if other else []
    for name, option in options.items():
        defaults = [_default(c[name].default) if name in c else "n/a" for c in columns.values()]
        rows.append([f"`{name}`", option.description, option.in_words(), *defaults])
    lines = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join(line for line in lines if line not in elsewhere)


def _default(value):
    if isinstance(value, Follows):
        return value.description
    if isinstance(value, dict) and "percent" in value:
        return f"{value['percent']}% of the {value['of'].replace('_', ' ')}"
    if isinstance(value, list | dict):
        return f"`{json.dumps(value)}`"
    return f"`{value}`" if isinstance(value, str) else json.dumps(value)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(filled(path.read_text(encoding="utf-8")), encoding="utf-8")
