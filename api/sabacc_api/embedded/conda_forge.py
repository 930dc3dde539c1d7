"""Install conda-forge's PostgreSQL: `conda_forge.py MAJOR PREFIX DOWNLOADS`. Run by fetch.py."""

import asyncio
import os
import sys
import time
from pathlib import Path

import rattler
from rattler.install import InstallerReporter

_SECONDS_BETWEEN_LINES = 1.0


def _say(line: str) -> None:
    print(f"progress: {line}", flush=True)


class _Progress(InstallerReporter):
    """Plain lines, which read as well in a log as on a terminal."""

    def __init__(self, total_bytes: int) -> None:
        self.total_bytes = total_bytes
        self.received: dict[int, int] = {}
        self.last_line = time.monotonic()

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self.received[download_idx] = progress
        if time.monotonic() - self.last_line > _SECONDS_BETWEEN_LINES:
            self.last_line = time.monotonic()
            _say(f"{sum(self.received.values()) / 1e6:.0f} of {self.total_bytes / 1e6:.0f} MB")


async def install(major: int, prefix: Path, downloads: Path) -> None:
    _say("reading the list of packages")
    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    size = sum(record.size or 0 for record in records)
    _say(f"downloading {len(records)} packages, {size / 1e6:.0f} MB")
    await rattler.install(
        records,
        prefix,
        cache_dir=downloads / "packages",
        execute_link_scripts=False,
        show_progress=False,
        reporter=_Progress(size),  # type: ignore[abstract]  # the other hooks do nothing
    )
    os.sync()  # the caller is about to mark the build as complete
    _say("installed")


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(install(int(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3])))
    except Exception as error:
        print(" ".join(str(error).split()).rstrip(".")[:300], flush=True)
        status = 1
    os._exit(status)  # rattler's threads can crash an interpreter that is shutting down
