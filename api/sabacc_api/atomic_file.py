"""Writing a private file so that it is either all there or not there."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def whole_file(path: Path, *, replace: bool = False) -> Iterator[IO[bytes]]:
    """Only its owner can read it. Unless `replace`, a name that is taken is a FileExistsError."""
    descriptor, name = tempfile.mkstemp(".partial", f".{path.name[:40]}.", path.parent)
    draft = Path(name)
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        if replace:
            draft.replace(path)
        else:
            _claim_name(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Makes a new name in it last through a crash."""
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _claim_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, it lets only one of two racing writers win
    except OSError:
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path)) from None
        draft.rename(path)  # a memory stick or a network share may have no links
