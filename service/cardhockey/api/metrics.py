"""Prometheus metrics. Requests are added up over the processes of one `serve` or `api`."""

import os
import re
import secrets
from collections.abc import Iterator, Mapping
from functools import cache

from flask import Flask, Response, request
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from cardhockey.http import health
from cardhockey.http.calls import Site
from cardhockey.ladders.use_cases import reading
from cardhockey.refusals import NotFound, Unauthorized
from cardhockey.service import Service

_MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_BACKLOGS = {
    "queue_depth": "Jobs waiting for a worker.",
    "oldest_due_seconds": "How long the oldest unfinished turn or task has been due.",
    "parked_jobs": "Jobs that failed again and again. See `cardhockey admin parked`.",
    "worker_alive": "Whether a worker serves the queue.",
}
_LADDERS = "Ladders that are open, that are closed, and that have a provisional version."


def install(app: Flask, site: Site) -> None:
    registry = CollectorRegistry()
    shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ  # then each process counts in a file there
    if shared:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    _count_requests(site, None if shared else registry)
    registry.register(_Work(site.service))

    @app.get("/metrics")
    def metrics() -> Response:
        _admit(site.service.config.metrics_token)
        return Response(generate_latest(registry), content_type=_MEDIA_TYPE)


def _admit(token: str) -> None:
    """An address proves nothing: behind a proxy on this machine, everyone comes from loopback."""
    if not token:
        raise NotFound("Metrics are off. The operator can set CARDHOCKEY_METRICS_TOKEN.")
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    is_right = secrets.compare_digest(given.strip().encode("latin-1"), os.fsencode(token))
    if scheme.lower() != "bearer" or not is_right:
        raise Unauthorized("Send the metrics token, as `Authorization: Bearer TOKEN`.")


def _count_requests(site: Site, registry: CollectorRegistry | None) -> None:
    answered = Counter(
        "cardhockey_requests",
        "Requests answered. A message on a socket has the method SOCKET.",
        ("method", "route", "status"),
        registry=registry,
    )
    took = Histogram(
        "cardhockey_request_seconds",
        "Time until the answer began. A long poll's includes its wait.",
        ("method", "route"),
        registry=registry,
        buckets=_BUCKETS,
    )
    closed = Counter(
        "cardhockey_sockets_closed",
        "Sockets that have closed, by close code.",
        ("code",),
        registry=registry,
    )

    @cache
    def series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
        return answered.labels(method, path, status), took.labels(method, path)

    def observe(method: str, route: str, status: int, seconds: float) -> None:
        # Nothing that a client makes up becomes a label, so the series are few.
        count, times = series(method if route else "other", route or "other", status)
        count.inc()
        times.observe(seconds)

    site.observers.append(observe)
    site.close_observers.append(lambda code: closed.labels(code).inc())


class _Work(Collector):
    """Read from Redis at each scrape, so these are of the whole service."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            backlogs, ladders = health.backlogs(self._service), reading.counts(self._service)
        except health.StoreError:
            backlogs, ladders = {}, {}
        yield GaugeMetricFamily("cardhockey_redis_up", "Whether Redis answers.", bool(backlogs))
        for name, by_queue in backlogs.items():
            yield _gauge(name, _BACKLOGS[name], "queue", by_queue)
        if ladders:
            yield _gauge("ladders", _LADDERS, "state", ladders)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"cardhockey_{name}", meaning, labels=[label])
    for each, value in values.items():
        gauge.add_metric([each], value)
    return gauge
