"""The production server: gunicorn, with gevent workers so that an idle stream costs little.

This process must not import psycopg or Flask. A worker does, after gevent has patched it.
"""

import errno
import multiprocessing
import socket
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from gunicorn.app.base import BaseApplication

from api.settings import Settings, SetupError

FIRST_KEY = "first"
CONNECTIONS_PER_WORKER = 10_000


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from None
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def prepare(settings: Settings) -> str | None:
    """Migrates, in a process of its own. Returns an app key if there has never been one."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(_prepare, settings).result()


def run(
    settings: Settings, listener: socket.socket, workers: int, ready: Callable[[], None]
) -> None:
    """Serves until it is told to stop."""
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "gevent",
        "worker_connections": CONNECTIONS_PER_WORKER,
        "keepalive": 75,
        "graceful_timeout": 10,
        "loglevel": "warning",
        "control_socket_disable": True,
        "when_ready": lambda _: ready(),
    }
    _Server(settings, options).run()


def _prepare(settings: Settings) -> str | None:
    from api.service.startup import prepared

    with prepared(settings) as service:
        if service.app_keys.all():
            return None
        try:
            return service.create_app_key(FIRST_KEY)
        except SetupError:  # a node that started with this one made it
            return None


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: dict[str, Any]) -> None:
        self.settings, self.options = settings, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from api.app import create_app
        from api.service import Service

        return create_app(Service(self.settings))
