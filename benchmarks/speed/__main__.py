"""Speed and memory of the service. Needs Linux and redis-server. See docs/performance.md.

python -m benchmarks.speed [socket] [moves] [bots] [fold] [engine] [idle] [idle-sockets] [scale]

The server, Redis and the program that drives the load all share the machine. The server is
`cardhockey serve` as it comes: it validates every move, logs every HTTP request, and writes every
move to disk (`appendfsync always`). Only the rate limits are off.

In `socket` and `moves`, each match has four connected clients, which play a random card as soon as
they see that it is their turn. Creating a match, joining it and connecting are not timed. In
`socket`, each client has one connection, on which it gets every event and its own turns. In
`moves`, each client follows a stream and posts its moves over HTTP.

The server's CPU time is that of the API, Redis and the workers, whose part is also given apart.

`--peer` names another server's benchmark, which is run in turn with ours. It is given `--matches`,
`--seconds` and `--timeout`, and must print one line of JSON.

In `idle-sockets`, each socket has an account of its own. Sizes are proportional set sizes, which
count shared memory once, while the resident size counts it in each process.

In `scale`, a page is 50 matches from the public list, from the player's own list, or from their
past matches with a filter.
"""

import json
import shlex
import statistics
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from benchmarks.speed import live, stored
from benchmarks.speed.driver import HttpPlayer, Player
from benchmarks.speed.socket_driver import SocketPlayer

Figures = dict[str, Any]

PARTS = ("socket", "moves", "bots", "fold", "engine", "idle", "idle-sockets", "scale")
PLAYERS: dict[str, type[Player]] = {"socket": SocketPlayer, "moves": HttpPlayer}


def run_peer(command: str, matches: int, seconds: int) -> Figures:
    flags = ["--matches", str(matches), "--seconds", str(seconds), "--timeout", "600"]
    figures: Figures = json.loads(subprocess.check_output([*shlex.split(command), *flags]))
    return figures


def in_turn(runs: int, contenders: dict[str, Callable[[], Figures]]) -> list[Figures]:
    """Run each contender once, then again, and print the median of each figure."""
    rounds = [{name: measure() for name, measure in contenders.items()} for _ in range(runs)]
    printed = []
    for name in contenders:
        found = [each[name] for each in rounds]
        numbers = [key for key, value in found[0].items() if not isinstance(value, str)]
        medians = {key: round(statistics.median(each[key] for each in found), 2) for key in numbers}
        click.echo(f"{name}: {json.dumps(medians)}")
        printed.append(medians)
    return printed


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--runs", default=3, show_default=True)
@click.option("--seconds", default=4, show_default=True, help="The least time of play to measure.")
@click.option("--matches", "sizes", multiple=True, default=(16, 64), help="Concurrent matches.")
@click.option("--peer", "peers", multiple=True, help="A command that measures another server.")
@click.option("--api-processes", "processes", multiple=True, help="Also play with so many.")
@click.option("--embedded", is_flag=True, help="Play moves on the embedded store, not on Redis.")
@click.option("--streams", default=5_000, show_default=True, help="Idle streams or sockets.")
@click.option("--stored", "counts", multiple=True, default=(1_000, 100_000), help="Stored matches.")
def main(
    parts: Sequence[str],
    runs: int,
    seconds: int,
    sizes: Sequence[int],
    peers: Sequence[str],
    processes: Sequence[str],
    embedded: bool,
    streams: int,
    counts: Sequence[int],
) -> None:
    for part in parts or PARTS:
        if part in PLAYERS:
            for size in sizes:
                own = partial(live.moves, size, seconds, kind=PLAYERS[part], embedded=embedded)
                ours = {f"{part}, {size} matches": own} | {
                    f"with --api-processes {n}": partial(own, {"CARDHOCKEY_API_PROCESSES": n})
                    for n in processes
                }
                others = {peer: partial(run_peer, peer, size, seconds) for peer in peers}
                usual, *rest = in_turn(runs, ours | others)
                for peer, figures in zip(others, rest[len(processes) :], strict=True):
                    ratios = {k: round(usual[k] / figures[k], 2) for k in usual if figures.get(k)}
                    click.echo(f"ours as a multiple of {peer}: {json.dumps(ratios)}")
        elif part == "scale":
            with stored.stores_of(counts) as stores:
                in_turn(
                    runs,
                    {
                        f"scale, {n} stored": partial(stored.scale, *store)
                        for n, store in stores.items()
                    },
                )
        else:
            measures = {
                "bots": live.bots,
                "fold": stored.fold,
                "engine": stored.engine,
                "idle": partial(live.idle, streams),
                "idle-sockets": partial(live.idle_sockets, streams),
            }
            in_turn(runs, {part: measures[part]})


if __name__ == "__main__":
    main()
