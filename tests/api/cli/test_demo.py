"""`sabacc demo`."""

import re

from tests.support.servers.server import environment, sabacc


def test_it_plays_disputes_verifies_and_catches_a_forgery_and_leaves_nothing(tmp_path):
    (tmp_path / "tmp").mkdir()
    unused = f"postgresql:///nobody?host={tmp_path}"
    env = environment(unused, SABACC_DATA_DIR=tmp_path / "data", TMPDIR=tmp_path / "tmp")

    done = sabacc("demo", env=env, cwd=tmp_path)

    assert done.returncode == 0, done.stderr
    story = (
        r"North deals hand 1.*The attached audit says: verified\..*The host rules: dismissed\."
        r".*\nVERIFIED: .* in event (\d+)\n.*\nFAILED: .*Failed \(shuffle\)\. Event \1 "
    )
    assert re.search(story, done.stdout, re.DOTALL), done.stdout
    assert [path.name for path in tmp_path.rglob("*")] == ["tmp"]
