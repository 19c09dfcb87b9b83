"""What one account can make the whole server hold. Each load gets a new `cardhockey serve`.

python -m benchmarks.ceilings [unfinished] [finished] [sandboxes]

The quotas of accounts are off, since anyone can open more accounts. Memory is the proportional set
size, so a page that processes share counts once. It is read ten times a second.

unfinished  Folders of 60 MB, each sent but for its last byte. 98 go to a tournament that does not
            exist, and then 30 to one that does.
finished    50 such folders at once, beside a live match. A sender that is refused tries again.
sandboxes   One account plays 70 matches at once, each with three seats of a bot that holds 95 MB.
"""

import os
import select
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.client import HTTPResponse
from zipfile import ZIP_STORED

import click

from benchmarks.bystander import Bystander
from benchmarks.speed.live import memory_mb, served
from cardhockey.client import Client
from tests.processes import Service
from tests.runners.uploads import STARTER, bot, zipped

STUDENTS = [f"s{number}" for number in range(1001, 1009)]
LARGE_BOT = bot(top="NOTES = bytearray(b'x') * 95_000_000")
SANDBOX = "sandbox.host"


@contextmanager
def organiser(**variables: str) -> Iterator[tuple[Service, Client]]:
    settings = {"CARDHOCKEY_UPLOADS": "on", "CARDHOCKEY_WARM_UP": "off", **variables}
    with served(variables=settings) as server, Client(server.url, timeout=120) as client:
        client.register("Benchmark")
        client.submissions.verdict(client.submissions.upload(STARTER, ruleset="classic").id)
        yield server, client


@contextmanager
def watching(server: Service, containing: str = "") -> Iterator[list[float]]:
    """The megabytes of some of the server's processes, from the block's start to its end."""
    readings, ended = [memory_mb(server, containing, "Pss")], threading.Event()

    def watch() -> None:
        while not ended.wait(0.1):
            with suppress(OSError, ValueError):  # one of them has just ended
                readings.append(memory_mb(server, containing, "Pss"))

    (thread := threading.Thread(target=watch)).start()
    try:
        yield readings
    finally:
        ended.set()
        thread.join()


def class_folder() -> bytes:
    def files() -> dict[str, bytes]:
        return {"bot.py": STARTER, "book.bin": os.urandom(7_800_000)}

    return zipped({f"{each}.zip": zipped(files(), ZIP_STORED) for each in STUDENTS}, ZIP_STORED)


def course(client: Client) -> str:
    cup = client.request("POST", "/v1/tournaments", json={})["id"]
    roster = "\n".join(["Student ID", *STUDENTS]).encode()
    client.request("POST", f"/v1/tournaments/{cup}/roster", content=roster)
    return str(cup)


def send(server: Service, client: Client, cup: str, folder: bytes, short: int = 0) -> socket.socket:
    line = socket.create_connection(("127.0.0.1", server.http.base_url.port), 600)
    head = (
        f"POST /v1/tournaments/{cup}/folder HTTP/1.1\r\nHost: x\r\n"
        f"Authorization: Bearer {client.token}\r\nContent-Length: {len(folder)}\r\n\r\n"
    )
    line.sendall(head.encode())
    line.sendall(memoryview(folder)[: len(folder) - short])
    return line


def status_on(line: socket.socket) -> int:
    with HTTPResponse(line) as reply:
        reply.begin()
        reply.read()
        return reply.status


def unfinished() -> None:
    folder = class_folder()
    with organiser() as (server, client):
        for count, cup, what in ((98, "a" * 20, "does not exist"), (30, course(client), "exists")):
            with ExitStack() as stack, watching(server, "http_server") as megabytes:
                lines = [
                    stack.enter_context(send(server, client, cup, folder, 1)) for _ in range(count)
                ]
                time.sleep(1)
                answered = select.select(lines, [], [], 0)[0]
                answers = Counter(status_on(x) if x in answered else "waiting" for x in lines)
            click.echo(
                f"{count} unfinished folders, for a tournament that {what}: {dict(answers)}\n"
                f"  the API grows by     {max(megabytes) - megabytes[0]:.0f} MB (target: 300 MB)"
            )


def finished() -> None:
    folder, answers = class_folder(), Counter[int]()

    def deliver(cup: str) -> None:
        while True:
            with send(server, client, cup, folder) as line:
                answers[status := status_on(line)] += 1
            if status != 503:
                return
            time.sleep(5)  # as Retry-After says

    with organiser() as (server, client):
        cups = [course(client)] * 50
        with Bystander(server.url) as bystander, watching(server, "http_server") as megabytes:
            began = time.perf_counter()
            with ThreadPoolExecutor(len(cups)) as senders:
                list(senders.map(deliver, cups))
            seconds = time.perf_counter() - began
    click.echo(
        f"50 finished folders, in {seconds:.0f} s: {dict(answers)} (target: moves under 250 ms)\n"
        f"  the API grows by     {max(megabytes) - megabytes[0]:.0f} MB\n{bystander.report()}"
    )


def play(client: Client, entrant: str, turns: int) -> int:
    """Some turns of a match, which is then left open. Returns how many faults its bots made."""
    match = client.matches.create(seats=["me", *[entrant] * 3])
    while not match.over and turns:
        if match.view.legal_moves:
            match, turns = client.move(match, match.view.legal_moves[0]), turns - 1
        else:
            wait = {"after": match.version, "wait": 30}
            client.request("GET", f"/v1/matches/{match.id}/events", params=wait)
            match = client.matches.get(match.id)
    events = client.request("GET", f"/v1/matches/{match.id}/events")["events"]
    return sum(bool(event.get("substitute")) for event in events)


def sandboxes(total_mb: int | None, turns: int) -> None:
    ceiling = {"CARDHOCKEY_SANDBOX_TOTAL_MB": str(total_mb)} if total_mb else {}
    with organiser(**ceiling) as (server, client):
        made = client.submissions.upload(LARGE_BOT, ruleset="classic")
        entrant = client.submissions.verdict(made.id).entrant
        with watching(server, SANDBOX) as held, watching(server) as everything:
            began = time.perf_counter()
            with ThreadPoolExecutor(70) as players:
                faults = sum(players.map(partial(play, client, entrant), [turns] * 70))
            seconds = time.perf_counter() - began
    click.echo(
        f"70 matches with a bot of 95 MB, {turns} turns of each in {seconds:.0f} s\n"
        f"  the sandboxes hold   {max(held):,.0f} MB at most (ceiling: {total_mb or 'default'})\n"
        f"  the whole server     {max(everything):,.0f} MB at most\n"
        f"  bots' faults         {faults} (target: none)"
    )


@click.command(help=__doc__)
@click.argument("loads", nargs=-1, type=click.Choice(["unfinished", "finished", "sandboxes"]))
@click.option("--total-mb", type=int, help="CARDHOCKEY_SANDBOX_TOTAL_MB. Default: the server's.")
@click.option("--turns", default=3, help="That the player takes in each of the 70 matches.")
def main(loads: tuple[str, ...], total_mb: int | None, turns: int) -> None:
    known = {
        "unfinished": unfinished,
        "finished": finished,
        "sandboxes": partial(sandboxes, total_mb, turns),
    }
    for name in loads or known:
        known[name]()


if __name__ == "__main__":
    main()
