"""Running the whole service, only its API or only its workers, until a signal says to stop."""

import logging
import os
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from redis import RedisError

from cardhockey.config import Config
from cardhockey.runners.sandbox import room
from cardhockey.server.addresses import lan_urls, listening, local_url
from cardhockey.server.admitting import Admission
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.local_store import LocalStore, start_local_store
from cardhockey.server.private_redis import ceiling
from cardhockey.server.stores import check_format, check_named_redis
from cardhockey.server.supervisor import Child, Supervisor, python_module, until_signalled
from cardhockey.service import Service
from cardhockey.store import disk, worker_reports
from cardhockey.store.connection import connect

log = logging.getLogger(__name__)

_QUIET_SECONDS = 3.0
_WORKERS_START_SECONDS = 100.0


class Api(NamedTuple):
    host: str
    port: int
    processes: int


class Workers(NamedTuple):
    live: int  # these keep the clocks, and play the house bots' turns
    hosted: int  # these play other bots' turns, which may be slow. With none, live workers do
    background: int  # these give tournaments and analyses the processor time that is left over

    @classmethod
    def of(cls, live: int, hosted: int | None, background: int) -> "Workers":
        return cls(live, live if hosted is None else hosted, background)


class Started(NamedTuple):
    config: Config
    url: str
    phone_urls: list[str] | None  # None unless they were asked for
    store: LocalStore | None  # None when a Redis was named
    invitation: Path | None  # if other machines may join


def run_service(
    config: Config,
    api: Api,
    workers: Workers,
    *,
    data_dir: Path | None,
    lan: bool,
    admit_at: str | None = None,
    on_ready: Callable[[Started], None],
) -> None:
    folder = None if config.redis_url else DataFolder.at(data_dir)
    with until_signalled(), ExitStack() as stack:
        locks: tuple[int, ...] = (stack.enter_context(folder.locked()),) if folder else ()
        supervisor = stack.enter_context(Supervisor(locks))
        listeners = stack.enter_context(listening(*api))
        admission = Admission(admit_at, folder, config) if admit_at else None
        settings = ceiling(config) | (admission.settings if admission else {})
        store = start_local_store(supervisor, folder, locks[0], settings) if folder else None
        if store:
            config = replace(config, redis_url=store.url)
            check_format(config)
            if admission:
                supervisor.every_tick(partial(admission.announce, store.url))
        else:
            check_named_redis(config)
        phone_urls = lan_urls(listeners[0]) if lan else None
        if phone_urls and not config.public_url:
            config = replace(config, public_url=phone_urls[0])
        api_is_ready = _start_api(supervisor, config, listeners, api.processes)
        start_workers(supervisor, config, workers)
        supervisor.wait_until(api_is_ready)
        if workers.live and not (folder and disk.is_full(folder.path)):  # or none could report
            _await_live_workers(supervisor, config)
        invitation = admission.invitation if admission else None
        on_ready(Started(config, local_url(listeners[0]), phone_urls, store, invitation))
        supervisor.keep_running()


def run_api(config: Config, api: Api) -> None:
    with until_signalled(), Supervisor() as supervisor, listening(*api) as listeners:
        check_named_redis(config)
        supervisor.wait_until(_start_api(supervisor, config, listeners, api.processes))
        log.info("The API is ready at %s", local_url(listeners[0]))
        supervisor.keep_running()


def run_workers(config: Config, workers: Workers) -> None:
    with until_signalled(), Supervisor() as supervisor:
        check_named_redis(config)
        start_workers(supervisor, config, workers)
        log.info("Started %d live, %d hosted and %d background workers", *workers)
        supervisor.keep_running()


def _start_api(
    supervisor: Supervisor, config: Config, listeners: Sequence[socket.socket], processes: int
) -> Callable[[], bool]:
    """Start a gunicorn at each listener. Returns a test of whether they are all ready."""
    metrics = supervisor.scratch / "metrics"
    supervisor.every_tick(lambda: metrics.mkdir(exist_ok=True))
    env = config.to_env() | {"PROMETHEUS_MULTIPROC_DIR": str(metrics), "SCRIPT_NAME": ""}
    marks = {each.fileno(): supervisor.scratch / f"ready-{each.fileno()}" for each in listeners}
    share = processes // len(listeners)
    for descriptor, mark in marks.items():
        command = python_module("cardhockey.server.http_server", descriptor, share, mark)
        supervisor.start(
            Child(name="The API", command=command, env=env, files=(descriptor,), stop_seconds=9)
        )
    return lambda: all(mark.exists() for mark in marks.values())


def start_workers(supervisor: Supervisor, config: Config, workers: Workers) -> None:
    live_lanes = ["live", "tournament", *([] if workers.hosted else ["hosted"])]
    kinds = zip(workers, (live_lanes, ["hosted"], ["background"]), (0, 5, 10), strict=True)
    locks = os.open(supervisor.scratch / "room", os.O_RDWR | os.O_CREAT, 0o600)
    sandboxes = (workers.hosted or workers.live) + workers.background
    env = config.to_env() | {room.VARIABLE: f"{locks} {sandboxes}"}
    for count, lanes, niceness in kinds:
        command = python_module("cardhockey_workers", *lanes)
        worker = Child(
            name=f"A {lanes[0]} worker", command=command, env=env, files=(locks,), niceness=niceness
        )
        supervisor.start(*[worker] * count)


def _await_live_workers(supervisor: Supervisor, config: Config) -> None:
    """But not for ever: neither a slow worker nor a failover should hide the address."""
    with suppress(RedisError), connect(config.redis_url) as db:
        service = Service(config, db)
        due = service.due

        def are_up() -> bool:
            return due.has_worker("live") and due.has_worker("hosted")

        if not _comes_true(supervisor, are_up, _QUIET_SECONDS):
            log.info("The workers are warming up. A first start compiles the expert.")
            _comes_true(supervisor, are_up, _WORKERS_START_SECONDS)
        if service.bots.hosted:
            _await_hosted_bots(supervisor, service)


def _await_hosted_bots(supervisor: Supervisor, service: Service) -> None:
    """So that the catalog is whole from the start. The wait ends when none has loaded lately."""

    def loading() -> set[str]:
        return {bot for bot, cause in worker_reports.unloaded(service.db).items() if cause is None}

    def one_has_finished() -> bool:
        return not bots <= loading()

    while bots := loading():
        if not _comes_true(supervisor, one_has_finished, _QUIET_SECONDS):
            names = ", ".join(f"bot:{bot}" for bot in sorted(bots))
            log.warning("Still loading, and left out of the catalog meanwhile: %s", names)
            return


def _comes_true(supervisor: Supervisor, test: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    supervisor.wait_until(lambda: test() or time.monotonic() > deadline)
    return test()
