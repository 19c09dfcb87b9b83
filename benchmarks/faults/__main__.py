"""The fault run: python -m benchmarks.faults --kills 1000

It plays matches while processes are killed and connections cut, and then checks that nothing was
lost or doubled. It needs `redis-server`, the `test` extra and a git checkout.

Two APIs and two sets of workers share one Redis with `appendfsync always`. It begins with matches
in stored format 1, and workers and Redis are killed while those are migrated. Clients then play
both games over HTTP and over a socket, and send each request again until it is answered.
Tournaments run at the same time, and so do short courses, in which students upload bots to a ladder
and read their feeds.

After every few moves, something is broken, in an order drawn from `--seed`. SIGKILL is sent to an
API process, a gunicorn master, a worker or Redis. Or the connections to an API or to Redis are cut:
half of the cuts wait for a reply and then drop it, so that the work is done but the caller cannot
know. Or an API process, a worker or Redis is paused for up to 6 s.

At the end, a checker requires all of the following. Every move that the server confirmed is stored
as it was confirmed, and every stored move of a client was confirmed exactly once. Every match that
the server confirmed exists, no other match does, and each has finished, is packed and verifies.
Every migrated match is unchanged, and every upload and ladder entry is stored as it was confirmed.
The socket carried each event once, and the feeds gave each expected notice once. Every list and
statistic is the same after it is rebuilt. No client got an error that the faults do not explain.

With `--store`, the embedded store or Kvrocks takes Redis's place and its faults. The embedded store
then begins a snapshot every second, so that kills fall within snapshots too.

With `--partitions`, the two APIs, two sets of workers, a primary, two replicas and three Sentinels
each get a network namespace, apart from the real network. Packets between two groups of them are
dropped for up to 10 s, in each of the ways that `partitions.py` lists. The store is then left to
mend. The service has its default settings for replicas. This needs `ip`.

To see the checker fail, add `--plant`, which deletes one confirmed move before the check. The tests
make a short run, and show that the checker catches each kind of planted fault.
"""

import sys
import tempfile
import time
from contextlib import nullcontext
from functools import partial

import click
from tqdm import tqdm

from benchmarks.faults.checker import check, plant_loss
from benchmarks.faults.run import CUTS, KILLS, PAUSES, STORES, fault_run, service_on
from tests.namespaces import is_apart, run_apart


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--kills", type=click.IntRange(1), default=200, help="There are cuts and pauses too.")
@click.option("--tables", type=click.IntRange(1), default=6, help="Matches in play at once.")
@click.option("--pace", type=click.IntRange(1), default=8, help="Mean moves between faults.")
@click.option("--old-matches", default=2000, help="Stored by the first release, and migrated.")
@click.option("--seed", default=1, help="Fixes the faults and their order, but not their timing.")
@click.option("--store", type=click.Choice(list(STORES)), default="redis")
@click.option("--partitions", default=0, help="Split the network so often, and do nothing else.")
@click.option("--plant", is_flag=True, help="Delete an acknowledged move before the check.")
@click.option("--keep", metavar="DIR", help="Leave the logs and Redis's files in this folder.")
def main(plant, keep, **plan):
    if plan["partitions"] and not is_apart():
        sys.exit(run_apart(__package__, *sys.argv[1:]).returncode)
    began, bar = time.monotonic(), partial(tqdm, unit=" faults", disable=None)
    with (
        nullcontext(keep) if keep else tempfile.TemporaryDirectory() as folder,
        fault_run(folder, **plan, contests=True, progress=bar) as outcome,
    ):
        cluster, ledger, faults = outcome
        if plant:
            plant_loss(service_on(cluster.redis), ledger)
        findings = check(service_on(cluster.redis), ledger)
        logs = "".join(each.output for each in (*cluster.apis, *cluster.workers))
    played = ledger.tournaments.values()
    split = {
        "Partitions": f"\n{'':25}".join(f"{count} of {kind}" for kind, count in faults.items()),
        "Failovers": plan["partitions"] and cluster.redis.failovers,
    }
    struck = {
        "Kills": ", ".join(f"{faults[kind]} {kind}" for kind in KILLS),
        "Cuts": ", ".join(f"{faults[kind]} {kind}" for kind in CUTS),
        "Pauses": ", ".join(f"{faults[kind]} {kind}" for kind in PAUSES),
        "Migration": f"{len(ledger.migrated):,} matches, through {faults['migration']} more kills",
    }
    rows = (split if plan["partitions"] else struck) | {
        "Matches": f"{len(ledger.matches):,}",
        "Of those, over a socket": f"{len(ledger.heard):,}",
        "Acknowledged moves": f"{len(ledger.moves):,}",
        "Tournaments": f"{len(played):,}, of {sum(played):,} matches",
        "Ladders": f"{len(ledger.ladders):,}, with {len(ledger.uploads):,} uploads",
        "Notices read": f"{sum(len(feed.read) for feed in ledger.feeds.values()):,}",
        "Requests sent again": ", ".join(f"{n:,} after {why}" for why, n in ledger.resends.items()),
        "Longest wait of a match": f"{ledger.longest_wait:.1f} s",
        "Tracebacks in the logs": logs.count("Traceback (most recent call last)"),
        "Time": f"{time.monotonic() - began:.0f} s",
        "Findings": len(findings),
    }
    click.echo("\n".join([*(f"{name:25}{value}" for name, value in rows.items()), *findings]))
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
