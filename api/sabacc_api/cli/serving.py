"""`sabacc serve` and `sabacc migrate`."""

import os
from functools import partial

import click

from sabacc_api.cli import setting_up
from sabacc_api.import_gc import rare_collections

_WELCOME = """
Your app key, shown only this once (`{new_key}` makes more):

  export KEY={key}

Try it:

  curl {url}/v1/games -H "Authorization: Bearer $KEY" \\
    -d '{{"seats": [{{"name": "North"}}, {{"name": "South"}}]}}'

Or play the computer in your browser:

  {url}/#key={key}
"""
_WELCOME_BACK = """\
The web page is at {url}/
For a new app key, run `{new_key}`."""


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks one."
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=min(os.cpu_count() or 1, 4),
    help="How many processes serve. [default: one a core, up to 4]",
)
@setting_up.reseed_option
@setting_up.data_dir_option
def serve(host: str, port: int, workers: int, reseed: bool) -> None:
    """Start the database, migrate it, and serve the API."""
    from sabacc_api.server import gunicorn_app

    with setting_up.one_line_errors():
        listener = gunicorn_app.listen(host, port)
    url = gunicorn_app.address(listener)
    with setting_up.settings() as settings:
        with rare_collections():
            key = gunicorn_app.prepare(settings, listener, reseed=reseed)
        banner = f"Sabacc is served at {url}\nThe API reference is at {url}/docs"
        new_key = setting_up.suggested_command("keys", "create", "NAME")
        welcome = (_WELCOME if key else _WELCOME_BACK).format(url=url, key=key, new_key=new_key)
        ready = partial(click.echo, f"{banner}\n{welcome}")
        gunicorn_app.run(settings, setting_up.data_dir(), listener, workers, ready)


@click.command()
@setting_up.data_dir_option
def migrate() -> None:
    """Bring the database up to this release's schema."""
    with rare_collections():
        from sabacc_api.startup import prepared

    with setting_up.settings() as settings, prepared(settings):
        click.echo("The database is up to date.")
