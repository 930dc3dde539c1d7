"""Running the application without `sabacc serve`, as Flask's own commands do."""

import atexit
from collections.abc import Callable
from contextlib import ExitStack

import click
from flask import Flask
from flask.helpers import get_debug_flag
from gevent import monkey
from werkzeug.serving import is_running_from_reloader

from sabacc_api.embedded import EmbeddedError
from sabacc_api.settings import Settings, SetupError, configured, default_data_dir


def standalone_app(build: Callable[[Settings], Flask]) -> Flask:
    """The application on a migrated database, with its clocks and bots running."""
    if not _needs_database():
        return build(Settings("postgresql://", "unused"))
    until_exit = ExitStack()
    atexit.register(until_exit.close)
    try:
        settings = until_exit.enter_context(configured(default_data_dir()))
        if not monkey.is_module_patched("socket"):
            monkey.patch_all()  # streams, clocks and bots are greenlets
        from sabacc_api.startup import ready_to_serve

        with ready_to_serve(settings):
            app = build(settings)
    except (SetupError, EmbeddedError) as error:
        raise click.ClickException(str(error)) from None
    app.extensions["background"].start()
    return app


def _needs_database() -> bool:
    """`flask routes` does not, nor does the process that only restarts `flask run` on a change."""
    context = click.get_current_context(silent=True)
    if context is None or is_running_from_reloader():
        return True
    if context.command.name == "run":
        reload = context.params["reload"]
        return not (get_debug_flag() if reload is None else reload)
    return context.command.name == "shell"
