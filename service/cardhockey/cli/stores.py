"""How a command reaches the store: at a Redis URL, or in a data folder."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import click
import redis
from click.core import ParameterSource

from cardhockey.app.service import Service
from cardhockey.cli.data_folder import DataFolder
from cardhockey.cli.local_store import answers, start_local_store
from cardhockey.cli.options import configure
from cardhockey.cli.supervisor import Supervisor
from cardhockey.config import Config
from cardhockey.engine import Refusal
from cardhockey.store import durability
from cardhockey.store.connection import connect, describe
from cardhockey.store.database import Database, NewerFormat
from cardhockey.store.snapshots import SnapshotError

log = logging.getLogger(__name__)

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
            url = _open_folder(stack, DataFolder.at(data_dir), create)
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


def _open_folder(stack: ExitStack, folder: DataFolder, create: bool) -> str:
    url = folder.url(stack.enter_context(Supervisor()).scratch)
    if answers(url):
        return url
    if not create and not folder.has_data():
        raise click.ClickException(
            f"There is no Card Hockey data in {folder.path}. "
            "Name the store with --data-dir or --redis-url."
        )
    lock = stack.enter_context(folder.locked())
    return start_local_store(stack.enter_context(Supervisor((lock,))), folder, lock).url


def check_named_redis(config: Config) -> None:
    """Refuse a Redis that the service cannot run on, and warn of one that may lose data."""
    if not config.redis_url:
        raise click.ClickException("Name the Redis to use, with --redis-url or REDIS_URL.")
    with redis_errors(config), connect(config.redis_url) as db:
        _await_loading(db)
        if reason := durability.unfitness(db):
            raise redis.ResponseError(reason)
        check_format(config)
        for risk in durability.risks(db):
            log.warning(risk)


def check_format(config: Config) -> None:
    with redis_errors(config), connect(config.redis_url) as db, suppress(redis.OutOfMemoryError):
        Database(db, config.key_prefix).check_format()


def _await_loading(db: redis.Redis) -> None:
    for attempt in count():
        try:
            db.dbsize()
        except redis.BusyLoadingError:
            if attempt == 0:
                log.info("Waiting for Redis to load its data.")
            time.sleep(0.2)
        else:
            return


@contextmanager
def redis_errors(config: Config) -> Iterator[None]:
    where = describe(config.redis_url)
    try:
        yield
    except NewerFormat as error:
        raise click.ClickException(str(error)) from None
    except redis.AuthenticationError:
        raise click.ClickException(
            f"Redis at {where} needs the right password, as in redis://:PASSWORD@HOST."
        ) from None
    except redis.RedisError as error:
        # A pipeline's error begins by quoting the command, which may hold a seed.
        reason = " ".join(str(error).rpartition("caused error: ")[2].split()).rstrip(".")
        verb = "use" if isinstance(error, redis.ResponseError) else "reach"
        raise click.ClickException(f"Cannot {verb} Redis at {where}: {reason}.") from None
