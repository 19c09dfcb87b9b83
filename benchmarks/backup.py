"""How long a backup, a restore and a rebuild take: python -m benchmarks.backup --matches 10000"""

import tempfile
import time
from pathlib import Path

import click

from cardhockey.accounts.use_cases import players
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.config import Config
from cardhockey.engine import Create
from cardhockey.ids import new_id
from cardhockey.matches.rules.history import History
from cardhockey.operations.backups import back_up, restore
from cardhockey.operations.rebuilding import rebuild
from cardhockey.service import Service
from tests.processes import RedisServer


def fill(service, count):
    """Finished classic matches between a hundred players, each with three bots."""
    bots = [HOUSE_BOTS["random"].make() for _ in range(4)]
    played = []
    for number in range(100):
        player, _ = players.open_account(service, f"Player {number}")
        seats = (f"player:{player['id']}", *["bot:random"] * 3)
        steps = play_out(Create(seed=new_id(), seats=seats), bots)
        played.append(list(steps))
    for number in range(count):
        history = History.played(new_id(), played[number % 100], service.now)
        service.matches.add(history, history.commits)


def timed(name, action):
    began, processor = time.monotonic(), time.process_time()
    action()
    spent = time.process_time() - processor
    click.echo(f"{name:9}{time.monotonic() - began:.1f} s, of which {spent:.1f} s in this process")


@click.command(help=__doc__)
@click.option("--matches", "count", default=10_000, show_default=True)
def main(count):
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as server:
        service, file = Service(Config(redis_url=server.url)), Path(folder) / "backup.ndjson.gz"
        fill(service, count)
        timed("Backup", lambda: back_up(service, file))
        click.echo(f"File     {file.stat().st_size / count:,.0f} bytes a match")
        timed("Restore", lambda: restore(service, file, replacing=True))
        timed("Rebuild", lambda: rebuild(service))
        log = service.db.redis.slowlog_get(128)
        swap = max((each["duration"] for each in log if b"~restore " in each["command"]), default=0)
        click.echo(f"Swap     {swap / 1000:.0f} ms" if swap else "Swap     under 10 ms")


if __name__ == "__main__":
    main()
