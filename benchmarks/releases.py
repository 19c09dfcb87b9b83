"""The working tree's speed beside an earlier commit's. Needs Linux, git and redis-server.

python -m benchmarks.releases [moves] [tournament] [expert]

The two take turns, and each run starts its own processes. Both use the libraries that are
installed here. The same client drives both, over HTTP or as a child process.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import click

from benchmarks import tournament
from benchmarks.speed import live
from tests.compatibility.history import FIRST_RELEASE, ROOT, export, importing_from
from tests.processes import environment

Variables = Mapping[str, str]  # they choose whose packages a process imports


def moves(matches: int, seconds: float, variables: Variables) -> float:
    return live.moves(matches, seconds, variables)["moves_per_s"]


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
        each = ", ".join(f"{figure:,.0f}" for figure in found)
        click.echo(f"  {name:14}{statistics.median(found):12,.0f}   median of {each}")
    before, now = map(statistics.median, figures.values())
    click.echo(f"  {'ratio':14}{now / before:12.2f}")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["moves", "tournament", "expert"]))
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
    measures = {
        "moves": (
            f"HTTP moves a second, {matches} matches at once",
            partial(moves, matches, seconds),
        ),
        "tournament": ("Stored tournament matches a second", partial(stored_matches, stored)),
        "expert": ("Expert play-outs a second of CPU", partial(play_outs, seconds)),
    }
    with tempfile.TemporaryDirectory() as folder:
        try:
            export(commit, folder)
        except subprocess.CalledProcessError as error:
            raise click.ClickException(
                f"git cannot export {commit}: {error.stderr.decode()}"
            ) from None
        sides = {commit: prepare(Path(folder)), "working tree": prepare(ROOT)}
        for part in parts or measures:
            compare(*measures[part], sides, runs)


if __name__ == "__main__":
    main()
