"""The production server: gunicorn, with gevent workers so that an idle stream costs little.

This process must not import psycopg or Flask. A worker does, after gevent has patched it.
"""

import errno
import multiprocessing
import os
import resource
import shutil
import socket
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication

from sabacc_api.settings import Settings, SetupError

FIRST_KEY = "first"
OTHER_CONNECTIONS = 5000  # for each worker, beside its streams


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
    settings: Settings,
    listener: socket.socket,
    workers: int,
    ready: Callable[[], None],
    application: Callable[[Settings], object] | None = None,
) -> None:
    """Serves until it is told to stop. Each worker calls `application` for what to serve."""
    connections = settings.max_streams + OTHER_CONNECTIONS
    _allow_open_files(connections + settings.pool_size + 100)
    metrics = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="sabacc-metrics-")
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "sabacc_api.server.worker.Worker",
        "worker_connections": connections,
        "keepalive": 75,
        "graceful_timeout": 10,
        "loglevel": "warning",
        "control_socket_disable": True,
        "when_ready": lambda _: ready(),
        "on_starting": lambda _: _start_logging(settings),
        "child_exit": lambda _, worker: _forget_gauges(worker.pid),
        "on_exit": lambda _: shutil.rmtree(metrics, ignore_errors=True),
    }
    _Server(lambda: (application or _application)(settings), options).run()


def _application(settings: Settings) -> object:
    from sabacc_api.app import create_app
    from sabacc_api.service import Service

    return create_app(Service(settings))


def _start_logging(settings: Settings) -> None:
    from sabacc_api.telemetry.logs import start_logging

    start_logging(settings.log_level)


def _forget_gauges(worker: int) -> None:
    from prometheus_client.multiprocess import mark_process_dead

    mark_process_dead(worker)  # type: ignore[no-untyped-call]


def _allow_open_files(wanted: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most)
            )


def _prepare(settings: Settings) -> str | None:
    from sabacc_api.service.startup import prepared

    with prepared(settings) as service:
        if service.app_keys.all():
            return None
        try:
            return service.create_app_key(FIRST_KEY)
        except SetupError:  # a node that started with this one made it
            return None


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, application: Callable[[], object], options: dict[str, Any]) -> None:
        self.application, self.options = application, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        return self.application()
