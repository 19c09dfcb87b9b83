"""Speed and memory of Apache Kvrocks with a large store, beside an empty Redis.

python -m benchmarks.kvrocks [--stored 1000000] [--keep DIR]

It needs `kvrocks` on PATH. The store holds one player's public matches: 300 that were played, and
copies of them under other ids, each appended with its places in the lists. Kvrocks is then started
afresh, and timed as `python -m benchmarks.speed scale` times Redis. Filling it takes minutes, so a
folder that is named with `--keep` is filled only once.
"""

import shutil
import tempfile
import time
from contextlib import nullcontext
from functools import partial
from itertools import cycle
from pathlib import Path

import click

from benchmarks.speed import stored
from benchmarks.speed.__main__ import in_turn
from cardhockey.accounts.use_cases import players
from cardhockey.config import Config
from cardhockey.ids import new_id
from cardhockey.paging import batches
from cardhockey.service import Service
from cardhockey.store.streams import Append
from tests.processes import Kvrocks, RedisServer

PLAYED = 300


def fill(url: str, count: int) -> str:
    """Returns the player's token."""
    service = Service(Config(redis_url=f"{url}?socket_timeout=120"))
    account, token = players.open_account(service, "Veteran")
    ids = stored.fill(service, PLAYED, f"player:{account['id']}")
    models = [
        service.matches.addition(each, each.commits) for each in map(service.matches.get, ids)
    ]

    def copy(model: Append) -> Append:
        old, new = model.stream_id, new_id()
        writes = [tuple(word.replace(old, new) for word in each) for each in model.writes]
        return model._replace(stream_id=new, writes=writes, due={}, topics=[])

    for some in batches(zip(range(count - PLAYED), cycle(models)), 200):
        service.matches.add_each([copy(model) for _, model in some])
    return token


def megabytes_in(folder: Path, pattern: str) -> float:
    return sum(each.stat().st_size for each in folder.rglob(pattern) if each.is_file()) / 1e6


@click.command(help=__doc__)
@click.option("--stored", "count", default=1_000_000)
@click.option("--runs", default=3, help="With 0, it only fills the store.")
@click.option("--keep", metavar="DIR")
def main(count: int, runs: int, keep: str | None) -> None:
    with nullcontext(keep) if keep else tempfile.TemporaryDirectory() as name:
        folder, began = Path(name), time.monotonic()
        data, token = folder / "data", folder / "token"
        if not token.exists():
            shutil.rmtree(data, ignore_errors=True)
            with Kvrocks(folder, "--dir", data) as store:
                token.write_text(fill(store.url, count))
                most = store.client().info()["used_memory_rss"] / 1e6
            click.echo(f"Filled in {time.monotonic() - began:.0f} s, ending at {most:.0f} MB.")
        click.echo(f"Its tables take {megabytes_in(data, '*.sst'):.0f} MB of disk.")
        if not runs:
            return
        with Kvrocks(folder, "--dir", data) as large, RedisServer(folder) as small:
            contenders = {
                f"Kvrocks, {count} stored": partial(stored.scale, large.url, token.read_text()),
                f"Redis, {PLAYED} stored": partial(stored.scale, small.url, fill(small.url, 0)),
            }
            in_turn(runs, contenders)


if __name__ == "__main__":
    main()
