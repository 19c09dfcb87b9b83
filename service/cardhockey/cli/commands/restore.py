from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from cardhockey.cli.stores import census, with_service
from cardhockey.config import typed_path
from cardhockey.operations.backups import StoreNotEmpty, restore
from cardhockey.service import Service
from cardhockey.store.backups import Superseded


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Discard what the store holds now.")
@with_service(create=True)
def command(service: Service, file: Path, replace: bool) -> None:
    """Make the store what the backup FILE holds. The service may be running.

    The backup is loaded beside the store and takes its place in one step, so a restore that fails
    or is interrupted changes nothing.
    """
    try:
        restored = restore(
            service,
            typed_path(file).absolute(),
            replacing=replace,
            loading=partial(tqdm, desc="Loading", unit=" keys", disable=None),
            rebuilding=partial(tqdm, desc="Indexing", unit=" matches", disable=None),
        )
    except StoreNotEmpty:
        raise click.ClickException(
            "The store already has data. Add --replace to discard it for the backup's."
        ) from None
    except Superseded:
        raise click.ClickException("Another restore began, so this one stopped.") from None
    click.echo(f"Restored {census(restored)}.")
