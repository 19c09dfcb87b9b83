import os
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from cardhockey.cli.stores import census, with_service
from cardhockey.config import typed_path
from cardhockey.operations.backups import back_up
from cardhockey.service import Service


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@with_service()
def command(service: Service, file: Path) -> None:
    """Save every player, match and tournament to FILE, while play goes on.

    FILE is gzipped. It holds the seeds of matches in play, so keep it private.
    """
    file = typed_path(file).absolute()
    if os.path.exists(file) and not file.is_file():  # noqa: PTH110 (pathlib's may raise)
        raise click.ClickException(f"{file} is not a file. Name one, such as backup.ndjson.gz.")
    try:
        saved = back_up(service, file, partial(tqdm, desc="Saving", unit=" keys", disable=None))
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Saved {census(saved)} to {file}.")
