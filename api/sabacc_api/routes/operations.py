"""Health and metrics."""

from flask import Response

from sabacc.model.types import Value
from sabacc_api.routes.declaration import TEXT, Routes, Tag
from sabacc_api.service import Service
from sabacc_api.telemetry import metrics

routes = Routes(__name__, Tag.SERVER)


class Health(Value, frozen=True):
    status: str


@routes.get("/healthz", auth=None)
def check_health() -> Health:
    """Ask whether the process is up"""
    return Health("ok")


@routes.get("/readyz", auth=None, reply_example=Health("ready"))
def check_readiness(service: Service) -> Health:
    """Ask whether the database takes writes"""
    service.require_ready()
    return Health("ready")


@routes.get("/metrics", auth=None, media={TEXT: None})
def get_metrics() -> Response:
    """Get Prometheus metrics"""
    return Response(metrics.exposition(), content_type=metrics.CONTENT_TYPE)
