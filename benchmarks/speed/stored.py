"""Measurements of the engine alone, and of the store as it fills."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from random import Random

from benchmarks.speed import driver, live
from cardhockey.accounts.use_cases import players
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.config import Config
from cardhockey.engine import Create, advance, legal_moves
from cardhockey.ids import new_id
from cardhockey.matches.rules.history import History
from cardhockey.service import Service
from tests.processes import RedisServer

PAGES = ("/v1/matches", "/v1/me/matches", "/v1/players/me/matches?ruleset=classic")


def engine(count: int = 1_000) -> dict[str, float]:
    rng, started = Random(0), time.perf_counter()
    for number in range(count):
        match = advance(None, Create(seed=str(number))).match
        while (turn := match.turn) is not None:
            match = advance(match, rng.choice(legal_moves(match, turn))).match
    return {"random_matches_per_s": count / (time.perf_counter() - started)}


def fold(count: int = 300) -> dict[str, float]:
    """Read and fold finished classic matches that the reading process has never seen."""
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as server:
        ids = fill(Service(Config(redis_url=server.url)), count, "bot:counter")
        reader, seconds = Service(Config(redis_url=server.url)), []
        for match_id in ids:
            started = time.perf_counter()
            reader.matches.get(match_id)
            seconds.append(time.perf_counter() - started)
    return live.percentiles(seconds, "fold")


@contextmanager
def stores_of(counts: Sequence[int]) -> Iterator[dict[int, tuple[str, str]]]:
    """For each count, a Redis with so many public matches of one player, and their token."""
    with ExitStack() as stack:
        stores = {}
        for count in counts:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            server = stack.enter_context(RedisServer(folder, "--appendonly", "no"))
            service = Service(Config(redis_url=server.url))
            account, token = players.open_account(service, "Veteran")
            fill(service, count, f"player:{account['id']}")
            # Durable only now, which saves filling it an fsync at a time.
            service.db.redis.config_set("appendonly", "yes")
            while service.db.redis.info()["aof_rewrite_in_progress"]:
                time.sleep(0.1)
            stores[count] = server.url, token
        yield stores


def scale(redis_url: str, token: str) -> dict[str, float]:
    with live.served(f"--redis-url={redis_url}") as service:
        figures = asyncio.run(live.waves(service, 16, 4))
        seconds = []
        for page in PAGES * 100:
            started = time.perf_counter()
            service.http.get(page, headers=driver.bearer(token)).raise_for_status()
            seconds.append(time.perf_counter() - started)
    memory = Service(Config(redis_url=redis_url)).db.redis.info()
    return {
        "moves_per_s": figures["moves_per_s"],
        "move_p50_ms": figures["latency_p50_ms"],
        "page_p50_ms": 1000 * statistics.median(seconds),
        "redis_mb": memory.get("used_memory", memory["used_memory_rss"]) / 1e6,
    }


def fill(service: Service, count: int, first_seat: str) -> list[str]:
    """Store finished matches. A few hundred are played, and repeated under new ids."""
    seats, bots = (first_seat, *["bot:counter"] * 3), [HOUSE_BOTS["counter"].make()] * 4
    public = "public" if first_seat.startswith("player:") else "unlisted"
    played = [
        list(play_out(Create(seed=f"{n:064x}", seats=seats, visibility=public), bots))
        for n in range(min(count, 300))
    ]
    ids = [new_id() for _ in range(count)]
    for number, match_id in enumerate(ids):
        steps = played[number % len(played)]
        history = History.played(match_id, steps, service.now)
        service.matches.add(history, history.commits)
    # These stand for old matches, whose results were counted long ago.
    for name in service.db.scan("due"):
        service.db.call("DEL", service.db.key("due", name))
    return ids
