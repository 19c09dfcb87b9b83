"""Two APIs and two workers on one Redis, with a fault after every few moves."""

import os
import signal
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from random import Random
from urllib.parse import urlsplit

from benchmarks.faults.clients import Ledger, Organiser, Table
from benchmarks.faults.relay import Relay
from cardhockey.app.service import Service
from cardhockey.config import Config
from cardhockey.store.due import LANES
from tests.processes import RedisServer, api, wait_for, worker

KILLS = ("API process", "gunicorn master", "worker", "Redis")
CUTS = ("client connections", "client replies", "Redis connections", "Redis replies")
SETTINGS = {"CARDHOCKEY_RATE_LIMITS": "off", "CARDHOCKEY_SKIPPY_SECONDS": "0.2"}


class Cluster:
    """Clients reach the APIs, and the service reaches Redis, through relays."""

    def __init__(self, stack, folder, background_workers):
        self.redis = stack.enter_context(RedisServer(folder))
        self._to_redis = stack.enter_context(Relay(self.redis.port))
        url = f"redis://127.0.0.1:{self._to_redis.port}/0"
        flag = f"--background-workers={background_workers}"
        self.workers = [
            stack.enter_context(worker(folder, url, flag, env=SETTINGS)) for _ in range(2)
        ]
        self._queues = [*["live tournament hosted"] * 2, *["background"] * background_workers]
        self.apis = [stack.enter_context(api(folder, url, env=SETTINGS)) for _ in range(2)]
        self._to_apis = [stack.enter_context(Relay(urlsplit(a.url).port)) for a in self.apis]
        self.urls = [f"http://127.0.0.1:{relay.port}" for relay in self._to_apis]
        for each in self.workers:
            each.wait_for_output("Started")

    def service(self):
        return Service(Config(redis_url=self.redis.url, skippy_seconds=0.2))

    def suffer(self, fault, chance):
        match fault:
            case "API process":
                _kill(chance.choice(self.apis), "http_server", 1)
            case "gunicorn master":
                _kill(chance.choice(self.apis), "http_server", 0)
            case "worker":
                queue = chance.choice(self._queues)
                _kill(chance.choice(self.workers), f"cardhockey_workers {queue}", 0)
            case "Redis":
                self.redis.kill()
                time.sleep(chance.uniform(0, 0.5))
                self.redis.start()
            case "client connections":
                chance.choice(self._to_apis).cut()
            case "client replies":
                chance.choice(self._to_apis).lose_replies()
            case "Redis connections":
                self._to_redis.cut()
            case "Redis replies":
                self._to_redis.lose_replies()


def _kill(parent, command, depth):
    def killed():
        with suppress(IndexError, ProcessLookupError):  # it is not back from the last time
            os.kill(parent.descendants(command)[depth].pid, signal.SIGKILL)
            return True

    wait_for(killed, "a process to kill")


def schedule(kills, chance):
    """Rounds in which each kind of kill and cut comes once, in a drawn order."""
    while kills:
        faults = [*chance.sample(KILLS, min(kills, len(KILLS))), *CUTS]
        kills -= len(faults) - len(CUTS)
        yield from chance.sample(faults, len(faults))


@contextmanager
def fault_run(folder, *, kills, tables, seed, pace=12, tournaments=False, progress=iter):
    """Play through the faults. Yields the cluster at rest, the ledger, and the faults suffered."""
    chance, ledger, closing = Random(seed), Ledger(), threading.Event()
    faults, suffered = list(schedule(kills, chance)), Counter()
    with ExitStack() as stack:
        cluster = Cluster(stack, folder, int(tournaments))
        clients = [Table(cluster.urls, ledger, Random(f"{seed} {n}")) for n in range(tables)]
        if tournaments:
            clients.append(Organiser(cluster.urls, ledger, Random(seed)))
        threads = [
            threading.Thread(target=client.play_until, args=(closing,), daemon=True)
            for client in clients
        ]
        for thread in threads:
            thread.start()
        try:
            for fault in progress(faults):
                _await_moves(ledger, chance.randint(1, 2 * pace - 1))
                if ledger.failures:  # more faults would only bury the first finding
                    break
                cluster.suffer(fault, chance)
                suffered[fault] += 1
        finally:
            closing.set()
        for thread in threads:
            thread.join()
        _await_rest(cluster.service(), ledger)
        yield cluster, ledger, suffered


def _await_moves(ledger, count):
    """So that each fault strikes a service that is at work."""
    goal = len(ledger.moves) + count
    wait_for(lambda: len(ledger.moves) >= goal or ledger.failures, "play to go on", 300)


def _await_rest(service, ledger):
    try:
        wait_for(lambda: not any(map(service.due.overdue_ms, LANES)))
    except AssertionError:
        ledger.failures.append("A task is still due, and no worker finishes it.")
