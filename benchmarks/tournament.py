"""Speed and memory of tournaments among the simple bots, on a real, durable service.

python -m benchmarks.tournament [MATCHES ...]

Each size gets a new Redis and a new `cardhockey serve`. Times include the HTTP request that creates
the tournament. CPU time is that of the service and Redis, so it means more on a busy machine.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from cardhockey.client import Client
from cardhockey.config import Config
from cardhockey.service import Service
from tests import processes

SIMPLE = ["bot:counter", "bot:greedy", "bot:random"]
FLAGS = ("--api-processes=1", "--live-workers=2", "--background-workers=2")


class Bench:
    def __init__(self, store: processes.RedisServer, server: processes.Service) -> None:
        self.store, self.server, self.db = store, server, store.client()
        self.client = Client(server.url, timeout=60)
        self.client.register("Benchmark")
        self.play(6)  # so that every worker has started

    def create(self, matches: int) -> str:
        each = max(round(matches / 6), 1) * 2
        terms = {"entrants": SIMPLE, "matches_per_pairing": each}
        # Not through the typed client, since the server may be of an earlier release.
        return str(self.client.request("POST", "/v1/tournaments", json=terms)["id"])

    def play(self, matches: int) -> tuple[str, int]:
        cup = self.create(matches)
        *_, counted, _ = self.client.tournaments.follow(cup)
        return cup, counted["played"]

    def time_replies(self, replies: int) -> list[float]:
        """In milliseconds. A bot sits between the player's seats, so each wait is for one move."""
        client, waits = self.client, []
        while len(waits) < replies:
            match = client.matches.create(seats=["me", "bot:counter", "me", "bot:counter"])
            while not match.over:
                began, moves = time.perf_counter(), match.view.legal_moves
                moved = client.move(match, moves[0]) if moves else match
                if not (moved.view.legal_moves or moved.over):
                    wait = {"after": moved.version, "wait": 30}
                    client.request("GET", f"/v1/matches/{match.id}/events", params=wait)
                    waits += [1000 * (time.perf_counter() - began)] if moves else []
                match = client.matches.get(match.id)
        return waits

    def cpu_seconds(self) -> float:
        pids = [self.store.popen.pid, *(each.pid for each in self.server.descendants())]
        ticks = sum(int(field) for pid in pids for field in _stat(pid)[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")

    def worker_megabytes(self) -> float:
        pages = max(int(_stat(each.pid)[21]) for each in self.server.descendants("background"))
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def redis_bytes(self) -> int:
        memory = self.db.info("memory")
        return memory["used_memory"] - memory["mem_not_counted_for_evict"]


def _stat(pid: int) -> list[bytes]:
    return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].split()


@contextmanager
def new_bench(variables: Mapping[str, str] | None = None) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as folder, processes.RedisServer(folder) as store:
        settings = {"CARDHOCKEY_RATE_LIMITS": "off", **(variables or {})}
        with processes.serve(folder, f"--redis-url={store.url}", *FLAGS, env=settings) as server:
            yield Bench(store, server)


def throughput(matches: int) -> None:
    with new_bench() as bench:
        memory, cpu, began = bench.redis_bytes(), bench.cpu_seconds(), time.perf_counter()
        cup, played = bench.play(matches)
        seconds, cpu = time.perf_counter() - began, bench.cpu_seconds() - cpu
        kilobytes = (bench.redis_bytes() - memory) / played / 1000

        began = time.perf_counter()
        Service(Config(), bench.db).tournaments.load(cup)
        cold = time.perf_counter() - began
        print(
            f"{played:8,}{played / seconds:11.0f}{1000 * cpu / played:16.2f}{kilobytes:18.2f}"
            f"{bench.worker_megabytes():11.0f}{1000 * cold:14.0f}",
            flush=True,
        )


def beside_a_large_one(replies: int) -> None:
    with new_bench() as bench:
        client = bench.client
        large = bench.create(99_996)
        waits = bench.time_replies(replies)
        began = time.perf_counter()
        _, played = bench.play(60)
        small = time.perf_counter() - began
        if client.tournaments.get(large).over:
            raise SystemExit("The large tournament ended too soon to be in the way.")
    print(
        f"\nWhile 99,996 matches are being played:\n  a move and a bot's answer, {len(waits):,}"
        f" times: p50 {median(waits):.0f} ms, p99 {quantiles(waits, n=100)[98]:.0f} ms"
        f"\n  a tournament of {played} matches, started later: {small:.1f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("matches", nargs="*", type=int, default=[2_000, 20_000])
    parser.add_argument("--replies", type=int, default=1_000, help="to time; 0 to skip that part")
    arguments = parser.parse_args()
    print(" matches  matches/s  CPU ms a match  Redis KB a match  worker MB  cold fold ms")
    for size in arguments.matches:
        throughput(size)
    if arguments.replies:
        beside_a_large_one(arguments.replies)
