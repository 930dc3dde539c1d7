import re

import sabacc
from tests.support.docs.python_examples import python_examples
from tests.support.servers.server import ROOT

PAGE = "docs/library.md"


def test_the_python_examples_print_what_is_shown(capsys):
    program, shown = python_examples(PAGE)
    exec(program, {})
    assert capsys.readouterr().out == shown


def test_the_page_lists_exactly_what_is_exported():
    cells = re.findall(r"^\| (`.*?) \|", (ROOT / PAGE).read_text(), re.MULTILINE)
    assert sorted(re.findall(r"(?:^| )`(\w+)", " ".join(cells))) == sorted(sabacc.__all__)
