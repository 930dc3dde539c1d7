"""Where the servers and databases that a test starts write their logs."""

import tempfile
from pathlib import Path

folders: list[Path] = []  # while it has one, logs go there and outlast their servers


def new_log(kind):
    """An open file. Those of one folder are numbered as their servers started."""
    if not folders:
        return tempfile.TemporaryFile("a+")
    with tempfile.NamedTemporaryFile(
        prefix=f"{len(list(folders[-1].iterdir())):04}-{kind}-",
        suffix=".log",
        dir=folders[-1],
        delete=False,
    ) as made:
        return open(made.name, "a+")
