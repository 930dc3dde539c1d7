"""A real nginx, with the configuration that the docs give and otherwise its defaults."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.clients.client import Client
from tests.support.servers.embedded import eventually
from tests.support.servers.postgres import unavailable
from tests.support.servers.server import ROOT

PREFIX = "/sabacc"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class PrefixedClient(Client):
    def request(self, method, path, *args, **kwargs):
        return super().request(method, PREFIX + path, *args, **kwargs)


@contextmanager
def nginx(server):
    """Yields nginx's URL, under whose PREFIX the server is."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        unavailable("nginx is not installed (on Debian: apt-get install nginx-light).")
    documented = (ROOT / "docs/examples/nginx.conf").read_text()
    assert "127.0.0.1:8000" in documented
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="sabacc-nginx-") as folder:
        Path(folder, "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {' '.join(f'{n}_temp_path {n};' for n in _TEMPORARY)}\n"
            f"server {{ listen 127.0.0.1:{port};\n"
            f"{documented.replace(':8000', f':{server.port}')}}} }}\n"
        )
        command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as process:
            try:
                eventually(lambda: process.poll() is not None or _listening(port))
                assert process.poll() is None, "nginx did not start."
                yield f"http://127.0.0.1:{port}"
            finally:
                process.kill()


def _listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
