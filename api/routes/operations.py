"""Health, and the server's public keys."""

from flask import Blueprint, Response

from api.routes.exchange import reply, service
from api.schemas.replies import Health, Keys

routes = Blueprint("operations", __name__)


@routes.get("/healthz")
def check_health() -> Response:
    return reply(Health("ok"))


@routes.get("/readyz")
def check_readiness() -> Response:
    service().database.require_writable()
    return reply(Health("ready"))


@routes.get("/v1/keys")
def list_keys() -> Response:
    return reply(Keys(service().signing_keys.public()))
