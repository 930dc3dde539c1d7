"""The web page: the files of api/sabacc_api/web, as they are."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Response, abort, request

from sabacc_api.http.declaration import Routes, Tag

FOLDER = Path(__file__).parents[1] / "web"
VERIFIER = FOLDER / "verify.html"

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
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # kept, but checked each time, so two releases never mix
}

routes = Routes(__name__, Tag.SERVER)


@routes.get("/", auth=None, media={"text/html": None})
def get_page() -> Response:
    """Open the replayer, audit desk and practice table"""
    return _served(FOLDER / "index.html")


@routes.get("/verify.html", auth=None, media={"text/html": None})
def get_verifier() -> Response:
    """Open the verifier that runs in a browser

    It is one file, which also works from disk with no network. A served copy is only as honest as
    the server that gave it.
    """
    # The file brings its own policy, but that can neither name its hashes nor forbid framing.
    policy = [
        f"{tag}-src 'sha256-{b64encode(sha256(_inline(tag)).digest()).decode()}'"
        for tag in ("script", "style")
    ]
    return _reply(VERIFIER.read_bytes(), ".html", "; ".join([*policy, "frame-ancestors 'none'"]))


@routes.blueprint.get("/web/verify.js")
def get_verifier_script() -> Response:
    """The script of verify.html, so that the page imports that verifier and needs no copy."""
    return _reply(_inline("script"), ".js")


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


def _inline(tag: str) -> bytes:
    """What the verifier's one element with this tag holds, with a browser's line ends."""
    element = VERIFIER.read_text(encoding="utf-8").partition(f"<{tag}")[2].partition(f"</{tag}>")[0]
    return element.partition(">")[2].encode()


def _served(file: Path) -> Response:
    return _reply(file.read_bytes(), file.suffix)


def _reply(body: bytes, suffix: str, policy: str = _POLICY) -> Response:
    headers = {**_HEADERS, "Content-Security-Policy": policy}
    response = Response(body, mimetype=_TYPES[suffix], headers=headers)
    response.add_etag()
    response.make_conditional(request)
    return response
