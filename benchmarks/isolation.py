"""Does one user's work stall another's? Each load runs beside a live match, on a real `serve`.

python -m benchmarks.isolation [LOAD]...

The live player has a process of its own. It plays three house bots on a clock of two seconds, and
lets the clock run out in other matches. A forfeit is a move that the server made for it in the
first match, or a match of the round robin that was lost on time.

The round robin's house partners make as many moves again, which are not counted.
"""

import asyncio
import os
import random
import signal
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import click
import httpx

from benchmarks.bystander import Bystander
from benchmarks.speed.connection import Connection
from benchmarks.speed.driver import bearer, register
from benchmarks.speed.live import allow_many_files, cpu_seconds, percentiles, served
from benchmarks.speed.socket_driver import Socket
from cardhockey.paging import batches
from tests.processes import Service, are_gone, wait_for

LOADS = ("followers", "cold", "robin", "hosted", "standings", "reconnect", "passwords")
SIMPLE = ["bot:counter", "bot:greedy", "bot:random"]
SLOW_BOT = """
import time

from cardhockey.bots import Bot


class Slow(Bot):
    def choose(self, view, rng):
        time.sleep(0.8)
        return view.legal_moves[0]
"""


class Bench:
    def __init__(self, server: Service, seconds: float) -> None:
        self.server, self.seconds = server, seconds
        self.organiser = register(server.http)

    def post(self, path: str, token: str = "", **body: Any) -> Any:
        reply = self.server.http.post(path, json=body, headers=bearer(token or self.organiser))
        return reply.raise_for_status().json()

    def get(self, path: str) -> Any:
        return self.server.http.get(path).raise_for_status().json()

    def connect(self, token: str = "") -> Connection:
        return Connection(self.server.http.base_url, token)

    def players(self, count: int) -> list[str]:
        return [register(self.server.http) for _ in range(count)]

    def organise(self, players: Sequence[str] = (), **terms: Any) -> str:
        path = f"/v1/tournaments/{self.post('/v1/tournaments', **terms)['id']}"
        for token in players:
            self.post(f"{path}/join", token)
        return path

    @asynccontextmanager
    async def beside(
        self, title: str, clients: Iterable[Coroutine[Any, Any, None]] = ()
    ) -> AsyncIterator[None]:
        """Run these clients and the live player until the block ends, and print how it fared."""
        with Bystander(self.server.url) as bystander:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(client) for client in clients]
                yield
                for task in tasks:
                    task.cancel()
        click.echo(f"\n{title}\n{bystander.report()}")


def spread(seconds: Sequence[float]) -> str:
    if not seconds:
        return "none was answered in time"
    p50, p99 = percentiles(seconds).values()
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, of {len(seconds):,}"


async def read_page(connection: Connection, cup: str) -> int:
    """The requests with which the browser draws a tournament. Returns its version."""
    version: int = (await connection.get(cup))["version"]
    await connection.get(f"{cup}/crosstable")
    await connection.get(f"{cup}/matches?limit=12")
    return version


async def follow(bench: Bench, cup: str, pause: float, reads: list[float]) -> None:
    """A browser: it draws the page again after any event, though no more often than `pause`."""
    await asyncio.sleep(random.random())
    with bench.connect() as page, bench.connect() as stream:
        news = await stream.listen(f"{cup}/events?after={await read_page(page, cup)}")
        while await news.wait():
            news.clear()
            began = time.perf_counter()
            await read_page(page, cup)
            reads.append(time.perf_counter() - began)
            await asyncio.sleep(pause)


async def followers(bench: Bench, cup: str, count: int, pause: float) -> None:
    reads: list[float] = []
    before, clients = bench.get(cup), (follow(bench, cup, pause, reads) for _ in range(count))
    async with bench.beside(f"{count} clients follow {before['total']:,} matches", clients):
        await asyncio.sleep(bench.seconds)
    after = bench.get(cup)
    click.echo(f"  drawing the page     {spread(reads)}")
    click.echo(f"  played meanwhile     {after['played'] - before['played']:,}, {after['status']}")


