"""Prometheus metrics. Each worker writes its own to a folder, and any worker can sum them."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from sabacc_api.telemetry import metric_files

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_OWN = CollectorRegistry()  # this process's alone
_FILES = metric_files.OwnFiles(path) if (path := metric_files.folder()) else None
if _FILES:
    metric_files.restore_folder(_FILES.path)
    values.ValueClass = values.MultiProcessValue(_FILES.name)  # type: ignore[no-untyped-call]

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
_GAUGES = (STREAMS, WEBHOOK_BACKLOG)


def keep_files() -> None:
    """Starts this process's files afresh if it has just been forked, or if any was deleted."""
    if _FILES is None:
        return
    gauges = [(gauge, next(iter(gauge.collect())).samples[0].value) for gauge in _GAUGES]
    if _FILES.renew_if_needed():
        for gauge, value in gauges:  # counters may start again from zero, but gauges may not
            gauge.set(value)
        _FILES.renew_if_needed()  # to note the new files


def exposition() -> bytes:
    if _FILES is None:
        return generate_latest(_OWN)
    keep_files()
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
