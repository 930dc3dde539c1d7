"""Find PostgreSQL's programs: the machine's own, or else conda-forge's."""

import os
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from sabacc_api.embedded.errors import EmbeddedError, report_to_stderr
from sabacc_api.embedded.fetch import fetched_binaries

OLDEST_MAJOR = 15
FETCHED_MAJOR = 17

# Where packages put a server without putting it on PATH, relative to the root folder.
USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find_binaries(
    major: int | None = None, *, report: Callable[[str], None] = report_to_stderr
) -> Path:
    """The bin folder of a PostgreSQL server: of version `major`, if a data folder needs that."""
    if setting := os.environ.get("SABACC_POSTGRES"):
        return _chosen_binaries(setting, major, report)
    for folder in _machine_folders():
        found = major_version(folder)
        if found and (found == major if major else found >= OLDEST_MAJOR):
            return folder
    return fetched_binaries(major or FETCHED_MAJOR, report)


def major_version(folder: Path) -> int | None:
    """The version of the server in a bin folder; None if it has none that runs."""
    if not os.access(folder / "initdb", os.X_OK):
        return None
    found = re.search(r"\(PostgreSQL\) (\d+)", _output(folder / "postgres", "--version"))
    return int(found[1]) if found else None


def _chosen_binaries(setting: str, major: int | None, report: Callable[[str], None]) -> Path:
    folder = None
    if fetch := re.fullmatch(r"fetch(?::([0-9]{1,3}))?", setting):
        chosen: int | None = int(fetch[1] or major or FETCHED_MAJOR)
    else:
        folder = Path(os.path.expanduser(setting)).absolute()
        chosen = major_version(folder)
    if chosen is None:
        raise EmbeddedError(
            f"SABACC_POSTGRES is {setting!r}, but must be 'fetch', 'fetch:{FETCHED_MAJOR}' "
            "or a folder with a working initdb and postgres."
        )
    if major and chosen != major:
        raise EmbeddedError(
            f"This data folder was made by PostgreSQL {major} and stays with it, "
            f"but SABACC_POSTGRES names version {chosen}."
        )
    if chosen < OLDEST_MAJOR:
        raise EmbeddedError(
            f"SABACC_POSTGRES names PostgreSQL {chosen}, but {OLDEST_MAJOR} or later is needed."
        )
    return folder or fetched_binaries(chosen, report)


def _machine_folders() -> Iterator[Path]:
    path = [Path(folder) for folder in os.get_exec_path() if os.path.isabs(folder)]
    for folder in path:
        # pg_config goes first because it sees past a version manager's shims.
        if bindir := _output(folder / "pg_config", "--bindir"):
            yield Path(bindir)
        if os.access(folder / "postgres", os.X_OK):
            yield (folder / "postgres").resolve().parent
    for pattern in USUAL_FOLDERS:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _output(program: Path, option: str) -> str:
    try:
        done = subprocess.run(
            [program, option], stdin=subprocess.DEVNULL, capture_output=True, timeout=30, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return os.fsdecode(done.stdout).strip()
