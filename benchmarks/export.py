"""The time and memory that exporting a tournament takes, and what it does to live play.

python -m benchmarks.export [--matches N] [--ruleset NAME] [--way WAY ...]

A real service plays the tournament first. Each way is then run on a tenth of the matches and on all
of them, which shows whether memory grows. The last part times a live player's moves, with and
without four downloads going on. Linux only.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event

import pyarrow.parquet

from benchmarks.bystander import Bystander
from cardhockey.client import Client
from tests import processes

FLAGS = ("--api-processes=1", "--background-workers=2")
SETTINGS = {"CARDHOCKEY_RATE_LIMITS": "off", "CARDHOCKEY_UPLOADS": "off"}
WATCHED_SECONDS = 5
DOWNLOADS_AT_ONCE = 4
CARDS_A_MATCH = 156  # or more, with overtime


def play(server: processes.Service, matches: int, ruleset: str) -> str:
    with Client(server.url, timeout=120) as client:
        client.register("Benchmark")
        terms = {"entrants": ["bot:greedy", "bot:random"], "matches_per_pairing": matches}
        cup = client.tournaments.create(ruleset=ruleset, **terms).id
        for _ in client.tournaments.follow(cup):
            pass
    return cup


def download(server: processes.Service, cup: str, folder: Path) -> tuple[int, int, str]:
    """The rows, the bytes that were sent, and the reader's costs."""
    with server.http.stream("GET", f"/v1/tournaments/{cup}/plays.csv") as reply:
        lines = sum(chunk.count(b"\n") for chunk in reply.raise_for_status().iter_bytes())
        return lines - 1, reply.num_bytes_downloaded, ""


def command(suffix: str, server: processes.Service, cup: str, folder: Path) -> tuple[int, int, str]:
    file = folder / f"plays.{suffix}"
    flags = [f"--url={server.url}", f"--tournament={cup}", f"--plays={file}"]
    arguments = [*map(str, processes.CARDHOCKEY), "export", *flags]
    with subprocess.Popen(arguments, env=processes.environment(), stderr=subprocess.PIPE) as child:
        meter, costs = Meter(child.pid), ""
        while child.poll() is None:
            with suppress(OSError, TypeError):  # it has just ended
                costs = f"{meter.cpu_seconds():5.1f} s CPU, {meter.peak_megabytes():4.0f} MB"
            time.sleep(0.05)
        if child.returncode:
            raise SystemExit(child.stderr.read().decode())
    if suffix == "parquet":
        rows = pyarrow.parquet.read_metadata(file).num_rows
    else:
        with file.open("rb") as lines:
            rows = sum(1 for _ in lines) - 1
    return rows, file.stat().st_size, costs


WAYS: dict[str, Callable[[processes.Service, str, Path], tuple[int, int, str]]] = {
    "route": download,
    "parquet": partial(command, "parquet"),
    "csv": partial(command, "csv"),
}


class Meter:
    def __init__(self, pid: int) -> None:
        self._proc = Path(f"/proc/{pid}")

    def forget_peak(self) -> None:
        (self._proc / "clear_refs").write_text("5")

    def peak_megabytes(self) -> float:
        return int(re.search(r"VmHWM:\s*(\d+)", (self._proc / "status").read_text())[1]) / 1e3

    def cpu_seconds(self) -> float:
        fields = (self._proc / "stat").read_bytes().rpartition(b") ")[2].split()
        return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")


def measure(server: processes.Service, way: str, matches: int, cup: str, folder: Path) -> None:
    api = Meter(server.descendants("http_server")[-1].pid)
    api.forget_peak()
    began, spent = time.monotonic(), api.cpu_seconds()
    rows, size, costs = WAYS[way](server, cup, folder)
    if rows < CARDS_A_MATCH * matches:
        raise SystemExit(f"{way} gave only {rows:,} rows for {matches:,} matches.")
    print(
        f"{way:8} {matches:7,} matches {rows:10,} rows {size / 1e6:7.1f} MB"
        f" in {time.monotonic() - began:5.1f} s. API: {api.cpu_seconds() - spent:5.1f} s CPU,"
        f" {api.peak_megabytes():4.0f} MB. {costs and f'Command: {costs}'}",
        flush=True,
    )


@contextmanager
def downloading(server: processes.Service, cup: str, count: int) -> Iterator[None]:
    def again_and_again() -> None:
        while not stop.is_set():
            with server.http.stream("GET", f"/v1/tournaments/{cup}/plays.csv") as reply:
                for _ in reply.raise_for_status().iter_raw():
                    if stop.is_set():
                        return

    stop = Event()
    with ThreadPoolExecutor() as threads:
        readers = [threads.submit(again_and_again) for _ in range(count)]
        try:
            yield
        finally:
            stop.set()
    for reader in readers:
        reader.result()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--matches", type=int, default=50_000, help="a multiple of 20")
    parser.add_argument("--ruleset", default="classic")
    parser.add_argument("--way", nargs="*", choices=WAYS, default=["route", "parquet"])
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        processes.serve(folder, *FLAGS, env=SETTINGS) as server,
    ):
        cups = {n: play(server, n, given.ruleset) for n in (given.matches // 10, given.matches)}
        for way in given.way:
            for matches, cup in cups.items():
                measure(server, way, matches, cup, Path(folder))
        for count in (0, DOWNLOADS_AT_ONCE):
            with downloading(server, cups[given.matches], count), Bystander(server.url) as player:
                time.sleep(WATCHED_SECONDS)
            print(f"With {count} downloads going on:\n{player.report()}")


if __name__ == "__main__":
    main()
