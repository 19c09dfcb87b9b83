"""The processes that make up the service."""

import http.client
import socket
import time

from cardhockey.cli.addresses import local_address
from cardhockey.cli.supervisor import Child, Supervisor, python_module
from cardhockey.config import Config

_WORKERS_START_SECONDS = 60.0


def start_api(supervisor: Supervisor, config: Config, listener: socket.socket, count: int) -> None:
    metrics = supervisor.scratch / "metrics"
    metrics.mkdir()
    supervisor.start(
        Child(
            name="The API",
            command=python_module("cardhockey.cli.http_server", listener.fileno(), count),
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


def await_api(supervisor: Supervisor, listener: socket.socket, *, and_workers: bool) -> None:
    supervisor.wait_until(lambda: _is_ok(listener, "/healthz"))
    if and_workers:  # not for ever: a slow hosted bot should not hide the address
        deadline = time.monotonic() + _WORKERS_START_SECONDS
        supervisor.wait_until(lambda: _is_ok(listener, "/readyz") or time.monotonic() > deadline)


def _is_ok(listener: socket.socket, path: str) -> bool:
    connection = http.client.HTTPConnection(*local_address(listener), timeout=1)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
