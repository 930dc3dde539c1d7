"""A page's Python examples, as one program."""

import re

from tests.support.servers.server import ROOT

_BLOCK = re.compile(r"^```python\n(.*?)^```\n```text\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def python_examples(page):
    """The program, and what the page says that it prints."""
    text = (ROOT / page).read_text()
    code, output = zip(*_BLOCK.findall(text), strict=True)
    assert len(code) == text.count("```python"), "Each example must show what it prints."
    return "".join(code), "".join(output)
