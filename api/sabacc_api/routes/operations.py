"""Health, metrics, and the server's public keys."""

from flask import Blueprint, Response

from sabacc_api.routes.exchange import reply, service
from sabacc_api.schemas.replies import Health, Keys
from sabacc_api.telemetry import metrics

routes = Blueprint("operations", __name__)


@routes.get("/healthz")
def check_health() -> Response:
    return reply(Health("ok"))


@routes.get("/readyz")
def check_readiness() -> Response:
    service().database.require_writable()
    return reply(Health("ready"))


@routes.get("/metrics")
def get_metrics() -> Response:
    return Response(metrics.exposition(), content_type=metrics.CONTENT_TYPE)


@routes.get("/v1/keys")
def list_keys() -> Response:
    return reply(Keys(service().signing_keys.public()))
