"""The API under gunicorn, on a listening socket that its parent has opened.

    python -m cardhockey.server.http_server DESCRIPTOR PROCESSES FILE_TO_TOUCH_WHEN_READY

The API is imported in each worker, after gevent has made the standard library cooperative.
"""

import gc
import logging
import mmap
import os
import resource
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.socket import wait_read
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker

from cardhockey import logs
from cardhockey.config import Config
from cardhockey.server.http_connection import Connections

log = logging.getLogger("cardhockey.server.http_server")

DRAIN_SECONDS = 8
_KEEP_ALIVE_SECONDS = 75  # longer than nginx's 60, so that the proxy is the one to hang up
_LAST_CALL_SECONDS = 0.25  # for a request that is already on its way when the drain begins
_GIVE_WAY_SECONDS = 0.002
_SPARE_CONNECTIONS = 10_000  # beyond the streams, for requests and idle keep-alives
_SPARE_FILES = 256  # for Redis and static files


class _Worker(GeventWorker):  # type: ignore[misc]
    """gunicorn's gevent worker, with an even share of the connections and a prompt drain."""

    loads: "memoryview[int]"  # how many connections each process has, in memory that all share
    place: int  # this one's, in `loads`

    def run(self) -> None:
        from cardhockey.api import drain

        [listener] = self.sockets
        listener.setblocking(False)
        connections = Connections(self.wsgi, self.cfg, listener.getsockname())
        pool = Pool(self.worker_connections)
        accepting = gevent.spawn(self._accept, listener, pool, connections)
        while self.alive and not accepting.dead:
            self.notify()
            self.loads[self.place] = len(pool)
            connections.hang_up_idle(_KEEP_ALIVE_SECONDS)
            self._stopping.wait(1)

        accepting.kill()
        listener.close()
        connections.keep_alive = False
        drain(self.wsgi)
        with gevent.Timeout(DRAIN_SECONDS - 1, False):
            while not pool.join(_LAST_CALL_SECONDS):
                connections.hang_up_idle(_LAST_CALL_SECONDS)

    def _accept(self, listener: Any, pool: Pool, connections: Connections) -> NoReturn:
        while True:
            pool.wait_available()
            wait_read(listener.fileno())
            # Connections last, and the kernel would give most of them to the same process.
            if len(pool) > min(self.loads) + 1:
                gevent.sleep(_GIVE_WAY_SECONDS)
            try:
                pool.spawn(connections.serve, *listener.accept())
            except (BlockingIOError, ConnectionError):  # another process took it, or it has gone
                pass
            except OSError as error:
                log.warning("Cannot accept a connection: %s", error.strerror)
                gevent.sleep(1)
            self.loads[self.place] = len(pool)

    def init_signals(self) -> None:
        self._stopping = Event()
        super().init_signals()

    def handle_exit(self, number: int, frame: object) -> None:
        super().handle_exit(number, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._stopping.set)


class _Logger(Logger):  # type: ignore[misc]
    """gunicorn's warnings join the service's log."""

    def setup(self, settings: object) -> None:
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: Config, descriptor: int, processes: int, ready: Path) -> None:
        self._config = config
        self._loads = memoryview(mmap.mmap(-1, 4 * processes)).cast("i")
        self._settings = {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "worker_class": _Worker,
            "worker_connections": _room_for(config.max_streams + _SPARE_CONNECTIONS),
            "graceful_timeout": DRAIN_SECONDS,
            "pre_fork": lambda arbiter, worker: self._give_place(worker, arbiter.WORKERS.values()),
            "post_worker_init": lambda worker: ready.touch(),
            "secure_scheme_headers": {},  # the API has its own setting for proxies
            "forwarder_headers": "",
            "logger_class": _Logger,
            "control_socket_disable": True,
        }
        if os.access("/dev/shm", os.W_OK):  # a heartbeat on a busy disk can look like a hang
            self._settings["worker_tmp_dir"] = "/dev/shm"
        super().__init__()

    def _give_place(self, worker: _Worker, others: Iterable[_Worker]) -> None:
        free = set(range(len(self._loads))) - {other.place for other in others}
        worker.loads, worker.place = self._loads, min(free, default=0)

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        from cardhockey.api import create_app

        app = create_app(self._config)
        # Cached matches and open streams live long, so scanning them often finds nothing.
        gc.freeze()
        gc.set_threshold(20_000)
        return app


def _room_for(connections: int) -> int:
    """Raise the limit on open files as far as is needed and allowed. Returns how many fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _SPARE_FILES
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    while wanted > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):  # macOS has a lower ceiling than it reports
            wanted //= 2
        else:
            break
    return max(wanted - _SPARE_FILES, wanted // 2)


if __name__ == "__main__":
    settings = Config.from_env()
    logs.configure(settings)
    _Server(settings, int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])).run()
