"""Measurements of `cardhockey serve` as it comes: its own Redis, with an fsync for every move."""

import asyncio
import math
import os
import re
import resource
import socket
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.speed import driver
from benchmarks.speed.connection import Connection
from benchmarks.speed.socket_driver import SocketPlayer
from tests.needs import need_redis
from tests.processes import CARDHOCKEY, Service, environment

PLAYS_PER_MATCH = 156
WARM_UP_MATCHES = 16
SETTLE_SECONDS = 0.05  # for the last connection's first messages, before the clock starts


@contextmanager
def served(
    *flags: str, variables: Mapping[str, str] | None = None, embedded: bool = False
) -> Iterator[Service]:
    if not embedded:
        need_redis()
    settings = {"CARDHOCKEY_RATE_LIMITS": "off", "CARDHOCKEY_WARM_UP": "on"}
    env = environment({**settings, **(variables or {})}, embedded=embedded)
    with tempfile.TemporaryDirectory() as folder:
        command = [*CARDHOCKEY, "serve", "--port=0", f"--data-dir={folder}/data", *flags]
        with Service(folder, command, env) as service:
            wait_until_quiet(service)
            yield service


def wait_until_quiet(service: Service) -> None:
    """Until every worker has finished starting."""
    busy = -1.0
    while cpu_seconds(service) - busy > 0.1:
        busy = cpu_seconds(service)
        time.sleep(0.5)


def percentiles(seconds: Sequence[float], name: str = "latency") -> dict[str, float]:
    ranked = sorted(seconds)
    return {
        f"{name}_p{p}_ms": 1000 * ranked[math.ceil(p / 100 * len(ranked)) - 1] for p in (50, 99)
    }


def moves(
    matches: int,
    seconds: float,
    variables: Mapping[str, str] | None = None,
    embedded: bool = False,
    **load: Any,
) -> dict[str, float]:
    with served(variables=variables, embedded=embedded) as service:
        return asyncio.run(waves(service, matches, seconds, **load))


async def waves(
    service: Service,
    size: int,
    seconds: float,
    kind: type[driver.Player] = driver.HttpPlayer,
    spectators: int = 0,
    **terms: Any,
) -> dict[str, float]:
    """After a warm-up, play `size` matches at once, again and again. Setting up is not timed."""
    http, streams = service.http, []
    tokens = [[driver.register(http) for _ in range(4)] for _ in range(size)]

    async def seat(tables: Sequence[Sequence[str]]) -> list[driver.Player]:
        seated = [
            p for each in tables for p in await driver.seat_players(http, each, kind, **terms)
        ]
        for path in [player.table.path for player in seated[::4]] * spectators:
            streams.append(stream := Connection(http.base_url))
            await stream.listen(f"{path}/events")
        await asyncio.sleep(SETTLE_SECONDS)
        return seated

    await driver.play(await seat(tokens[:WARM_UP_MATCHES]))
    latencies: list[float] = []
    elapsed = server = workers = own = played = 0.0
    while elapsed < seconds:
        players = await seat(tokens)
        server, own = server - cpu_seconds(service), own - time.process_time()
        workers -= cpu_seconds(service, "cardhockey_workers")
        started = time.perf_counter()
        latencies += await driver.play(players)
        elapsed += time.perf_counter() - started
        own, server = own + time.process_time(), server + cpu_seconds(service)
        workers += cpu_seconds(service, "cardhockey_workers")
        played += sum(player.table.moves for player in players[::4])
        while streams:
            streams.pop().close()
    return {
        "moves_per_s": played / elapsed,
        **percentiles(latencies),
        "server_cpu_us_per_move": 1e6 * server / played,
        "workers_cpu_us_per_move": 1e6 * workers / played,
        "driver_cpu_us_per_move": 1e6 * own / played,
    }


def bots(matches: int = 20) -> dict[str, float]:
    """From my move to my next turn, against three `counter` bots."""

    async def run(service: Service) -> list[float]:
        token, latencies = driver.register(service.http), []
        for _ in range(matches + 1):
            latencies.append(await driver.play(await driver.seat_players(service.http, [token])))
        return [each for match in latencies[1:] for each in match]

    with served() as service:
        return percentiles(asyncio.run(run(service)))


def idle(streams: int) -> dict[str, float]:
    """Memory with this many open streams, four to a match, while other matches are played."""
    allow_many_files()
    with served() as service, ExitStack() as stack:
        http, headers = service.http, driver.bearer(driver.register(service.http))
        sockets = []
        for number in range(streams):
            if number % 4 == 0:
                made = http.post("/v1/matches", json={"seats": ["me"] * 4}, headers=headers)
            reader = socket.create_connection((http.base_url.host, http.base_url.port))
            sockets.append(stack.enter_context(reader))
            reader.sendall(
                f"GET {made.headers['Location']}/events HTTP/1.1\r\nHost: x\r\n"
                f"Authorization: {headers['Authorization']}\r\n"
                "Accept: text/event-stream\r\n\r\n".encode()
            )
            if not reader.recv(4096).startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"stream {number} was refused")
        figures = asyncio.run(waves(service, 16, 10))  # long enough for a round of heartbeats
        alive = sum(b": heartbeat" in reader.recv(65_536) for reader in sockets)
        return {"streams_alive": alive, **_memory(service), **figures}


def idle_sockets(count: int) -> dict[str, float]:
    """Memory with this many sockets, each of its own account, four to a match that waits for them.

    Other matches are played meanwhile.
    """

    async def run(service: Service) -> dict[str, float]:
        http, sockets, before = service.http, [], _memory(service)["api_pss_mb"]
        for _ in range(0, count, 4):
            tokens = [driver.register(http) for _ in range(4)]
            sockets += await driver.seat_players(http, tokens, SocketPlayer)
        figures = await waves(service, 16, 10, SocketPlayer)  # long enough for a round of pings
        memory = _memory(service)
        alive = sum(each.pings > 0 and not each.transport.is_closing() for each in sockets)
        each_kb = 1000 * (memory["api_pss_mb"] - before) / count
        return {"sockets_alive": alive, **memory, "api_kb_per_socket": each_kb, **figures}

    allow_many_files()
    with served() as service:
        return asyncio.run(run(service))


def allow_many_files() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _memory(service: Service) -> dict[str, float]:
    return {
        "api_rss_mb": memory_mb(service, "http_server", "Rss"),
        "api_pss_mb": memory_mb(service, "http_server", "Pss"),
        "everything_pss_mb": memory_mb(service, "", "Pss"),
    }


def cpu_seconds(service: Service, containing: str = "") -> float:
    """Of the API, the workers and Redis together, or of those whose command holds a text."""
    ticks = 0
    for process in service.descendants(containing):
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(") ")[2].split()
        ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def memory_mb(service: Service, containing: str, measure: str) -> float:
    reports = (
        Path(f"/proc/{p.pid}/smaps_rollup").read_text() for p in service.descendants(containing)
    )
    return (
        sum(int(re.findall(rf"^{measure}: +(\d+)", text, re.M)[0]) for text in reports) * 1024 / 1e6
    )
