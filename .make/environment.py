"""Bring a virtual environment in line with a file of pins: `environment.py VENV [PINS]`."""

import fcntl
import hashlib
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def prepare(venv: Path, pins: Path | None) -> None:
    python = venv / "bin" / "python"
    # Only an environment that was made here is ever thrown away.
    made_for, unfinished = venv / ".made-for", venv / ".unfinished"
    identity = f"{sys.base_prefix} {sys.version_info[:2]} {venv}"
    if made_for.exists() and (
        unfinished.exists() or not python.exists() or made_for.read_text() != identity
    ):
        shutil.rmtree(venv.resolve())

    if not python.exists():
        if venv.exists() and any(venv.iterdir()):
            sys.exit(f"{venv} is not a virtual environment. Remove it, or set VENV=another/folder.")
        if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
            package = f"python3.{sys.version_info.minor}-venv"
            sys.exit(
                f"This Python lacks venv or ensurepip. On Debian and Ubuntu, install {package}."
            )
        venv.resolve().mkdir(parents=True, exist_ok=True)
        made_for.write_text(identity)
        unfinished.touch()
        # The base interpreter, in case we were started from the environment just thrown away.
        run(f"make {venv}", getattr(sys, "_base_executable", sys.executable), "-m", "venv", venv)
        unfinished.unlink()

    if pins is None:
        return
    stamp = venv / f".{pins.stem}"
    inputs = pins.read_bytes() + (PROJECT / "pyproject.toml").read_bytes() + bytes(PROJECT)
    wanted = hashlib.sha256(inputs).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and not unfinished.exists():
        return
    print(f"Installing {pins.name} into {venv}", file=sys.stderr)
    unfinished.touch()
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    run(f"install {pins.name}", *pip, "--no-compile", "--requirement", pins)
    run("install the sabacc command", *pip, "--no-build-isolation", "--editable", PROJECT)
    stamp.write_text(wanted)
    unfinished.unlink()


def run(purpose: str, *command: str | Path) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        sys.exit(f"{done.stdout.decode(errors='replace')}Could not {purpose}.")


if __name__ == "__main__":
    try:
        with open(__file__) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # two makes at once take turns
            prepare(Path(sys.argv[1]).absolute(), Path(sys.argv[2]) if sys.argv[2:] else None)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not prepare the virtual environment: {error}")
