"""The production server: gunicorn, with gevent workers so that an idle stream costs little.

This process must not import psycopg or Flask. A worker imports them after gevent's patching.
"""

import errno
import multiprocessing
import resource
import shutil
import signal
import socket
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from sabacc_api.log.shared_cache import SharedCache
from sabacc_api.server.while_starting import answer_until_done
from sabacc_api.settings import Settings, SetupError
from sabacc_api.telemetry import metric_files

FIRST_KEY = "first"
OTHER_CONNECTIONS = 5000  # for each worker, beside its streams


def listen(host: str, port: int) -> socket.socket:
    """Opens the port before the slow start-up, so that a busy one is reported at once."""
    try:
        return _listening_socket(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from None
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _listening_socket(host: str, port: int) -> socket.socket:
    with ExitStack() as on_failure:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = on_failure.enter_context(socket.socket(family))
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        # A connection inherits this as it arrives, which can be before gunicorn sets it. Without
        # it, each reply's body waits for the client's delayed acknowledgement of the headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, port))
        listener.listen(2048)
        on_failure.pop_all()
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def prepare(settings: Settings, listener: socket.socket, *, reseed: bool) -> str | None:
    """Migrates, in a process of its own. Returns a new app key if there has never been one."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        preparing = process.submit(_prepare, settings, reseed)
        answer_until_done(listener, preparing)
        return preparing.result()


def run(
    settings: Settings,
    data_dir: Path,
    listener: socket.socket,
    workers: int,
    ready: Callable[[], None],
    application: Callable[[Settings], object] | None = None,
) -> None:
    """Serves until it is told to stop. Each worker calls `application` for what to serve."""
    connections = settings.max_streams + OTHER_CONNECTIONS
    _allow_open_files(connections + settings.pool_size + 100)
    metrics = metric_files.create_folder(data_dir, listener)
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "sabacc_api.server.worker.Worker",
        "worker_connections": connections,
        "worker_tmp_dir": str(metrics),
        "keepalive": 75,
        "graceful_timeout": 10,
        "loglevel": "warning",
        "control_socket_disable": True,
        "when_ready": lambda _: ready(),
        "on_starting": lambda _: _start_logging(settings),
        "child_exit": lambda _, worker: _forget_gauges(worker.pid),
        "on_exit": lambda _: shutil.rmtree(metrics, ignore_errors=True),
    }
    service = partial(_application, shared=SharedCache() if workers > 1 else None)
    _Server(partial(application or service, settings), options).run()


def _application(settings: Settings, shared: SharedCache | None) -> object:
    from sabacc_api.app import create_app

    return create_app(settings, shared)


def _start_logging(settings: Settings) -> None:
    from sabacc_api.telemetry.logs import start_logging

    start_logging(settings.log_level)


def _forget_gauges(pid: int) -> None:
    """A worker's counts stay in the sum after it exits, but its gauges must not."""
    from prometheus_client.multiprocess import mark_process_dead

    mark_process_dead(pid)  # type: ignore[no-untyped-call]


def _allow_open_files(wanted: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most)
            )


def _prepare(settings: Settings, reseed: bool) -> str | None:
    from sabacc_api.access.app_keys import AppKeys
    from sabacc_api.startup import create_app_key, ready_to_serve

    with ready_to_serve(settings, reseed=reseed) as parts:
        if parts[AppKeys].all():
            return None
        try:
            return create_app_key(parts, FIRST_KEY)
        except SetupError:  # another node that started at the same time made it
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

    def run(self) -> None:
        _Arbiter(self).run()


class _Arbiter(Arbiter):  # type: ignore[misc]
    """gunicorn's parent process, which would take SIGHUP as a request to restart the workers."""

    def init_signals(self) -> None:
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        super().init_signals()
        if under_nohup:
            signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def handle_hup(self) -> None:
        """The terminal has closed, so stop as for SIGTERM."""
        self.handle_term()
