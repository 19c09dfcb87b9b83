"""How a command reaches the store: at a Redis URL, or in a data folder."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import click
from click.core import ParameterSource

from cardhockey.app.service import Service
from cardhockey.cli.options import configure
from cardhockey.config import Config
from cardhockey.engine import Refusal
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.stores import open_folder, redis_errors
from cardhockey.store.connection import connect
from cardhockey.store.snapshots import SnapshotError

_PATIENT_REPLY_SECONDS = 600  # a restore's last step is one long command


@contextmanager
def opened_store(
    redis_url: str | None, data_dir: Path | None, *, create: bool = False
) -> Iterator[Config]:
    """The settings for a command that works on the store, whether or not `serve` is running.

    With no Redis named, the data folder's store is used, and started for the while if need be.
    """
    config = configure(redis_url)
    if config.redis_url and _was_typed("data_dir"):
        raise click.ClickException(
            "Both --data-dir and a Redis URL, typed or in the environment, name a store."
            " Leave one out."
        )
    with ExitStack() as stack:
        if not config.redis_url:
            url = open_folder(stack, DataFolder.at(data_dir), create)
            config = replace(config, redis_url=url)
        with redis_errors(config):
            yield config


@contextmanager
def opened_service(
    redis_url: str | None, data_dir: Path | None, *, create: bool = False
) -> Iterator[Service]:
    """As `opened_store`, for a command that calls use cases. A refusal becomes a clear line."""
    with (
        opened_store(redis_url, data_dir, create=create) as config,
        connect(config.redis_url, _PATIENT_REPLY_SECONDS) as db,
    ):
        service = Service(config, db)
        service.db.check_format()
        try:
            yield service
        except (Refusal, SnapshotError) as error:
            raise click.ClickException(str(error)) from None


def census(kinds: Counter[str]) -> str:
    nouns = {"player": "players", "match": "matches", "tournament": "tournaments"}
    *some, last = (f"{kinds[k]:,} {k if kinds[k] == 1 else many}" for k, many in nouns.items())
    return f"{', '.join(some)} and {last}"


def _was_typed(option: str) -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.get_parameter_source(option) is ParameterSource.COMMANDLINE)
