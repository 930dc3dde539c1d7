"""Keep conda-forge's PostgreSQL in the user's cache, where every data folder shares it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from sabacc_api.embedded.errors import EmbeddedError, reason_for_failure
from sabacc_api.embedded.locks import Lock


def fetched_binaries(major: int, report: Callable[[str], None]) -> Path:
    prefix = _cache_folder() / f"postgresql-{major}"
    # A build has its own path written into it, so it is installed in place and then marked.
    complete = prefix / ".complete"
    try:
        if not complete.exists():
            prefix.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with Lock(prefix.with_suffix(".lock")) as lock:
                if lock.held_by_others():
                    report(f"Waiting for another process to fetch PostgreSQL {major}")
                with lock.taken():
                    if not complete.exists():
                        _install(major, prefix, lock, report)
                        complete.touch()
    except OSError as error:
        raise EmbeddedError(
            f"Cannot keep PostgreSQL in {prefix}: {error.strerror}. "
            "Set XDG_CACHE_HOME to another folder."
        ) from error
    return prefix / "bin"


def _cache_folder() -> Path:
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return Path(chosen if os.path.isabs(chosen) else os.path.expanduser(usual), "sabacc").absolute()


def _install(major: int, prefix: Path, lock: Lock, report: Callable[[str], None]) -> None:
    report(f"Fetching PostgreSQL {major} from conda-forge into {prefix} (only this once)")
    shutil.rmtree(prefix, ignore_errors=True)
    downloads = prefix.with_suffix(".downloads")
    # In its own process, because rattler starts threads and the caller may go on to fork.
    script = Path(__file__).with_name("conda_forge.py")
    with subprocess.Popen(
        [sys.executable, "-P", script, str(major), prefix, downloads],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        pass_fds=[lock.fd],
        text=True,
        errors="replace",
    ) as installer:
        said = ""
        try:
            for line in installer.stdout or ():
                if line.startswith("progress: "):
                    report("  " + line.removeprefix("progress: ").rstrip())
                else:
                    said += line
        except BaseException:
            installer.kill()
            installer.wait()
            raise
    if installer.returncode != 0:
        raise EmbeddedError(
            f"Could not fetch PostgreSQL {major}: {reason_for_failure(said)}. "
            "Install PostgreSQL, or set SABACC_DATABASE_URL."
        )
    shutil.rmtree(downloads, ignore_errors=True)
