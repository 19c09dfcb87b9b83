"""Deadline night: a class that uploads on one evening, with some bots that use their budget.

python -m benchmarks.deadline [rush] [final] [testing]

A *heavy* bot searches for 0.2 s a move on its own clock. The others are starters. Each part gets a
new Redis and a new `cardhockey serve` with two background workers.

rush     300 students upload to a ladder, one a second, and every tenth bot is heavy. It is run
         again with starters in the heavy bots' place, to see what the others lost by them.
final    A small class with one heavy bot closes its ladder. The estimate is held to the clock.
testing  20 students each test a heavy bot in a tournament, while another uploads starters.
"""

import argparse
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.bystander import Bystander
from benchmarks.speed.live import percentiles
from benchmarks.tournament import Bench, new_bench
from cardhockey.client import Client
from tests.processes import wait_for
from tests.runners.uploads import STARTER, bot

HEAVY = bot("end = time.time() + 0.2\nwhile time.time() < end: sum(range(9999))", "import time")


class Entry(NamedTuple):
    submission: str
    is_heavy: bool
    sent_at: float
    verdict_seconds: float


@contextmanager
def warm_bench() -> Iterator[Bench]:
    with new_bench({"CARDHOCKEY_UPLOADS": "on"}) as bench:
        enter(bench, is_heavy=False)
        yield bench


def enter(bench: Bench, is_heavy: bool, ladder: str | None = None) -> Entry:
    with Client(bench.server.url, timeout=60) as student:
        student.register("Student")
        file, began = (HEAVY if is_heavy else STARTER) + b"# %d\n" % time.time_ns(), time.time()
        made = student.submissions.upload(file, ruleset="classic")
        if ladder:
            student.ladders.enter(ladder, made.id)
        assert student.submissions.verdict(made.id).status == "accepted"
        entry = Entry(made.id, is_heavy, began, time.time() - began)
        student.submissions.set_public(made.id)
        return entry


def show(what: str, seconds: list[float], target: str) -> None:
    middle, slow = (each / 1000 for each in percentiles(seconds).values())
    print(
        f"  {what:21}p50 {middle:.1f} s, p99 {slow:.1f} s, at most {max(seconds):.1f} s ({target})"
    )


def rush(students: int, gap: float, with_heavy: bool) -> int:
    """Returns the pairs that the nine in ten who are always light have played."""
    with warm_bench() as bench, ThreadPoolExecutor(64) as pool:
        ladders = bench.client.ladders
        ladder, rated_at, sent = ladders.create(registration="open", baseline_pairs=100).id, {}, []
        with Bystander(bench.server.url) as bystander:
            cpu, began = bench.cpu_seconds(), time.time()
            while (spent := time.time() - began) < students * gap + 10:
                while len(sent) < min(spent / gap, students):
                    is_heavy = with_heavy and len(sent) % 10 == 0
                    sent.append(pool.submit(enter, bench, is_heavy, ladder))
                for row in (view := ladders.get(ladder)).standings:
                    if row.rating is not None:
                        rated_at.setdefault(row.submission, time.time())
                time.sleep(0.5)
            cores = (bench.cpu_seconds() - cpu) / spent
        entries, pairs = (
            [each.result() for each in sent],
            {r.submission: r.pairs for r in view.standings},
        )
        light = [each for place, each in enumerate(entries) if place % 10]
        print(f"{students} students, {sum(each.is_heavy for each in entries)} with heavy bots")
        show("a verdict", [each.verdict_seconds for each in entries], "target: 5 s at p99")
        waits = [rated_at.get(each.submission, float("inf")) - each.sent_at for each in light]
        show("a light one's rating", waits, "target: 10 s")
        print(f"  {view.played / spent:.1f} pairs a second, with {cores:.2f} cores busy")
        print(f"{bystander.report()}\n  {view.estimate}")
        return sum(pairs.get(each.submission, 0) for each in light)


def final(students: int, matches: int) -> None:
    with warm_bench() as bench:
        ladders = bench.client.ladders
        ladder = ladders.create(registration="open", final_matches=matches, baseline_pairs=1).id
        for place in range(students):
            enter(bench, place == 0, ladder)
        wait_for(lambda: all(row.pairs for row in ladders.get(ladder).standings), "a pair each")
        told, began = ladders.get(ladder).estimate.final, time.time()
        closed = ladders.close(ladder)
        for each in closed.final, closed.baseline_tournament:
            *_, _ = bench.client.tournaments.follow(each)
        seconds = time.time() - began
        print(f"A close of {told.matches_left} matches among {students}, one of them heavy")
        print(f"  told {told.seconds_left} s, took {seconds:.0f} s (target: within 1.5 times)")


def testing(students: int, uploads: int) -> None:
    with warm_bench() as bench:
        heavy = f"bot:upload.{enter(bench, is_heavy=True).submission}"
        for _ in range(students):
            with Client(bench.server.url) as student:
                student.register("Tester")
                student.tournaments.create(entrants=[heavy, "bot:counter"], matches_per_pairing=20)
        waits = []
        for _ in range(uploads):
            waits.append(enter(bench, is_heavy=False).verdict_seconds)
            time.sleep(1)
        print(f"Beside {students} tournaments of a heavy bot")
        show("a verdict", waits, "target: 5 s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["rush", "final", "testing"])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--gap", type=float, default=1, help="seconds between two uploads")
    flags = parser.parse_args()
    if "rush" in flags.parts:
        beside, alone = (rush(flags.students, flags.gap, each) for each in (True, False))
        print(f"Light versions kept {beside / alone:.0%} of their pairs (target: 50%)")
    if "final" in flags.parts:
        final(students=8, matches=14)
    if "testing" in flags.parts:
        testing(students=20, uploads=20)


if __name__ == "__main__":
    main()
