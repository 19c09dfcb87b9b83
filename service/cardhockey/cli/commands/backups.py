"""`cardhockey backup`, `restore` and `rebuild`."""

import os
from collections import Counter
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from cardhockey.cli.stores import with_service
from cardhockey.config import typed_path
from cardhockey.operations import backups, rebuilding
from cardhockey.service import Service
from cardhockey.store.backups import Superseded


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@with_service()
def backup(service: Service, file: Path) -> None:
    """Save every player, match and tournament to FILE, while play goes on.

    FILE is gzipped. It holds the seeds of matches in play, so keep it private.

    An existing FILE is replaced only once the new one is on disk, only if it is itself a backup,
    and never by a backup of an empty store.
    """
    file = typed_path(file).absolute()
    if os.path.exists(file) and not file.is_file():  # noqa: PTH110 (pathlib's may raise)
        raise click.ClickException(f"{file} is not a file. Name one, such as backup.ndjson.gz.")
    try:
        progress = partial(tqdm, desc="Saving", unit=" keys", disable=None)
        saved = backups.back_up(service, file, progress)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Saved {_census(saved)} to {file}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Discard what the store holds now.")
@with_service(create=True)
def restore(service: Service, file: Path, replace: bool) -> None:
    """Make the store what the backup FILE holds. The service may be running.

    The backup is loaded beside the store and takes its place in one step, so a restore that fails
    or is interrupted changes nothing.
    """
    try:
        restored = backups.restore(
            service,
            typed_path(file).absolute(),
            replacing=replace,
            loading=partial(tqdm, desc="Loading", unit=" keys", disable=None),
            rebuilding=partial(tqdm, desc="Indexing", unit=" matches", disable=None),
        )
    except backups.StoreNotEmpty:
        raise click.ClickException(
            "The store already has data. Add --replace to discard it for the backup's."
        ) from None
    except Superseded:
        raise click.ClickException("Another restore began, so this one stopped.") from None
    click.echo(f"Restored {_census(restored)}.")


@click.command()
@with_service()
def rebuild(service: Service) -> None:
    """Make every list and statistic again from the streams.

    The service can stay up, and its lists stay whole meanwhile. If this is cut short, run it again.
    """
    count = rebuilding.rebuild(service, partial(tqdm, desc="Rebuilding", unit=" matches"))
    click.echo(f"Rebuilt the lists and statistics from {count:,} match{'es' * (count != 1)}.")


def _census(kinds: Counter[str]) -> str:
    nouns = {"player": "players", "match": "matches", "tournament": "tournaments"}
    nouns |= {kind: f"{kind}s" for kind in ("submission", "ladder") if kinds[kind]}
    *some, last = (f"{kinds[k]:,} {k if kinds[k] == 1 else many}" for k, many in nouns.items())
    return f"{', '.join(some)} and {last}"
