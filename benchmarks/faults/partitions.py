"""Ten machines in network namespaces, whose router drops all packets between two groups of them."""

import time
from contextlib import ExitStack, suppress
from itertools import cycle, islice, product
from pathlib import Path

import redis

from tests.namespaces import Machine, drop, switch_on
from tests.needs import need_redis
from tests.processes import CARDHOCKEY, Process, Service, environment, wait_for

NAME, PORT, SENTINEL_PORT = "hockey", 6379, 26379
DOWN_AFTER_MS = 2_000
SECONDS = (1, 10)  # that a partition lasts. Most outlast a failover

# The two sides. Whoever is on neither, as the clients always are, can reach both. A second pair
# of sides follows once the Sentinels have noticed the first.
PARTITIONS = {
    "the primary with an API and a worker": (
        "primary api1 worker1 sentinel1",
        "replica1 replica2 api2 worker2 sentinel2 sentinel3",
    ),
    "the primary with those and a replica": (
        "primary replica1 api1 worker1 sentinel1",
        "replica2 api2 worker2 sentinel2 sentinel3",
    ),
    "the primary and a replica from the rest of the store": (
        "primary replica1",
        "replica2 sentinel1 sentinel2 sentinel3",
    ),
    "a replica from the Sentinels, and then the primary too": (
        "replica1",
        "sentinel1 sentinel2 sentinel3",
        "primary",
        "replica2 sentinel1 sentinel2 sentinel3",
    ),
    "the primary from the Sentinels": ("primary", "sentinel1 sentinel2 sentinel3"),
    "the primary from the service": ("primary", "api1 api2 worker1 worker2"),
    "the service from the Sentinels": (
        "api1 api2 worker1 worker2",
        "sentinel1 sentinel2 sentinel3",
    ),
    "an API and a worker alone": (
        "api1 worker1",
        "primary replica1 replica2 sentinel1 sentinel2 sentinel3",
    ),
}


def schedule(count, chance):
    return list(islice(cycle(chance.sample(list(PARTITIONS), len(PARTITIONS))), count))


class WatchedStore:
    """A primary, two replicas and three Sentinels, each on its own machine."""

    def __init__(self, stack, folder):
        switch_on()
        self._stack, self._folder = stack, Path(folder)
        self.servers = [self.machine(f"redis{n}") for n in range(3)]
        self.sentinels = [self.machine(f"sentinel{n}") for n in range(3)]
        places = ",".join(f"{each.address}:{SENTINEL_PORT}" for each in self.sentinels)
        self.url = f"redis+sentinel://{places}/{NAME}"
        self.failovers = 0
        first = self.servers[0].address
        for each in self.servers:
            follow = f"replicaof {first} {PORT}\n" * (each.address != first)
            self._start(each, f'{follow}appendonly yes\nappendfsync always\nsave ""\n')
        for each in self.sentinels:
            watch = (
                f"sentinel monitor {NAME} {first} {PORT} 2\n"
                f"sentinel down-after-milliseconds {NAME} {DOWN_AFTER_MS}\n"
                f"sentinel failover-timeout {NAME} 5000\n"
            )
            self._start(each, f"port {SENTINEL_PORT}\n{watch}", "--sentinel")
        self.primary = self.servers[0]
        self.await_calm()

    def machine(self, name):
        return self._stack.enter_context(Machine(self._folder, name))

    def await_calm(self):
        before, self.primary = self.primary, wait_for(self._agreed_primary, "the store to mend")
        self.failovers += self.primary is not before

    def _start(self, machine, settings, *flags):
        (files := self._folder / machine.address).mkdir()
        common = f"bind {machine.address}\nprotected-mode no\ndir {files}\n"
        (files / "conf").write_text(common + settings)
        command = [*machine.within, need_redis(), files / "conf", *flags]
        self._stack.enter_context(Process(self._folder, command))

    def _agreed_primary(self):
        """Once every Sentinel knows all the others to be well, and both replicas have caught up."""
        time.sleep(0.2)
        with suppress(redis.RedisError):
            named = set()
            for each in self.sentinels:
                with redis.Redis(each.address, SENTINEL_PORT, protocol=2) as sentinel:
                    primary = sentinel.sentinel_master(NAME)
                    others = sentinel.sentinel_slaves(NAME) + sentinel.sentinel_sentinels(NAME)
                flags = sorted(it["flags"] for it in (primary, *others))
                if flags != ["master", "sentinel", "sentinel", "slave", "slave"]:
                    return None
                named.add(primary["ip"])
            with redis.Redis(primary["ip"], PORT, protocol=2) as db:
                copies = db.pipeline(False).publish("", "").wait(2, 200).execute()[1]
            if len(named) == 1 and copies == 2:
                return next(each for each in self.servers if each.address in named)
        return None


class Network:
    """It stands in for a `Cluster`."""

    def __init__(self, stack, folder, store, env):
        self.redis = store
        self._apis = [store.machine(f"api{n}") for n in range(2)]
        self._workers = [store.machine(f"worker{n}") for n in range(2)]
        env = environment(env | {"REDIS_URL": store.url})

        def start(kind, machine, *words):
            return stack.enter_context(kind(folder, [*machine.within, *CARDHOCKEY, *words], env))

        counts = ("--live-workers=1", "--hosted-workers=0", "--background-workers=1")
        self.workers = [start(Process, each, "worker", *counts) for each in self._workers]
        self.apis = [
            start(Service, each, "api", f"--host={each.address}", "--api-processes=1")
            for each in self._apis
        ]
        self.urls = [each.url for each in self.apis]

    def suffer(self, fault, chance):
        store = self.redis
        store.await_calm()
        groups = {
            "replica": [each for each in store.servers if each is not store.primary],
            "sentinel": store.sentinels,
            "api": self._apis,
            "worker": self._workers,
        }
        named = {"primary": store.primary}
        for kind, group in groups.items():
            drawn = chance.sample(group, len(group))
            named |= {f"{kind}{number}": each for number, each in enumerate(drawn, 1)}
        sides = [[named[name] for name in side.split()] for side in PARTITIONS[fault]]
        with ExitStack() as cuts:
            cuts.enter_context(drop(product(*sides[:2])))
            if later := sides[2:]:
                time.sleep(2 * DOWN_AFTER_MS / 1000)
                cuts.enter_context(drop(product(*later)))
            time.sleep(chance.triangular(*SECONDS, SECONDS[1]))
        store.await_calm()
