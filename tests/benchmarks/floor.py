"""The least that a durable write can cost on this stack: validate a body, commit one row."""

import os

import click

from sabacc_api.server import gunicorn_app
from sabacc_api.settings import Settings, default_data_dir


def application(settings):
    # As in the service, only a worker imports these, once gevent has patched it.
    from flask import Flask, request
    from marshmallow import Schema, fields
    from sqlalchemy import text

    from sabacc_api.db.database import Database

    app, engine = Flask(__name__), Database(settings).engine  # one round trip, with no BEGIN
    schema = Schema.from_dict({"type": fields.String(required=True), "to": fields.Integer()})()
    insert = text("INSERT INTO floor (body) VALUES (:body)")

    @app.post("/rows")
    def add_row():
        body = schema.load(request.get_json())
        with engine.connect() as connection:
            connection.execute(insert, {"body": body["type"].ljust(400)})
        return {"ok": True}

    return app


@click.command()
@click.argument("_command")
@click.option("--port", type=int)
@click.option("--workers", type=int)
def main(_command, port, workers):
    listener = gunicorn_app.listen("127.0.0.1", port)
    banner = f"The floor is served at {gunicorn_app.address(listener)}"
    settings = Settings(os.environ["SABACC_DATABASE_URL"], "")
    gunicorn_app.run(
        settings, default_data_dir(), listener, workers, lambda: click.echo(banner), application
    )


if __name__ == "__main__":
    main()
