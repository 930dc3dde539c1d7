"""The runner of the docs' examples must notice a wrong one."""

import pytest

from tests.support.docs.shell_examples import run_examples

HEALTH = "```sh\ncurl http://127.0.0.1:8000/healthz\n```\n"


@pytest.fixture
def run(server, tmp_path):
    def run(text):
        (tmp_path / "page.md").write_text(text)
        return run_examples(tmp_path / "page.md", server)

    return run


def test_examples_share_one_shell(run):
    first = "```sh\nSTATUS=$(curl $URL/healthz)\n```\n"
    skipped = "<!-- not run -->\n```sh\nsabacc serve\n```\n"
    second = "```sh\necho $STATUS | jq -r .status\n```\n```text\no…\n```\n"

    assert run(first + skipped + second) == ["", "ok\n"]


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        (HEALTH + '\n```json\n{"status": "well"}\n```\n', "not:"),
        (HEALTH + "\n```text\nwell…\n```\n", "not:"),
        ("```sh\nGAMES=$(curl $URL/v1/games)\n```\n", "answered 401"),
        ("```sh\ncurl $URL/healthz | jq -e .missing\n```\n", "stopped"),
        ("No examples.\n", "no example"),
    ],
)
def test_a_wrong_example_fails(run, page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run(page)
