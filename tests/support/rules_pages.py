"""Fills the generated blocks of docs/rules/. Run `python -m tests.support.rules_pages`.

A block opens with one of these lines, and closes with `<!-- end -->`:

    <!-- rules: CLS-1 to CLS-7 -->         the rules, worded as the API serves them
    <!-- options: standard mobile -->      the options, with a column of defaults for each
"""

import json
import re
from pathlib import Path

from sabacc.model.options import Choice, Fine, Flag, Follows
from sabacc.model.types import MAX_CHIPS
from sabacc.rulesets import RULESETS, rule_text

PAGES = sorted((Path(__file__).parents[2] / "docs" / "rules").glob("*.md"))
BLOCK = re.compile(r"(<!-- (rules|options): (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
EVERY_RULE = rule_text.RULES | {
    rule: text for rules in RULESETS.values() for rule, text in rules.wording.rule_text.items()
}


def filled(page):
    writers = {"rules": _rules, "options": _options}
    return BLOCK.sub(lambda block: f"{block[1]}{writers[block[2]](block[3])}{block[4]}", page)


def _rules(span):
    first, _, last = span.partition(" to ")
    prefix, start = first.split("-")
    numbers = range(int(start), int((last or first).split("-")[1]) + 1)
    return "".join(f"- **{prefix}-{n}** {EVERY_RULE[f'{prefix}-{n}']}\n" for n in numbers)


def _options(names):
    columns = {name: {o.name: o for o in RULESETS[name].options} for name in names.split()}
    options = {name: option for column in columns.values() for name, option in column.items()}
    heads = [f"`{name}`" for name in columns] if len(columns) > 1 else ["Default"]
    rows = [["Option", "Meaning", "Values", *heads], ["---"] * (3 + len(heads))]
    for name, option in options.items():
        defaults = [_default(c[name].default) if name in c else "n/a" for c in columns.values()]
        rows.append([f"`{name}`", option.description, _values(option), *defaults])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _values(option):
    if isinstance(option, Flag):
        return "true, false"
    if isinstance(option, Choice):
        return ", ".join(map(_default, option.choices))
    if isinstance(option, Fine):
        return "a fine"
    most = "or more" if option.most == MAX_CHIPS else f"to {option.most}"
    return f"{option.least} {most}" + (", null" if option.nullable else "")


def _default(value):
    if isinstance(value, Follows):
        return value.description
    if isinstance(value, dict):
        return f"{value['percent']}% of the {value['of'].replace('_', ' ')}"
    return f"`{value}`" if isinstance(value, str) else json.dumps(value)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(filled(path.read_text(encoding="utf-8")), encoding="utf-8")
