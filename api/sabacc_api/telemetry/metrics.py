"""Prometheus metrics. Each worker writes its own to a folder, and any of them sums them all."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

REQUESTS = Histogram(
    "sabacc_request_seconds",
    "The time until a reply begins.",
    ("method", "route", "status"),
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=None,
)
EVENTS = Counter("sabacc_events", "Events appended to the log.", registry=None)
RACES = Counter("sabacc_lost_races", "Appends that were decided again.", registry=None)
FAULTS = Counter("sabacc_faults", "Unexpected errors, each of them logged.", registry=None)
STREAMS = Gauge(
    "sabacc_open_streams", "Streams and long-polls.", multiprocess_mode="livesum", registry=None
)


def exposition() -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
