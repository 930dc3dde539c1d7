"""Saving an export to a folder, and checking the file as `sabacc verify` would."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, cast

from sabacc.audit import Unreadable, audit_export, read_export
from sabacc.model.types import Value, replace
from sabacc.record.entries import PublicKey, Receipt
from sabacc_api.atomic_file import atomic_write, sync_folder
from sabacc_api.retention.deletion import StreamEnd


class FailedCheck(Exception):
    """The file is not a whole and sound record of what was to be deleted."""


class Archive(Value, frozen=True):
    """Streams that are saved in one file and deleted together. The first names the file."""

    ends: list[StreamEnd]
    export: Callable[[], Iterator[bytes]]
    check: Callable[[Path], None]  # raises FailedCheck
    suffix: str = ".json"


def prepare(folder: Path) -> None:
    """Makes the folder if need be, and removes what a run that was killed had half written."""
    folder.mkdir(mode=0o700, exist_ok=True)
    sync_folder(folder.resolve().parent)
    for partial in folder.glob(".sabacc-*.partial"):
        partial.unlink(missing_ok=True)


def save(archive: Archive, folder: Path) -> None:
    """Returns once a file that passes the check is on the disk."""
    end = archive.ends[0].receipt
    path = folder / f"sabacc-{end.game}{archive.suffix}"
    if is_taken := path.exists():
        with suppress(FailedCheck):
            archive.check(path)
            with path.open("rb") as file:
                os.fsync(file.fileno())
            sync_folder(folder)
            return
        # It may hold events that a restore has since lost, so it is never overwritten.
        path = path.with_stem(f"{path.stem}-{end.hash[:12]}")
    with atomic_write(path, replace=is_taken) as file:
        file.writelines(archive.export())
    try:
        archive.check(path)
    except FailedCheck:
        path.unlink()
        raise


def check_game(trusted: list[PublicKey], end: Receipt, path: Path) -> None:
    """An export has an event on each line, so only one of them is ever in memory."""
    with path.open("rb") as file:
        opening = file.readline()
        rest = next((line for line in file if not _is_event(line)), b"") + file.read()
        file.seek(0)
        lines = (line.rstrip(b",\n") for line in takewhile(_is_event, islice(file, 1, None)))
        try:
            export = read_export(opening + b"{}" + rest)
            report = audit_export(replace(export, events=cast(Any, lines), keys=()), trusted, [end])
        except Unreadable as error:
            raise FailedCheck(str(error)) from None
    if report.findings:
        raise FailedCheck(report.findings[0].message)
    match export.manifest:
        case {"first_seq": 1, "head": end.hash, "viewer": {"role": "host"}}:
            return
    raise FailedCheck("It does not hold the whole game, with every card.")


def _is_event(line: bytes) -> bool:
    return line.startswith(b"{")
