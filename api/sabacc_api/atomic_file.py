"""Writing a private file so that it is either all there or not there."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def atomic_write(path: Path, *, replace: bool = False) -> Iterator[IO[bytes]]:
    """Writes a file that only its owner can read. Raises FileExistsError, unless `replace`."""
    descriptor, name = tempfile.mkstemp(".partial", f".{path.name[:40]}.", path.parent)
    partial = Path(name)
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        if replace:
            partial.replace(path)
        else:
            _rename_without_replacing(partial, path)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Flushes a folder to disk, so that a file just added to it survives a crash."""
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _rename_without_replacing(partial: Path, path: Path) -> None:
    try:
        os.link(partial, path)  # unlike a rename, it lets only one of two racing writers win
    except OSError:
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path)) from None
        partial.rename(path)  # a memory stick or a network share may have no hard links
