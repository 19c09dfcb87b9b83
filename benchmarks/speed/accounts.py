"""One account that has many matches, and plays every seat in them."""

import asyncio
import random
import time
from collections.abc import Callable, Mapping
from typing import Any

from benchmarks.speed import driver, live
from benchmarks.speed.connection import Connection
from benchmarks.speed.socket_driver import Socket
from cardhockey.client import Client, Turn
from tests.processes import Service

MATCHES = 200

Play = Callable[[Service, str, float], int]  # plays as a token for so long, and counts its moves


def moves(
    play: Play, playing: int, seconds: float, variables: Mapping[str, str] | None = None
) -> dict[str, float]:
    """Those of its matches that are not `playing` wait for other players."""
    with live.served(variables=variables) as service:
        token = driver.register(service.http)
        for number in range(MATCHES):
            seats = ["me"] * 4 if number < playing else ["me", "open", "open", "open"]
            made = service.http.post(
                "/v1/matches", json={"seats": seats}, headers=driver.bearer(token)
            )
            made.raise_for_status()
        cpu, began = live.cpu_seconds(service), time.perf_counter()
        count = play(service, token, seconds)
        return {
            "moves_per_s": count / (time.perf_counter() - began),
            "server_cpu_us_per_move": 1e6 * (live.cpu_seconds(service) - cpu) / count,
        }


def on_a_socket(service: Service, token: str, seconds: float) -> int:
    class Player(Socket):
        moves = 0

        def hear(self, message: dict[str, Any]) -> None:
            self.moves += message["type"] == "accepted"
            if message["type"] == "turn":
                self.play(message["match"])
            if self.moves == MATCHES * live.PLAYS_PER_MATCH:
                finished.set()

    async def run() -> int:
        player = Player(token)
        await player.connect(service.http.base_url)
        await asyncio.wait([asyncio.create_task(finished.wait())], timeout=seconds)
        player.close()
        return player.moves

    finished = asyncio.Event()
    return asyncio.run(run())


def by_polling(service: Service, token: str, seconds: float) -> int:
    async def run() -> int:
        count, ends = 0, time.perf_counter() + seconds
        with Connection(service.http.base_url, token) as connection:
            while time.perf_counter() < ends and (
                turns := (await connection.get("/v1/me/turns"))["items"]
            ):
                for view in turns:
                    move = random.choice(view["legal_moves"]) | {"version": view["version"]}
                    count += await connection.post(f"/v1/matches/{view['id']}/moves", move)
        return count

    return asyncio.run(run())


def with_the_client(service: Service, token: str, seconds: float) -> int:
    count, ends = 0, time.perf_counter() + seconds
    with Client(service.url, token) as client, client.socket() as socket:
        for message in socket:
            if isinstance(message, Turn):
                socket.move(message.match, random.choice(message.match.view.legal_moves))
                count += 1
            if time.perf_counter() > ends or count == MATCHES * live.PLAYS_PER_MATCH:
                break
    return count
