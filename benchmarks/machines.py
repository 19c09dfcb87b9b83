"""What a second joined worker adds, and what each asks of Redis.

python -m benchmarks.machines [--seconds 15] [--rounds 2]

A server with no background workers runs a long tournament of two uploaded starters. Workers join it
over TLS, each held to a core of its own: first one and then two, in turn. They are on this machine,
so there is no network's delay, and the server shares their cores.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean

import click
import redis

from cardhockey.client import Client
from tests.processes import CARDHOCKEY, Process, environment, free_port, serve, wait_for
from tests.runners.uploads import STARTER
from tests.server.test_joining import store_of

SETTLE_SECONDS = 4
COUNTERS = {
    "commands": ["total_commands_processed"],
    "round trips": ["total_reads_processed"],
    "KB in": ["total_net_input_bytes"],
    "KB out": ["total_net_output_bytes"],
    "ms of CPU": ["used_cpu_sys", "used_cpu_user"],
}
SCALES = {"KB in": 1e-3, "KB out": 1e-3, "ms of CPU": 1e3}


@contextmanager
def joined(folder: Path, core: int) -> Iterator[None]:
    command = [*CARDHOCKEY, "join", folder / "data/machines/invitation.txt"]
    with Process(folder, ["taskset", "-c", core, *command], environment()) as machine:
        machine.wait_for_output("Joined")
        yield


def counters(db: redis.Redis) -> dict[str, float]:
    info = db.info()
    return {
        name: SCALES.get(name, 1) * sum(info[each] for each in parts)
        for name, parts in COUNTERS.items()
    }


def rates(db: redis.Redis, seconds: float, client: Client, cup: str | None) -> dict[str, float]:
    """For each second."""

    def read() -> dict[str, float]:
        played = client.tournaments.get(cup).played if cup else 0
        return counters(db) | {"matches": played, "seconds": time.perf_counter()}

    time.sleep(SETTLE_SECONDS)
    before = read()
    time.sleep(seconds)
    after = read()
    taken = after["seconds"] - before["seconds"]
    return {name: (after[name] - before[name]) / taken for name in after}


def upload(client: Client, file: bytes) -> str:
    made = client.submissions.upload(file, ruleset="classic")
    return client.submissions.verdict(made.id).entrant


@click.command(help=__doc__)
@click.option("--seconds", default=15.0)
@click.option("--rounds", default=2)
def main(seconds: float, rounds: int) -> None:
    first, second, *_ = sorted(os.sched_getaffinity(0))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        flag, env = f"--admit-workers=127.0.0.1:{free_port()}", {"CARDHOCKEY_UPLOADS": "on"}
        server = stack.enter_context(serve(folder, flag, env=env))
        db, client = store_of(folder / "data"), stack.enter_context(Client(server.url))
        client.register("Benchmark")
        alone, connections = rates(db, 3, client, None), db.info()["connected_clients"]
        stack.enter_context(joined(folder, first))
        bots = [upload(client, STARTER + b"#" * n) for n in (0, 1)]
        idle = rates(db, 3, client, None)
        connections = db.info()["connected_clients"] - connections
        terms = {"entrants": bots, "matches_per_pairing": 10_000}
        cup = client.request("POST", "/v1/tournaments", json=terms)["id"]
        wait_for(lambda: client.tournaments.get(cup).played)
        ones, twos = [], []
        for _ in range(rounds):
            ones.append(rates(db, seconds, client, cup))
            with joined(folder, second):
                twos.append(rates(db, seconds, client, cup))
    one, two = (mean(each["matches"] for each in runs) for runs in (ones, twos))
    click.echo(f"Matches a second: {one:.1f} with one worker and {two:.1f} with two")
    click.echo(f"That is {two / one:.2f} times as many (target: 1.7)")
    click.echo(f"Redis, with {connections} connections for a machine with one worker:")
    for name in COUNTERS:
        busy = mean(each[name] for each in twos) - alone[name]
        click.echo(
            f"  {name:12}{busy / two:8.2f} for a match,"
            f" {idle[name] - alone[name]:6.1f} a second for an idle worker"
        )


if __name__ == "__main__":
    main()
