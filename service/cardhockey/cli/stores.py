"""How a command reaches the store: at a Redis URL, or in a data folder."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import wraps
from pathlib import Path

import click
from click.core import ParameterSource

from cardhockey.cli import options
from cardhockey.config import Config
from cardhockey.engine import Refusal
from cardhockey.http.health import refuse_data_loss
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.stores import open_folder, redis_errors
from cardhockey.service import Service
from cardhockey.store.backup_files import BackupFileError
from cardhockey.store.connection import connect

_PATIENT_REPLY_SECONDS = 600  # a restore's last step is one long command
# They only read, so they work on a Redis that can lose data. A backup is the way to leave it.
_READERS = ("backup", "players", "usage")


def settings_for(redis_url: str | None) -> Config:
    """The settings of a command that takes a store's two flags."""
    config = options.configure(redis_url)
    source = click.get_current_context().get_parameter_source("data_dir")
    if config.redis_url and source is ParameterSource.COMMANDLINE:
        raise click.ClickException(
            "Both --data-dir and a Redis URL, typed or in the environment, name a store."
            " Leave one out."
        )
    return config


@contextmanager
def opened_service(
    redis_url: str | None, data_dir: Path | None, *, create: bool = False
) -> Iterator[Service]:
    """The service, whether or not `serve` is running. A refusal becomes a clear line.

    With no Redis named, the data folder's store is used, and started for the while if need be.
    """
    config = settings_for(redis_url)
    with ExitStack() as stack:
        url = config.redis_url or open_folder(stack, DataFolder.at(data_dir), create)
        config = replace(config, redis_url=url)
        with redis_errors(config), connect(url, _PATIENT_REPLY_SECONDS) as db:
            service = Service(config, db)
            if click.get_current_context().command.name not in _READERS:
                refuse_data_loss(service)
            service.db.stored_format()
            try:
                yield service
            except (Refusal, BackupFileError) as error:
                raise click.ClickException(str(error)) from None


def with_service(*, create: bool = False) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the flags that name a store, and the service as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @options.data_dir
        @options.redis_url
        @wraps(command)
        def run(data_dir: Path | None, redis_url: str | None, **others: object) -> None:
            with opened_service(redis_url, data_dir, create=create) as service:
                command(service, **others)

        return run

    return decorate
