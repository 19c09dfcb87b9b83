"""The working tree's speed beside an earlier commit's. Needs Linux, git and redis-server.

python -m benchmarks.releases [PART]...

The two take turns, and each run starts its own processes. Both use the libraries that are
installed here. The same client drives both, over HTTP or as a child process. The parts from
`socket` on need a commit that has the socket, and `sandbox` one that has the sandbox.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

import click

from benchmarks import tournament
from benchmarks.speed import accounts, duels, live
from benchmarks.speed.socket_driver import SocketPlayer
from tests.compatibility.history import FIRST_RELEASE, ROOT, export, importing_from
from tests.processes import environment

Variables = Mapping[str, str]  # they choose whose packages a process imports

STARTER = ROOT / "service/cardhockey/kit/starter_bot.py"

USUAL = ("moves", "tournament", "expert")
OF_PLAY = ("socket", "pub", "clocks", "spectators", "split")
OF_ONE_ACCOUNT = ("account", "client", "polls", "one-turn")


def moves(matches: int, seconds: float, variables: Variables, **load: Any) -> float:
    return live.moves(matches, seconds, variables, **load)["moves_per_s"]


def split(matches: int, seconds: float, variables: Variables) -> float:
    """Connections are spread at random, so seven matches in eight have players at both."""
    return moves(
        matches, seconds, {**variables, "CARDHOCKEY_API_PROCESSES": "2"}, kind=SocketPlayer
    )


def one_account(play: accounts.Play, playing: int, seconds: float, variables: Variables) -> float:
    return accounts.moves(play, playing, seconds, variables)["moves_per_s"]


def stored_matches(matches: int, variables: Variables) -> float:
    with tournament.new_bench(variables) as bench:
        live.wait_until_quiet(bench.server)
        began = time.perf_counter()
        _, played = bench.play(matches)
        return played / (time.perf_counter() - began)


def play_outs(seconds: float, variables: Variables) -> float:
    return float(python(variables, str(ROOT / "benchmarks/speed/playouts.py"), str(seconds)))


def python(variables: Variables, *arguments: str) -> str:
    command = [sys.executable, "-P", *arguments]
    return subprocess.check_output(command, env=environment(variables), text=True)


def prepare(source: Path) -> Variables:
    """Make sure that these packages are the ones imported, and compile their expert."""
    variables = importing_from(source)
    found = python(variables, "-c", "import cardhockey.bots.expert.search as s; print(s.__file__)")
    if not Path(found.strip()).is_relative_to(source):
        raise click.ClickException(f"Python imports {found.strip()}, which is not in {source}.")
    return variables


def compare(
    title: str, measure: Callable[[Variables], float], sides: Mapping[str, Variables], runs: int
) -> None:
    figures: dict[str, list[float]] = {name: [] for name in sides}
    for run in range(runs):
        for name in reversed(sides) if run % 2 else sides:  # neither always goes first
            figures[name].append(measure(sides[name]))
    click.echo(title)
    for name, found in figures.items():
        digits = int(max(found) < 100)
        each = ", ".join(f"{figure:,.{digits}f}" for figure in found)
        click.echo(f"  {name:14}{statistics.median(found):12,.{digits}f}   median of {each}")
    before, now = map(statistics.median, figures.values())
    click.echo(f"  {'ratio':14}{now / before:12.2f}")


@click.command(help=__doc__)
@click.argument(
    "parts", nargs=-1, type=click.Choice([*USUAL, *OF_PLAY, *OF_ONE_ACCOUNT, "sandbox"])
)
@click.option("--commit", default=FIRST_RELEASE, show_default=True, help="What to compare with.")
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1))
@click.option(
    "--seconds",
    default=5.0,
    show_default=True,
    type=click.FloatRange(0, min_open=True),
    help="The least time of play or of search in a run.",
)
@click.option("--matches", default=64, show_default=True, help="Matches at once, for moves.")
@click.option("--stored", default=2_000, show_default=True, help="Matches in the tournament.")
def main(
    parts: Sequence[str], commit: str, runs: int, seconds: float, matches: int, stored: int
) -> None:
    on_sockets, many = partial(moves, matches, seconds, kind=SocketPlayer), accounts.MATCHES
    measures = {
        "moves": (
            f"HTTP moves a second, {matches} matches at once",
            partial(moves, matches, seconds),
        ),
        "tournament": ("Stored tournament matches a second", partial(stored_matches, stored)),
        "expert": ("Expert play-outs a second of CPU", partial(play_outs, seconds)),
        "socket": (f"Socket moves a second, {matches} matches at once", on_sockets),
        "pub": ("The same in `pub`", partial(on_sockets, ruleset="pub")),
        "clocks": ("The same with clocks", partial(on_sockets, turn_seconds=10)),
        "spectators": ("The same with four spectators each", partial(on_sockets, spectators=4)),
        "split": ("The same with two API processes", partial(split, matches, seconds)),
        "account": (
            f"Moves a second of one socket with {many} matches",
            partial(one_account, accounts.on_a_socket, many, seconds),
        ),
        "client": (
            "The same through the Python client",
            partial(one_account, accounts.with_the_client, many, seconds),
        ),
        "polls": (
            "The same by asking for turns over HTTP",
            partial(one_account, accounts.by_polling, many, seconds),
        ),
        "one-turn": (
            "The same when only one of the matches is being played",
            partial(one_account, accounts.by_polling, 1, seconds),
        ),
        "sandbox": (
            "Matches a second of two starters in the sandbox, in one job",
            partial(duels.matches_a_second, STARTER, 2 * ceil(10 * seconds)),
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        try:
            export(commit, folder)
        except subprocess.CalledProcessError as error:
            raise click.ClickException(
                f"git cannot export {commit}: {error.stderr.decode()}"
            ) from None
        sides = {commit: prepare(Path(folder)), "working tree": prepare(ROOT)}
        for part in parts or USUAL:
            compare(*measures[part], sides, runs)


if __name__ == "__main__":
    main()
