"""Prometheus metrics. Requests are added up over the processes of one `serve` or `api`."""

import os
import re
import secrets
from collections.abc import Iterator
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
_GAUGES = {
    "jobs": ("queue_depth", "Jobs waiting for a worker."),
    "overdue_seconds": (
        "oldest_due_seconds",
        "How long the oldest unfinished turn or task has been due.",
    ),
    "parked": ("parked_jobs", "Jobs that failed again and again. See `cardhockey admin parked`."),
    "has_worker": ("worker_alive", "Whether a worker serves the queue."),
}


def install(app: Flask, site: Site) -> None:
    registry = CollectorRegistry()
    shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ  # then each process counts in a file there
    if shared:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    site.observers.append(_Requests(None if shared else registry).observe)
    closed = Counter(
        "cardhockey_sockets_closed",
        "Sockets that have closed, by close code.",
        ("code",),
        registry=None if shared else registry,
    )
    site.close_observers.append(lambda code: closed.labels(code).inc())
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


class _Requests:
    def __init__(self, registry: CollectorRegistry | None) -> None:
        self._answered = Counter(
            "cardhockey_requests",
            "Requests answered. A message on a socket has the method SOCKET.",
            ("method", "route", "status"),
            registry=registry,
        )
        self._seconds = Histogram(
            "cardhockey_request_seconds",
            "Time until the answer began. A long poll's includes its wait.",
            ("method", "route"),
            registry=registry,
            buckets=_BUCKETS,
        )
        self._series = cache(self._find_series)

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        # Nothing that a client makes up becomes a label, so the series are few.
        answered, times = self._series(*((method, route) if route else ("other", "other")), status)
        answered.inc()
        times.observe(seconds)

    def _find_series(self, method: str, route: str, status: int) -> tuple[Counter, Histogram]:
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
        return self._answered.labels(method, path, status), self._seconds.labels(method, path)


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
        for part, (name, meaning) in _GAUGES.items() if backlogs else ():
            gauge = GaugeMetricFamily(f"cardhockey_{name}", meaning, labels=["queue"])
            for queue, backlog in backlogs.items():
                gauge.add_metric([queue], getattr(backlog, part))
            yield gauge
        if ladders:
            meaning = "Ladders that are open, that are closed, and that have a provisional version."
            gauge = GaugeMetricFamily("cardhockey_ladders", meaning, labels=["state"])
            for state, count in ladders.items():
                gauge.add_metric([state], count)
            yield gauge
