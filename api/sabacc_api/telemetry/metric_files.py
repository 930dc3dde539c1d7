"""The folder in which each worker keeps its metrics, for any worker to sum."""

import os
import shutil
import socket
from pathlib import Path

from sabacc_api.settings import SetupError

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


def create_folder(data_dir: Path, listener: socket.socket) -> Path:
    """Call it before prometheus_client is imported.

    Nodes may share a data folder, but not an address. A node empties what a crash left there.
    """
    host, port = listener.getsockname()[:2]
    path = data_dir.absolute() / f"metrics-{socket.gethostname()}-{host}-{port}"
    shutil.rmtree(path, ignore_errors=True)
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.mkdir(mode=0o700)
    except OSError as error:
        advice = "Choose another folder with --data-dir."
        raise SetupError(f"Cannot keep metrics in {data_dir}: {error.strerror}. {advice}") from None
    os.environ[VARIABLE] = str(path)
    return path
