"""Uploaded bots on a real, durable service: each figure is printed beside its target.

python -m benchmarks.sandbox [--matches N] [--repeated N] [--replies N]

The sandbox is built first, if it has not been. CPU time is that of the service and Redis, so it
means more on a busy machine.

In the tournament that is repeated, one of the bots chooses by the clock, by `random` and by the
order of a set.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

from benchmarks.tournament import Bench, new_bench
from cardhockey.client import Client
from cardhockey.engine.events import MoveMade
from cardhockey.engine.plain import Json
from cardhockey.runners.sandbox.build import build
from tests import processes
from tests.runners.uploads import STARTER, bot

# Whatever could differ between machines decides its moves: the clock, `random` and a set's order.
SEARCHER = bot(
    top="import random, time",
    move="""
    moves, deadline = list(set(view.legal_moves)), time.monotonic() + 0.002
    self.total = getattr(self, "total", 0)
    while time.monotonic() < deadline:
        self.total += random.randrange(100)
    return moves[self.total % len(moves)]
    """,
)
CHECKED = {
    "the starter": (STARTER, "accepted"),
    "a syntax error": (b"def choose(:\n", "rejected"),
    "an import of NumPy": (bot(top="import numpy"), "rejected"),
    "an endless loop at import": (bot(top="while True: pass"), "rejected"),
    "an endless loop in a move": (bot("while True: pass"), "rejected"),
    "endless printing": (bot("while True: print('x' * 80)"), "rejected"),
    "a search of 0.4 s a move": (
        bot("end = time.time() + 0.4\nwhile time.time() < end: sum(range(9999))", "import time"),
        "accepted",
    ),
}


def show(what: str, figure: str, target: str, is_met: bool) -> None:
    print(f"{what:52}{figure:>20}   {target:14}{'met' if is_met else 'MISSED'}", flush=True)


def checked(bench: Bench, file: bytes) -> Json:
    """Upload from a new account, and wait for the verdict. Anyone may then enter it."""
    with Client(bench.server.url) as author:
        author.register("Author")
        headers = {"Authorization": f"Bearer {author.token}"}
        made = bench.server.http.post("/v1/me/submissions", content=file, headers=headers)
        path = made.raise_for_status().headers["Location"]
        while author.request("GET", path)["status"] == "checking":
            time.sleep(0.05)
        return bench.server.http.patch(path, json={"public": True}, headers=headers).json()


def play(bench: Bench, entrants: list[str], matches: int) -> str:
    tournaments = bench.client.tournaments
    cup = tournaments.create(entrants=entrants, matches_per_pairing=matches, seed="same").id
    list(tournaments.follow(cup))
    return cup


def moves_in(bench: Bench, cup: str) -> list[MoveMade]:
    events = (e.event for replay in bench.client.tournaments.replays(cup) for e in replay.entries)
    moves = [event for event in events if isinstance(event, MoveMade)]
    if not moves or any(move.substitute for move in moves):
        raise SystemExit("The bots did not make their own moves.")
    return moves


def verdicts(bench: Bench) -> None:
    for what, (file, expected) in CHECKED.items():
        began = time.perf_counter()
        status = checked(bench, file)["status"]
        seconds = time.perf_counter() - began
        is_met = seconds <= 5 and status == expected
        show(f"Verdict on {what}", f"{status}, {seconds:.1f} s", "within 5 s", is_met)


def throughput(bench: Bench, starters: list[str], matches: int) -> None:
    play(bench, starters, 8)  # so that each worker has started its sandbox
    cpu, began = bench.cpu_seconds(), time.perf_counter()
    cup = play(bench, starters, matches)
    rate, cpu = matches / (time.perf_counter() - began), bench.cpu_seconds() - cpu
    moves_in(bench, cup)
    what = f"{matches} classic matches, {1000 * cpu / matches:.0f} ms of CPU each"
    show(what, f"{rate:.1f} a second", "at least 10", rate >= 10)


@contextmanager
def overloaded(folder: str) -> Iterator[None]:
    """Twice as many busy processes as cores, at the background workers' own priority."""
    spin = [sys.executable, "-c", "import os\nos.nice(10)\nwhile True: pass"]
    with ExitStack() as stack:
        for _ in range(2 * len(os.sched_getaffinity(0))):
            stack.enter_context(processes.Process(folder, spin))
        yield


def repeatability(bench: Bench, starter: str, matches: int) -> None:
    searcher = checked(bench, SEARCHER)["entrant"]
    cup = play(bench, [searcher, starter], matches)
    idle = moves_in(bench, cup)
    with tempfile.TemporaryDirectory() as folder:
        with overloaded(folder):
            same = moves_in(bench, play(bench, [searcher, starter], matches)) == idle
        show(f"{len(idle):,} moves, idle and overloaded", _likeness(same), "identical", same)

        replays, file = Path(folder, "replays.ndjson"), Path(folder, "mine.py")
        replays.write_bytes(bench.client.download(f"/v1/tournaments/{cup}/replays.ndjson"))
        failures = []
        for entrant, source in (searcher, SEARCHER), (starter, STARTER):
            file.write_bytes(source)
            flags = "--entrant", entrant
            ran = processes.cardhockey("bot", "repeat", file, replays, *flags)
            failures += [ran.stdout + ran.stderr] if ran.returncode else []
    same = not failures
    show("The same, by `bot repeat`", _likeness(same), "identical", same)
    print(*failures, sep="", end="")


def beside_a_tournament(bench: Bench, starters: list[str], replies: int) -> None:
    cup = bench.client.tournaments.create(entrants=starters, matches_per_pairing=20_000).id
    waits = bench.time_replies(replies)
    if not bench.client.tournaments.cancel(cup).played:
        raise SystemExit("The tournament played nothing meanwhile.")
    p99 = quantiles(waits, n=100)[98]
    what = f"A house bot's answer meanwhile, p50 {median(waits):.0f} ms"
    show(what, f"p99 {p99:.0f} ms", "within 100 ms", p99 <= 100)


def _likeness(same: bool) -> str:
    return "identical" if same else "different"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--matches", type=int, default=400, help="to time; an even number")
    parser.add_argument("--repeated", type=int, default=12, help="matches to compare; even too")
    parser.add_argument("--replies", type=int, default=1_000, help="of a house bot, to time")
    arguments = parser.parse_args()
    build(progress=print)
    with new_bench({"CARDHOCKEY_UPLOADS": "on"}) as bench:
        verdicts(bench)
        starters = [checked(bench, STARTER)["entrant"] for _ in range(2)]
        throughput(bench, starters, arguments.matches)
        repeatability(bench, starters[0], arguments.repeated)
        beside_a_tournament(bench, starters, arguments.replies)
