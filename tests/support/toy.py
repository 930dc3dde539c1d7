"""The toy rule set of docs/adding-a-rule-set.md, run as it is printed."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/adding-a-rule-set.md").read_text(encoding="utf-8")

[_SOURCE] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
_module = {"__name__": "high_card"}
exec(_SOURCE, _module)

HighCard = _module["HighCard"]