async def cold(bench: Bench, cup: str, count: int) -> None:
    while (view := bench.get(cup))["played"] < 0.9 * view["total"]:
        await asyncio.sleep(0.5)
    _, *processes = bench.server.descendants("http_server")
    for process in processes:
        os.kill(process.pid, signal.SIGTERM)  # gunicorn starts others
    wait_for(lambda: are_gone(processes))
    with bench.connect() as fresh:  # one that was kept open may have died with its process
        await fresh.get("/readyz")

    async def open_page() -> float:
        with bench.connect() as page:
            began = time.perf_counter()
            await read_page(page, cup)
            return time.perf_counter() - began

    async with bench.beside(f"{count} clients open {view['played']:,} results on a new API"):
        waits = await asyncio.gather(*(open_page() for _ in range(count)))
        await asyncio.sleep(1.5)  # for a clock to run out
    click.echo(f"  opening the page     {spread(waits)}")


async def remote_bot(bench: Bench, token: str, counts: Counter[str], *, resign: bool) -> None:
    """The loop that the API's manual gives: ask for turns, and move in each."""
    with bench.connect(token) as connection:
        while True:
            for match in (await connection.get("/v1/me/turns?wait=20"))["items"]:
                move = {"type": "resign"} if resign else random.choice(match["legal_moves"])
                path = f"/v1/matches/{match['id']}/moves"
                if await connection.post(path, move | {"version": match["version"]}):
                    counts["moves"] += 1


async def pace(bench: Bench, title: str, players: Sequence[str], seconds: float) -> float:
    """The moves a second that these players post, once they are all under way."""
    counts: Counter[str] = Counter()
    async with bench.beside(title, (remote_bot(bench, p, counts, resign=False) for p in players)):
        await asyncio.sleep(1)
        counts.clear()
        cpu, began = cpu_seconds(bench.server), time.perf_counter()
        await asyncio.sleep(seconds)
        moves = counts["moves"]
        cost = 1000 * (cpu_seconds(bench.server) - cpu) / max(moves, 1)
        rate = moves / (time.perf_counter() - began)
    click.echo(f"  posted moves         {rate:,.0f} a second, {cost:.2f} ms of server CPU each")
    return rate


async def robin(bench: Bench, count: int) -> None:
    """Only moves that are posted count. In the tournament, house partners make as many again."""
    players = bench.players(count)
    for _ in range(2 * count):  # as many as the tournament has at once
        first, *others = random.sample(players, 4)
        match = bench.post("/v1/matches", first, seats=["me", "open", "open", "open"])["id"]
        for token in others:
            bench.post(f"/v1/matches/{match}/join", token)
    title = f"{count} remote bots in plain matches, four to a match"
    plain = await pace(bench, title, players, bench.seconds * 2 / 3)  # before any match ends

    players = bench.players(count)
    cup = bench.organise(players, registration="open", matches_per_pairing=2)
    bench.post(f"{cup}/start")
    title = f"A round robin of {count} remote bots, with house partners"
    rate = await pace(bench, title, players, 3 * bench.seconds)  # for matches to end and begin
    view = bench.post(f"{cup}/cancel")
    forfeits = sum(row["forfeits"] for row in view["standings"])
    click.echo(f"  share of plain pace  {rate / plain:.2f} (target: 0.5 or more)")
    click.echo(f"  matches forfeited    {forfeits} of {view['played']} (target: none)")


async def hosted(bench: Bench, count: int) -> None:
    players = bench.players(count)
    for token in players:
        bench.post("/v1/matches", token, seats=["me", *["bot:slow"] * 3])
    counts: Counter[str] = Counter()
    clients = (remote_bot(bench, token, counts, resign=False) for token in players)
    async with bench.beside(f"A hosted bot that takes 0.8 s, in {count} matches", clients):
        await asyncio.sleep(bench.seconds)
    click.echo(f"  its opponents' moves {counts['moves']}")


async def read_standings(bench: Bench, cup: str, reads: list[float], *, tagged: bool) -> None:
    with bench.connect() as connection:
        while True:
            began = time.perf_counter()
            await connection.fetch(cup, tagged=tagged)
            reads.append(time.perf_counter() - began)
            await asyncio.sleep(0.05)


async def standings(bench: Bench, count: int) -> None:
    """A Swiss whose entrants resign at once, so that its standings keep changing."""
    players, terms = bench.players(count), {"format": "swiss", "turn_seconds": 60}
    cup = bench.organise(players, registration="open", matches_per_pairing=2, **terms)
    reads: dict[bool, list[float]] = {False: [], True: []}
    clients = [remote_bot(bench, token, Counter(), resign=True) for token in players]
    clients += [read_standings(bench, cup, reads[tagged], tagged=tagged) for tagged in reads]
    async with bench.beside(f"A Swiss of {count} starts, and its standings are read", clients):
        await asyncio.sleep(1)
        await asyncio.to_thread(bench.post, f"{cup}/start")
        await asyncio.sleep(bench.seconds)
    view = bench.post(f"{cup}/cancel")
    click.echo(f"  played meanwhile     {view['played']:,}, into round {view['round']}")
    for tagged, title in (False, "reading"), (True, "with If-None-Match"):
        click.echo(f"  {title:<21}{spread(reads[tagged])}")
        with bench.connect() as connection:
            began = time.perf_counter()
            for _ in range(200):
                await connection.fetch(cup, tagged=tagged)
        click.echo(f"    once it is over    {1000 * (time.perf_counter() - began) / 200:.1f} ms")


