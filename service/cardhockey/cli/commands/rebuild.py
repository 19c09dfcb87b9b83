from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from cardhockey.app import upkeep
from cardhockey.cli import options
from cardhockey.cli.stores import opened_service


@click.command()
@options.redis_url
@options.data_dir
def command(redis_url: str | None, data_dir: Path | None) -> None:
    """Make every list and statistic again from the streams.

    The service can stay up, though its lists are incomplete until this ends. If it is cut short,
    run it again.
    """
    with opened_service(redis_url, data_dir) as service:
        count = upkeep.rebuild(service, partial(tqdm, desc="Rebuilding", unit=" matches"))
    click.echo(f"Rebuilt the lists and statistics from {count:,} match{'es' * (count != 1)}.")
