"""The Flask application, as in `flask --app sabacc_api.app run`."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from sabacc_api.import_gc import rare_collections
from sabacc_api.log.shared_cache import SharedCache
from sabacc_api.settings import Settings

LARGEST_BODY = 1 << 20


def create_app(settings: Settings | None = None, shared: SharedCache | None = None) -> Flask:
    """With settings, it only builds the application, and the caller starts its `Background`.

    With none, it reads them from the environment and starts everything, as `sabacc serve` does.
    """
    if settings is None:
        from sabacc_api.flask_cli import standalone_app

        return standalone_app(create_app)

    # These load psycopg, which looks only once at whether gevent has patched the process.
    with rare_collections():
        from sabacc_api.all_routes import ROUTES
        from sabacc_api.http.errors import answer_error
        from sabacc_api.http.every_request import surround_requests
        from sabacc_api.http.request_limits import Limits
        from sabacc_api.scheduling.background import Background
        from sabacc_api.wiring import wire_worker

    app, parts = Flask(__name__, static_folder=None), wire_worker(settings, shared)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False  # it would answer with a redirect in HTML
    app.extensions.update(sabacc=parts, background=parts[Background])
    for routes in ROUTES:
        app.register_blueprint(routes.blueprint)
    app.register_error_handler(Exception, answer_error)
    surround_requests(app, ROUTES, parts[Limits])
    if settings.proxies:
        # Each proxy adds to X-Forwarded-For, but usually just one of them sets the prefix.
        fixed = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=0, x_prefix=1)
        app.wsgi_app = fixed  # type: ignore[method-assign]
    return app