async def reconnect(bench: Bench, count: int) -> None:
    """Each socket has an account of its own, and four of them share a match."""
    allow_many_files()
    players, url, waits = bench.players(count), bench.server.http.base_url, []
    for first, *others in batches(players, 4):
        match = bench.post("/v1/matches", first, seats=["me", "open", "open", "open"])["id"]
        for token in others:
            bench.post(f"/v1/matches/{match}/join", token)

    async def connect_all() -> list[Socket]:
        sockets = list(map(Socket, players))
        await asyncio.gather(*(each.connect(url) for each in sockets))
        return sockets

    sockets = await connect_all()
    await asyncio.sleep(2)
    async with bench.beside(f"{count:,} sockets close and connect again at once, three times"):
        for _ in range(3):
            began = time.perf_counter()
            for each in sockets:
                each.close()
            sockets = await connect_all()
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(1)
    for each in sockets:
        each.close()
    click.echo(f"  all are back after   {max(waits):.1f} s at most")


async def passwords(bench: Bench, count: int) -> None:
    proof, waits = {"handle": "organiser", "password": "top shelf, glove side"}, list[float]()
    bench.server.http.put("/v1/me/credentials", json=proof, headers=bearer(bench.organiser))

    async def sign_in() -> None:
        async with httpx.AsyncClient(base_url=bench.server.url, trust_env=False) as http:
            while True:
                began = time.perf_counter()
                (await http.post("/v1/sessions", json=proof, timeout=60)).raise_for_status()
                waits.append(time.perf_counter() - began)

    clients = (sign_in() for _ in range(count))
    async with bench.beside(f"{count} clients sign in with a password, again and again", clients):
        await asyncio.sleep(bench.seconds)
    click.echo(f"  signing in           {spread(waits)}")


@click.command(help=__doc__)
@click.argument("loads", nargs=-1, type=click.Choice(LOADS))
@click.option("--seconds", default=15.0, show_default=True, help="How long each load lasts.")
@click.option("--matches", default=50_000, show_default=True, help="In the followed tournament.")
@click.option("--followers", "following", default=150, show_default=True)
@click.option("--pause", default=0.7, show_default=True, help="A follower's rest between reads.")
@click.option("--openers", default=100, show_default=True)
@click.option("--bots", default=60, show_default=True, help="In the round robin.")
@click.option("--slow-matches", default=8, show_default=True)
@click.option("--sockets", default=2_000, show_default=True, help="That connect again at once.")
@click.option("--entrants", "fields", multiple=True, default=(256, 512), show_default=True)
def main(loads: Sequence[str], seconds: float, **sizes: Any) -> None:
    loads = loads or LOADS
    with tempfile.TemporaryDirectory() as bots:
        Path(bots, "slow.py").write_text(SLOW_BOT)
        with served(f"--bots-dir={bots}") as server:
            bench = Bench(server, seconds)
            if "followers" in loads or "cold" in loads:
                each = max(round(sizes["matches"] / 6), 1) * 2
                cup = bench.organise(entrants=SIMPLE, matches_per_pairing=each)
                if "followers" in loads:
                    asyncio.run(followers(bench, cup, sizes["following"], sizes["pause"]))
                if "cold" in loads:
                    asyncio.run(cold(bench, cup, sizes["openers"]))
                server.http.post(f"{cup}/cancel", headers=bearer(bench.organiser))
            if "robin" in loads:
                asyncio.run(robin(bench, sizes["bots"]))
            for field in sizes["fields"] if "standings" in loads else ():
                asyncio.run(standings(bench, field))
            if "hosted" in loads:
                asyncio.run(hosted(bench, sizes["slow_matches"]))
            if "reconnect" in loads:
                asyncio.run(reconnect(bench, sizes["sockets"]))
            if "passwords" in loads:
                asyncio.run(passwords(bench, 20))


if __name__ == "__main__":
    main()
