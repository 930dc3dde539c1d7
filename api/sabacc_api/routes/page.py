"""The web page: the files of api/sabacc_api/web, as they are."""

from functools import cache
from pathlib import Path

from flask import Response, abort, request

from sabacc_api.routes.declaration import Routes, Tag

FOLDER = Path(__file__).parents[1] / "web"

# Stated here, since `mimetypes` reads the machine's own tables, and a wrong type stops a module.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

# With Trusted Types and no policy, the browser refuses to turn any string into markup.
_POLICY = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    )
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # kept, but checked each time, so two releases never mix
}

routes = Routes(__name__, Tag.SERVER)


@routes.get("/", auth=None, media={"text/html": None})
def get_page() -> Response:
    """Open the replayer, audit desk and practice table"""
    return _served(FOLDER / "index.html")


@routes.blueprint.get("/web/<path:name>")
def get_page_file(name: str) -> Response:
    return _served(_files().get(name) or abort(404))


@cache
def _files() -> dict[str, Path]:
    return {
        file.relative_to(FOLDER).as_posix(): file
        for file in FOLDER.rglob("*")
        if file.suffix in _TYPES and file.suffix != ".html"
    }


def _served(file: Path) -> Response:
    response = Response(file.read_bytes(), mimetype=_TYPES[file.suffix], headers=_HEADERS)
    response.add_etag()
    response.make_conditional(request)
    return response
