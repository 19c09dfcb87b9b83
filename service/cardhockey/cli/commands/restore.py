from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from cardhockey.app.backups import StoreNotEmpty, restore
from cardhockey.cli import options
from cardhockey.cli.stores import census, opened_service
from cardhockey.server.data_folder import absolute
from cardhockey.store.backups import Superseded


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Discard what the store holds now.")
@options.data_dir
@options.redis_url
def command(file: Path, replace: bool, data_dir: Path | None, redis_url: str | None) -> None:
    """Make the store what the backup FILE holds. The service may be running.

    The backup is loaded beside the store and takes its place in one step, so a restore that fails
    or is interrupted changes nothing.
    """
    with opened_service(redis_url, data_dir, create=True) as service:
        try:
            restored = restore(
                service,
                absolute(file),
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
