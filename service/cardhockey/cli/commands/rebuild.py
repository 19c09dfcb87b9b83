from functools import partial

import click
from tqdm import tqdm

from cardhockey.cli.stores import with_service
from cardhockey.operations import rebuilding
from cardhockey.service import Service


@click.command()
@with_service()
def command(service: Service) -> None:
    """Make every list and statistic again from the streams.

    The service can stay up, though its lists are incomplete until this ends. If it is cut short,
    run it again.
    """
    count = rebuilding.rebuild(service, partial(tqdm, desc="Rebuilding", unit=" matches"))
    click.echo(f"Rebuilt the lists and statistics from {count:,} match{'es' * (count != 1)}.")
