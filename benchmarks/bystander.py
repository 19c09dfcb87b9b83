"""A live player in a process of its own, who notes how the server treats it."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from multiprocessing.connection import Connection
from threading import Event
from typing import Any, Self

import httpx

from benchmarks.speed.driver import bearer, register
from benchmarks.speed.live import percentiles

THINKING_SECONDS = 0.03
CLOCKS = 3  # matches at once in which it lets the clock run out


class Bystander:
    def __init__(self, url: str) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("spawn").Process(
            target=_attend, args=(url, theirs), daemon=True
        )
        self._process.start()
        theirs.close()

    def __enter__(self) -> Self:
        self._pipe.recv()  # it is ready
        return self

    def __exit__(self, *_: object) -> None:
        self._pipe.send("stop")
        self._moves, self._answers, self._clocks, self._restarts, self._forfeits = self._pipe.recv()
        self._process.join()

    def report(self) -> str:
        move, answer = (tuple(percentiles(each).values()) for each in (self._moves, self._answers))
        return (
            f"  a live move          p50 {move[0]:.0f} ms, p99 {move[1]:.0f} ms,"
            f" at most {1000 * max(self._moves):.0f} ms, of {len(self._moves)}\n"
            f"  house bots' answer   p50 {answer[0]:.0f} ms, p99 {answer[1]:.0f} ms\n"
            f"  clocks fire late by  {1000 * max(self._clocks):.0f} ms at most,"
            f" of {len(self._clocks)} (target: 500 ms). {self._restarts} got time back\n"
            f"  turns lost on time   {self._forfeits} (target: none)"
        )


class _Player:
    def __init__(self, url: str) -> None:
        self._http = httpx.Client(base_url=url, timeout=120, trust_env=False)
        self._http.headers.update(bearer(register(self._http)))
        self.moves: list[float] = []
        self.answers: list[float] = []
        self.clocks: list[float] = []
        self.restarts = self.forfeits = 0

    def play(self, stop: Event) -> None:
        while not stop.is_set():
            path, match = self._create(seats=["me", *["bot:counter"] * 3], turn_seconds=2)
            while match["status"] == "playing" and not stop.is_set():
                match = self._turn(path, match)
            own = (each for each in self._get(f"{path}/events")["events"] if each.get("seat") == 0)
            self.forfeits += sum(bool(event.get("substitute")) for event in own)
            self._http.post(f"{path}/moves", json={"type": "resign"})

    def dawdle(self, stop: Event) -> None:
        while not stop.is_set():
            path, match = self._create(seats=["me"] * 4, turn_seconds=1)
            events = [{"version": match["version"]}]
            while not (late := [event["at"] for event in events if event.get("substitute")]):
                after = events[-1]["version"]
                events += self._get(f"{path}/events", after=after, wait=30)["events"]
            delay = datetime.fromisoformat(late[0]) - datetime.fromisoformat(match["deadline"])
            self.restarts += any(event.get("type") == "clock_restarted" for event in events)
            self.clocks.append(delay.total_seconds())
            self._http.post(f"{path}/moves", json={"type": "resign", "seat": 0})

    def _turn(self, path: str, match: Any) -> Any:
        """Move, and wait until the three bots have answered."""
        if match["legal_moves"]:
            time.sleep(THINKING_SECONDS)
            began, move = time.perf_counter(), match["legal_moves"][0]
            reply = self._http.post(f"{path}/moves", json=move | {"version": match["version"]})
            self.moves.append(time.perf_counter() - began)
            if reply.status_code != 409:  # else the clock got there first
                reply.raise_for_status()
        began = time.perf_counter()
        while (match := self._get(path))["status"] == "playing" and not match["legal_moves"]:
            self._get(f"{path}/events", after=match["version"], wait=30)
        self.answers.append(time.perf_counter() - began)
        return match

    def _create(self, **terms: Any) -> tuple[str, Any]:
        reply = self._http.post("/v1/matches", json=terms).raise_for_status()
        return reply.headers["Location"], reply.json()

    def _get(self, path: str, **query: int) -> Any:
        return self._http.get(path, params=query).raise_for_status().json()


def _attend(url: str, pipe: Connection) -> None:
    player, stop = _Player(url), Event()
    with ThreadPoolExecutor(1 + CLOCKS) as threads:
        jobs = [threads.submit(job, stop) for job in (player.play, *[player.dawdle] * CLOCKS)]
        try:
            pipe.send("ready")
            pipe.recv()
        finally:
            stop.set()
    for job in jobs:
        job.result()
    pipe.send((player.moves, player.answers, player.clocks, player.restarts, player.forfeits))
