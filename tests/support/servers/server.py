"""A real `sabacc serve`, and the `sabacc` command, in processes of their own."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.servers.log_files import new_log

ROOT = Path(__file__).parents[3]
SECRET = "a long secret that only the tests use"
COMMAND = [sys.executable, "-m", "sabacc_api"]
_DATA_HOME = tempfile.TemporaryDirectory(prefix="sabacc-tests-")


def environment(database_url=None, **settings):
    """With no URL, give SABACC_DATA_DIR for an embedded database."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("SABACC_") or name == "SABACC_POSTGRES"
    }
    shared = {"SABACC_DATABASE_URL": database_url, "SABACC_SECRET": SECRET} if database_url else {}
    if database_url:  # so that no server's metrics go in the developer's own data folder
        shared["XDG_DATA_HOME"] = _DATA_HOME.name
    chosen = {name: str(value) for name, value in settings.items()}
    return {**inherited, "PYTHONPATH": str(ROOT), **shared, **chosen}


def sabacc(*arguments, env=None, **options):
    """Runs the command to its end."""
    command = [*COMMAND, *map(str, arguments)]
    env = env or environment()
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, **options)


class Server:
    """Use it in a `with`. `key` is the app key that it printed, if this was its first start."""

    def __init__(self, env, workers=1, port=0, command=COMMAND, address=None, arguments=()):
        self.env = env
        host = ["--host", address] if address else []
        self._errors = new_log("server")
        self.process = subprocess.Popen(
            [*command, "serve", *arguments, *host, "--port", str(port), "--workers", str(workers)],
            env=env,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
        )
        self.banner = os.read(self.process.stdout.fileno(), 65536).decode()
        served = re.search(r"served at (http://\S+:(\d+))", self.banner)
        assert served, self.log()
        self.url, self.port = served[1], int(served[2])
        key = re.search(r"KEY=(\S+)", self.banner)
        self.key = key and key[1]

    def log(self):
        self._errors.seek(0)
        return self._errors.read()

    def kill(self):
        """kill -9, of the server and its workers."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.kill()
                raise
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        faults = [line for line in self.log().splitlines() if "Unexpected" in line]
        print(*faults, sep="\n", end="", file=sys.stderr)  # pytest shows it if the test fails
        self._errors.close()
