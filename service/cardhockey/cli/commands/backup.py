import os
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from cardhockey.app.backups import back_up
from cardhockey.cli import options
from cardhockey.cli.stores import census, opened_service
from cardhockey.server.data_folder import absolute


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@options.data_dir
@options.redis_url
def command(file: Path, data_dir: Path | None, redis_url: str | None) -> None:
    """Save every player, match and tournament to FILE, while play goes on.

    FILE is gzipped. It holds the seeds of matches in play, so keep it private.
    """
    file = absolute(file)
    if os.path.exists(file) and not file.is_file():  # noqa: PTH110 (pathlib's may raise)
        raise click.ClickException(f"{file} is not a file. Name one, such as backup.ndjson.gz.")
    with opened_service(redis_url, data_dir) as service:
        try:
            saved = back_up(service, file, partial(tqdm, desc="Saving", unit=" keys", disable=None))
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Saved {census(saved)} to {file}.")
