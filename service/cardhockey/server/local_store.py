"""The store in a data folder: a private Redis where one is installed, else embedded fakeredis."""

import logging
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import redis

from cardhockey.server import ServerError, embedded_files, private_redis
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.private_redis import Program
from cardhockey.server.supervisor import Child, Supervisor, python_module
from cardhockey.store import backup_files, disk
from cardhockey.store.connection import connect

log = logging.getLogger(__name__)

_SNAPSHOT_SECONDS = 60
HOW_TO_INSTALL = "`sudo apt install redis-server` or `brew install redis`"


@dataclass(frozen=True)
class LocalStore:
    url: str
    folder: Path
    embedded: bool


def start_local_store(
    supervisor: Supervisor, folder: DataFolder, lock: int, settings: Mapping[str, str] = {}
) -> LocalStore:
    """Start the folder's store, and wait until it has loaded. Only a Redis takes `settings`."""
    program = private_redis.choose(folder.redis_files)
    if program is None:
        return LocalStore(_start_embedded(supervisor, folder, lock), folder.path, embedded=True)
    if folder.embedded_files() and not folder.redis_files.exists():
        _move_into_redis(program, folder, lock)
    url = _start_redis(supervisor, program, folder, folder.redis_files, lock, settings)
    for moved in folder.embedded_files():  # or what is erased in Redis would live on in them
        moved.unlink()
    return LocalStore(url, folder.path, embedded=False)


def answers(url: str) -> bool:
    try:
        with connect(url) as db, suppress(redis.ResponseError):
            db.dbsize()  # refused while Redis is loading
    except (redis.ConnectionError, redis.TimeoutError):
        return False
    return True


def _start_embedded(supervisor: Supervisor, folder: DataFolder, lock: int) -> str:
    if folder.redis_files.exists():
        writer = private_redis.writer_of(folder.redis_files)
        raise ServerError(
            f"The data in {folder.path} was written by {writer.name if writer else 'Redis'}, and no"
            " redis-server is on PATH. "
            f"Install it ({HOW_TO_INSTALL}), or choose another folder with --data-dir."
        )
    embedded_files.check(folder)
    command = python_module("cardhockey.server.embedded", _SNAPSHOT_SECONDS)
    child = Child(name="The embedded store", command=command, folder=folder.path)
    return _start(supervisor, child, folder, lock)


def _start_redis(
    supervisor: Supervisor,
    program: Program,
    folder: DataFolder,
    files: Path,
    lock: int,
    more: Mapping[str, str] = {},
) -> str:
    if private_redis.would_overlook(program, files):
        raise ServerError(private_redis.mismatch(program, files))
    files.mkdir(mode=0o700, exist_ok=True)
    settings = {**private_redis.SETTINGS, "logfile": f"../{folder.redis_log.name}", **more}
    guard = private_redis.DiskGuard(files, folder.url(supervisor.scratch), program.release)
    child = Child(
        name="Redis",
        command=(program.path, *private_redis.flags_of(settings)),
        prepare=guard.before_start,
        env=private_redis.ENVIRONMENT,
        folder=files,
    )
    try:
        url = _start(supervisor, child, folder, lock)
    except ServerError as error:
        if disk.is_full(files):
            raise ServerError(f"{error} The disk of {folder.path} is full.") from None
        if "tls-port" in more and not private_redis.has_tls(program):
            raise ServerError(f"{program.path} was built without TLS. Install another.") from None
        said = f"{error} The reason is in {folder.redis_log}."
        raise ServerError(private_redis.mismatch(program, files) or said) from None
    supervisor.every_tick(guard.tick)
    supervisor.every_tick(private_redis.Rewriter(files, url).tick)
    return url


def _start(supervisor: Supervisor, child: Child, folder: DataFolder, lock: int) -> str:
    # It stops after the processes that write to it, and may then have much to save.
    supervisor.start(replace(child, files=(lock,), umask=0o077, stop_stage=1, stop_seconds=600))
    url = folder.url(supervisor.scratch)
    supervisor.every_tick(lambda: folder.url(supervisor.scratch))  # which mends its link
    supervisor.wait_until(lambda: answers(url))
    return url


def _move_into_redis(program: Program, folder: DataFolder, lock: int) -> None:
    """Redis's files get their name only when they are whole, so this can be cut short safely."""
    data, _ = embedded_files.recover(folder)
    data.stop_time()
    log.info("Redis is installed now. Moving the embedded store's data into it.")
    partial = folder.redis_files.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    with Supervisor((lock,)) as supervisor:
        url = _start_redis(supervisor, program, folder, partial, lock)
        try:
            with connect(url) as db:
                backup_files.load(db, data.pieces())
        except redis.RedisError:
            raise ServerError(
                f"The data in {folder.path} could not be moved into Redis, and was left as it is."
                f" Check that its disk has room, and see {folder.redis_log}."
            ) from None
    partial.rename(folder.redis_files)
    disk.sync_folder(folder.path)
