"""Prometheus metrics. Each worker writes its own to a folder, and any worker can sum them."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from sabacc_api.telemetry import metric_files

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_OWN = CollectorRegistry()  # this process's alone

REQUESTS = Histogram(
    "sabacc_request_seconds",
    "The time until a reply begins.",
    ("method", "route", "status"),
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_OWN,
)
EVENTS = Counter("sabacc_events", "Events appended to the log.", registry=_OWN)
RACES = Counter("sabacc_lost_races", "Appends that were decided again.", registry=_OWN)
FAULTS = Counter("sabacc_faults", "Unexpected errors, each of them logged.", registry=_OWN)
STREAMS = Gauge(
    "sabacc_open_streams", "Streams and long-polls.", multiprocess_mode="livesum", registry=_OWN
)
WEBHOOK_BACKLOG = Gauge(
    "sabacc_webhook_backlog",
    "Items that webhooks have yet to deliver, in the whole database.",
    multiprocess_mode="livemostrecent",
    registry=_OWN,
)


def exposition() -> bytes:
    if metric_files.VARIABLE not in os.environ:  # a lone process, such as `flask run`
        return generate_latest(_OWN)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
