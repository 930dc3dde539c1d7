"""The temporary folder in which each worker keeps its metrics, for any worker to sum.

A cleaner of the temporary directory may delete it, or single files in it, at any time.
"""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


def create_folder() -> Path:
    """Call it before prometheus_client is imported."""
    os.environ[_VARIABLE] = tempfile.mkdtemp(prefix="sabacc-metrics-")
    return Path(os.environ[_VARIABLE])


def folder() -> Path | None:
    """None in a lone process, such as a command or `flask run`, whose metrics stay in memory."""
    return Path(path) if (path := os.environ.get(_VARIABLE)) else None


def restore_folder(path: Path) -> bool:
    """Makes the folder again if it is gone. False if that fails, or another user has its name."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = path.lstat()
    except OSError:
        return False
    return stat.S_ISDIR(found.st_mode) and found.st_uid == os.geteuid()


def forget_gauges(path: Path, pid: int) -> None:
    """A process's counts stay in the sum after it exits, but its gauges must not."""
    with suppress(OSError):
        for file in path.glob(f"gauge_live*_{pid}-*.db"):
            file.unlink(missing_ok=True)


class OwnFiles:
    """This process's files. prometheus_client starts new ones whenever `name` changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._pid, self._generation = os.getpid(), 0
        self._seen: set[Path] = set()

    def name(self) -> str:
        return f"{self._pid}-{self._generation}"

    def renew_if_needed(self) -> bool:
        """Takes a new name after a fork, or if a file is gone. Returns whether it did."""
        if not restore_folder(self.path):
            return False  # a deleted file can still be written to, so keep to the old ones
        present = set(self.path.glob(f"*_{self.name()}.db"))
        if self._pid == os.getpid() and present and self._seen <= present:
            self._seen = present
            return False
        self._pid, self._generation, self._seen = os.getpid(), self._generation + 1, set()
        forget_gauges(self.path, self._pid)
        return True
