"""Two APIs and two workers on one Redis, with a fault after every few moves."""

import os
import signal
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from random import Random
from urllib.parse import urlsplit

from redis import RedisError

from benchmarks.faults import partitions as network
from benchmarks.faults import upgrade
from benchmarks.faults.clients import Course, Ledger, Organiser, Table
from benchmarks.faults.relay import Relay
from benchmarks.faults.sockets import SocketPlayer
from cardhockey.config import Config
from cardhockey.service import Service
from cardhockey.store.due import LANES
from tests.processes import EmbeddedStore, Kvrocks, RedisServer, api, frozen, wait_for, worker

KILLS = ("API process", "gunicorn master", "worker", "Redis")
CUTS = ("client connections", "client replies", "Redis connections", "Redis replies")
PAUSES = ("paused API process", "paused worker", "paused Redis")
LONGEST_PAUSE = 6  # seconds, which outlasts both a worker's lease and a reply's timeout
SNAPSHOT_SECONDS = 1  # so that many kills of the embedded store fall within a snapshot
STORES = {
    "redis": RedisServer,
    "embedded": partial(EmbeddedStore, seconds=SNAPSHOT_SECONDS),
    "kvrocks": Kvrocks,
}
SETTINGS = {
    "CARDHOCKEY_RATE_LIMITS": "off",
    "CARDHOCKEY_SKIPPY_SECONDS": "0.2",
    "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "6",
    "CARDHOCKEY_LADDER_FINAL_MATCHES": "8",
}


class Cluster:
    """Clients reach the APIs, and the service reaches Redis, through relays."""

    def __init__(self, stack, folder, redis, background_workers):
        self.redis = redis
        env = SETTINGS | {"CARDHOCKEY_UPLOADS": "on" if background_workers else "off"}
        self._to_redis = stack.enter_context(Relay(self.redis.address))
        url = f"redis://127.0.0.1:{self._to_redis.port}/0"
        flag = f"--background-workers={background_workers}"
        self.workers = [stack.enter_context(worker(folder, url, flag, env=env)) for _ in range(2)]
        self._queues = [*["live tournament hosted"] * 2, *["background"] * background_workers]
        self.apis = [stack.enter_context(api(folder, url, env=env)) for _ in range(2)]
        self._to_apis = [stack.enter_context(Relay(urlsplit(a.url).port)) for a in self.apis]
        self.urls = [f"http://127.0.0.1:{relay.port}" for relay in self._to_apis]
        for each in self.workers:
            each.wait_for_output("Started")

    def suffer(self, fault, chance):
        match fault:
            case "API process" | "gunicorn master" | "worker" | "background worker":
                self._strike(fault, chance, lambda pid: os.kill(pid, signal.SIGKILL))
            case "paused API process" | "paused worker" | "paused Redis":
                seconds = chance.triangular(0, LONGEST_PAUSE, 0)
                self._strike(fault.removeprefix("paused "), chance, partial(_pause, seconds))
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

    def _strike(self, kind, chance, blow):
        parent = chance.choice(self.workers if "worker" in kind else self.apis)
        queue = "background" if kind == "background worker" else chance.choice(self._queues)

        def victim():
            if kind == "Redis":
                return self.redis.popen
            if "worker" in kind:
                return parent.descendants(f"cardhockey_workers {queue}")[0]
            return parent.descendants("http_server")[kind == "API process"]

        def struck():
            with suppress(IndexError, ProcessLookupError):  # it is not back from the last time
                blow(victim().pid)
                return True

        wait_for(struck, "a process to strike")


def _pause(seconds, pid):
    """The run goes on meanwhile, so other faults may fall within a pause."""
    pause = ExitStack()
    pause.enter_context(frozen(pid))
    threading.Timer(seconds, pause.close).start()


def service_on(redis):
    return Service(Config(redis_url=redis.url, skippy_seconds=0.2))


def schedule(kills, chance):
    """Rounds in which each kind of kill and cut comes once, with one pause, in a drawn order."""
    while kills:
        struck = chance.sample(KILLS, min(kills, len(KILLS)))
        kills -= len(struck)
        faults = [*struck, *CUTS, chance.choice(PAUSES)]
        yield from chance.sample(faults, len(faults))


@contextmanager
def fault_run(
    folder,
    *,
    kills,
    tables,
    seed,
    pace=12,
    old_matches=0,
    contests=False,
    store="redis",
    partitions=0,
    progress=iter,
):
    """Play through the faults. Yields the cluster at rest, the ledger, and the faults suffered.

    With `contests` there are tournaments, uploads and ladders too, and `old_matches` to migrate.
    The `store` is one of `STORES`, and takes Redis's place and its faults.
    With `partitions`, those are the only faults, and the store has replicas and Sentinels.
    """
    chance, ledger, closing = Random(seed), Ledger(), threading.Event()
    faults = network.schedule(partitions, chance) or list(schedule(kills, chance))
    suffered = Counter()
    with ExitStack() as stack:
        if partitions:
            service = service_on(redis := network.WatchedStore(stack, folder))
            cluster = network.Network(stack, folder, redis, SETTINGS | {"CARDHOCKEY_UPLOADS": "on"})
        else:
            service = service_on(redis := stack.enter_context(STORES[store](folder)))
            if old_matches:
                upgrade.fill(folder, service, ledger, old_matches)
            cluster = Cluster(stack, folder, redis, int(contests))
        kinds = [*[Table] * tables, SocketPlayer, *([Organiser, Course] if contests else [])]
        clients = [
            kind(cluster.urls, ledger, Random(f"{seed} {n}")) for n, kind in enumerate(kinds)
        ]
        threads = [
            threading.Thread(target=client.play_until, args=(closing,), daemon=True)
            for client in clients
        ]
        for thread in threads:
            thread.start()
        try:
            for fault in _during_migration(service, ledger, chance):
                cluster.suffer(fault, chance)
                suffered["migration"] += 1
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
        _await_rest(service, ledger)
        yield cluster, ledger, suffered


def _during_migration(service, ledger, chance):
    """A kill each time that more of the old matches have been packed, until all are."""
    left = list(ledger.migrated)

    def fewer():
        with suppress(RedisError):
            still = upgrade.unpacked(service, left)
            return len(still) < len(left) and (still,)

    while left:
        (left,) = wait_for(fewer, "the migration to go on")
        if left:
            yield chance.choice(("background worker", "background worker", "Redis"))


def _await_moves(ledger, count):
    """So that each fault strikes a service that is at work."""
    goal = len(ledger.moves) + count
    wait_for(lambda: len(ledger.moves) >= goal or ledger.failures, "play to go on", 300)


def _await_rest(service, ledger):
    try:
        wait_for(lambda: not any(map(service.due.overdue_ms, LANES)))
    except AssertionError:
        ledger.failures.append("A task is still due, and no worker finishes it.")
