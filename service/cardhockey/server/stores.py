"""Reaching the store before a start, and saying why it cannot be used."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count

import redis

from cardhockey.config import Config
from cardhockey.findings import Finding
from cardhockey.server import ServerError
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.local_store import answers, start_local_store
from cardhockey.server.supervisor import Supervisor
from cardhockey.store import requirements
from cardhockey.store.connection import connect, describe
from cardhockey.store.database import Database, NewerFormat
from cardhockey.store.troubles import trouble_of

log = logging.getLogger(__name__)


def open_folder(stack: ExitStack, folder: DataFolder, create: bool) -> str:
    url = folder.url(stack.enter_context(Supervisor()).scratch)
    if answers(url):
        return url
    if not create and not folder.has_data():
        raise ServerError(
            f"There is no Card Hockey data in {folder.path}. "
            "Name the store with --data-dir or --redis-url."
        )
    lock = stack.enter_context(folder.locked())
    return start_local_store(stack.enter_context(Supervisor((lock,))), folder, lock).url


def check_named_redis(config: Config) -> None:
    """Refuse a Redis that the service cannot run on, or that is known to lose data."""
    if not config.redis_url:
        raise ServerError("Name the Redis to use, with --redis-url or REDIS_URL.")
    with redis_errors(config), connect(config.redis_url) as db:
        _await_loading(db)
        findings = examine(db, config)
        if not config.allow_data_loss:
            requirements.refuse_loss(requirements.facts(db))
        check_format(config)
    for finding in findings:
        if finding.level != "ok":
            log.warning("%s", finding)


def examine(db: redis.Redis, config: Config) -> list[Finding]:
    """How this Redis is set up. Raises an error if the service cannot run on it at all."""
    known = requirements.facts(db)
    if reason := requirements.unfitness(db, known, config):
        raise redis.ResponseError(reason)
    return [
        requirements.version(known),
        requirements.persistence(known),
        requirements.eviction(known),
        *requirements.failover(db, known, config.wait_for_replicas or 0),
        requirements.permissions(db, config),
    ]


def check_format(config: Config) -> None:
    with redis_errors(config), connect(config.redis_url) as db:
        try:
            Database(db, config.key_prefix).check_format()
        except redis.ResponseError as error:
            if trouble_of(error) is None:  # otherwise it is done once Redis takes writes again
                raise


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
        raise ServerError(str(error)) from None
    except redis.AuthenticationError:
        raise ServerError(
            f"Redis at {where} needs the right password, as in redis://:PASSWORD@HOST."
        ) from None
    except redis.RedisError as error:
        # A pipeline's error begins by quoting the command, which may hold a seed.
        reason = " ".join(str(error).rpartition("caused error: ")[2].split()).rstrip(".")
        trouble = trouble_of(error) if isinstance(error, redis.ResponseError) else None
        if trouble and trouble.advice != str(error):
            reason = f"{reason}. {trouble.advice}".rstrip(".")
        verb = "use" if isinstance(error, redis.ResponseError) else "reach"
        raise ServerError(f"Cannot {verb} Redis at {where}: {reason}.") from None
