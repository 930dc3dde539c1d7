import errno
import os

import pytest

from sabacc_api.atomic_file import atomic_write


@pytest.fixture(params=["with links", "without links"])
def path(request, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "This file system has no links")

    if request.param == "without links":
        monkeypatch.setattr(os, "link", refuse)
    return tmp_path / ("long" * 60)


def test_the_name_appears_only_when_the_file_is_whole(path):
    with atomic_write(path) as file:
        file.write(b"all of it")
        assert not path.exists()

    assert [(found, found.read_bytes()) for found in path.parent.iterdir()] == [
        (path, b"all of it")
    ]


def test_the_first_of_two_writers_wins(path):
    with pytest.raises(FileExistsError), atomic_write(path), atomic_write(path) as quicker:
        quicker.write(b"first")

    assert [found.read_bytes() for found in path.parent.iterdir()] == [b"first"]
