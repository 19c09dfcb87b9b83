from functools import partial

import click
from tqdm import tqdm

from cardhockey.app import upkeep
from cardhockey.app.service import Service
from cardhockey.cli.stores import with_service


@click.command()
@with_service()
def command(service: Service) -> None:
    """Make every list and statistic again from the streams.

    The service can stay up, though its lists are incomplete until this ends. If it is cut short,
    run it again.
    """
    count = upkeep.rebuild(service, partial(tqdm, desc="Rebuilding", unit=" matches"))
    click.echo(f"Rebuilt the lists and statistics from {count:,} match{'es' * (count != 1)}.")
