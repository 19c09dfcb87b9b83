"""The processes that make up the service."""

import logging
import socket
import time

from cardhockey.app.service import Service
from cardhockey.config import Config
from cardhockey.server.stores import redis_errors
from cardhockey.server.supervisor import Child, Supervisor, python_module
from cardhockey.store.connection import connect

log = logging.getLogger(__name__)

_READY = "api-is-ready"
_QUIET_SECONDS = 3.0
_WORKERS_START_SECONDS = 100.0


def start_api(supervisor: Supervisor, config: Config, listener: socket.socket, count: int) -> None:
    metrics, ready = supervisor.scratch / "metrics", supervisor.scratch / _READY
    metrics.mkdir()
    supervisor.start(
        Child(
            name="The API",
            command=python_module("cardhockey.server.http_server", listener.fileno(), count, ready),
            env=config.to_env() | {"PROMETHEUS_MULTIPROC_DIR": str(metrics)},
            files=(listener.fileno(),),
            stop_seconds=9,
        )
    )


def start_workers(supervisor: Supervisor, config: Config, live: int, background: int) -> None:
    """Live workers play bots' turns. Tournaments and analyses get the processor time left over."""
    for queue, count, niceness in (("live", live, 0), ("background", background, 10)):
        command = python_module("cardhockey_workers", queue)
        worker = Child(
            name=f"A {queue} worker", command=command, env=config.to_env(), niceness=niceness
        )
        supervisor.start(*[worker] * count)


def await_api(supervisor: Supervisor) -> None:
    supervisor.wait_until((supervisor.scratch / _READY).exists)


def await_live_worker(supervisor: Supervisor, config: Config) -> None:
    """But not for ever: a hosted bot that is slow to load should not hide the address."""
    with redis_errors(config), connect(config.redis_url) as db:
        due = Service(config, db).due

        def await_for(seconds: float) -> bool:
            deadline = time.monotonic() + seconds
            supervisor.wait_until(lambda: due.has_worker("live") or time.monotonic() > deadline)
            return due.has_worker("live")

        if not await_for(_QUIET_SECONDS):
            log.info("The workers are loading their bots. A first start compiles the expert.")
            await_for(_WORKERS_START_SECONDS)
