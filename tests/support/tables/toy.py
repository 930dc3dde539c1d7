"""The toy rule set of docs/adding-a-rule-set.md."""

from pathlib import Path
from runpy import run_path

HighCard = run_path(str(Path(__file__).parents[3] / "docs/examples/high_card.py"))["HighCard"]
