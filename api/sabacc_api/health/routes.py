"""Health and metrics."""

from ipaddress import ip_address

from flask import Response, request

from sabacc.model.types import Value
from sabacc_api.db.database import Database
from sabacc_api.db.readiness import require_ready
from sabacc_api.http.declaration import TEXT, Routes, Tag
from sabacc_api.problems import Problem
from sabacc_api.settings import Settings
from sabacc_api.telemetry import metrics

routes = Routes(__name__, Tag.SERVER)

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


class Health(Value, frozen=True):
    status: str


@routes.get("/healthz", auth=None)
def check_health() -> Health:
    """Ask whether the process is up"""
    return Health("ok")


@routes.get("/readyz", auth=None, reply_example=Health("ready"))
def check_readiness(database: Database) -> Health:
    """Ask whether the database takes writes"""
    require_ready(database)
    return Health("ready")


@routes.get("/metrics", auth=None, media={TEXT: None}, refusals=("forbidden",))
def get_metrics(settings: Settings) -> Response:
    """Get Prometheus metrics

    It answers the server's own machine and the operator's `SABACC_METRICS_NETWORKS`, and never
    through a proxy.
    """
    if _came_through_a_proxy() or not _is_from_a_monitor(settings):
        raise Problem(
            "forbidden",
            "Ask for metrics with no proxy, from this machine or from SABACC_METRICS_NETWORKS.",
        )
    return Response(metrics.exposition(), content_type=metrics.CONTENT_TYPE)


def _came_through_a_proxy() -> bool:
    # Left to its defaults, nginx adds no header, but it speaks HTTP/1.0.
    return request.environ["SERVER_PROTOCOL"] == "HTTP/1.0" or any(
        name.lower().startswith(_PROXY_HEADERS) for name, _ in request.headers
    )


def _is_from_a_monitor(settings: Settings) -> bool:
    if not request.remote_addr:  # a Unix socket
        return True
    peer = ip_address(request.remote_addr)
    peer = getattr(peer, "ipv4_mapped", None) or peer
    return peer.is_loopback or any(peer in each for each in settings.metrics_networks)
