"""The API reference: openapi.yaml, and Swagger UI to read and try it."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from flask import Response, abort, request

from sabacc_api.http.declaration import Routes, Tag

_PACKAGE = Path(__file__).parents[1]
_OURS = _PACKAGE / "reference"
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"
_ASSETS = {
    "start.js": (_OURS, "text/javascript"),
    "swagger-ui-bundle.js": (_SWAGGER_UI, "text/javascript"),
    "swagger-ui.css": (_SWAGGER_UI, "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-cache",
}

routes = Routes(__name__, Tag.SERVER)


def specification() -> Path:
    """A wheel has it inside the package, and a checkout at its top."""
    packed = _PACKAGE / "_openapi.yaml"
    return packed if packed.exists() else _PACKAGE.parents[1] / "openapi.yaml"


@routes.get("/openapi.yaml", auth=None, media={"application/yaml": None})
def get_specification() -> Response:
    """Get this description"""
    return _served(specification(), "application/yaml")


@routes.get("/docs", auth=None, media={"text/html": None})
def get_reference() -> Response:
    """Read this description in a browser"""
    # Its links are relative, so that they work under any prefix.
    return _served(_OURS / "index.html", "text/html", "../" if request.path.endswith("/") else "")


@routes.blueprint.get("/docs/<path:name>")
def get_reference_file(name: str) -> Response:
    folder, kind = _ASSETS.get(name) or abort(404)
    return _served(folder / name, kind)


def _served(file: Path, kind: str, root: str | None = None) -> Response:
    content, tag = _read(file, root)
    response = Response(content, mimetype=kind, headers=_HEADERS)
    response.set_etag(tag)
    response.make_conditional(request)
    return response


@cache
def _read(file: Path, root: str | None) -> tuple[bytes, str]:
    content = file.read_bytes()
    if root is not None:
        content = content.replace(b"{root}", root.encode())
    return content, sha256(content).hexdigest()[:32]
