"""The store in a data folder: a private Redis where one is installed, else embedded fakeredis."""

import logging
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import redis

from cardhockey.server import ServerError
from cardhockey.server.data_folder import SOCKET, DataFolder
from cardhockey.server.supervisor import Child, Supervisor, python_module
from cardhockey.store import durability, snapshots
from cardhockey.store.connection import connect

log = logging.getLogger(__name__)

SAVE_SECONDS = 60
HOW_TO_INSTALL = "`sudo apt install redis-server` or `brew install redis`"

_PROGRAMS = ("redis-server", "valkey-server")
_REDIS_SETTINGS = {
    "port": "0",
    "unixsocket": f"../{SOCKET}",  # relative, so that it is short wherever the folder is
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
    "save": "",
    "loglevel": "warning",
}


@dataclass(frozen=True)
class LocalStore:
    url: str
    folder: Path
    embedded: bool


def start_local_store(supervisor: Supervisor, folder: DataFolder, lock: int) -> LocalStore:
    """Start the folder's store and wait until it has loaded its data."""
    program = next(filter(_is_recent, filter(None, map(shutil.which, _PROGRAMS))), None)
    if program is None:
        return LocalStore(_start_embedded(supervisor, folder, lock), folder.path, embedded=True)
    program = str(Path(program).absolute())
    if folder.snapshot.exists() and not folder.redis_files.exists():
        _move_into_redis(program, folder, lock)
    url = _start_redis(supervisor, program, folder, folder.redis_files, lock)
    return LocalStore(url, folder.path, embedded=False)


def answers(url: str) -> bool:
    try:
        with connect(url) as db:
            db.dbsize()  # refused while Redis is loading
    except (redis.ConnectionError, redis.TimeoutError):
        return False
    return True


def _is_recent(program: str) -> bool:
    with suppress(OSError):  # starting it will say why it cannot be run
        said = subprocess.run((program, "--version"), capture_output=True).stdout
        found = re.search(r"v=(\S+)", said.decode(errors="replace"))
        if found and durability.is_too_old(found[1]):
            log.warning(
                "%s is %s, and %s or newer is needed.", program, found[1], durability.OLDEST
            )
            return False
    return True


def _start_embedded(supervisor: Supervisor, folder: DataFolder, lock: int) -> str:
    if folder.redis_files.exists():
        raise ServerError(
            f"The data in {folder.path} was written by Redis, and no redis-server is on PATH. "
            f"Install it ({HOW_TO_INSTALL}), or choose another folder with --data-dir."
        )
    if folder.snapshot.exists():
        _check(folder.snapshot)
    command = python_module(
        "cardhockey.server.embedded", SOCKET, folder.snapshot.name, SAVE_SECONDS
    )
    return _start(supervisor, "The embedded store", command, folder, folder.path, lock)


def _start_redis(
    supervisor: Supervisor, program: str, folder: DataFolder, files: Path, lock: int
) -> str:
    files.mkdir(mode=0o700, exist_ok=True)
    settings = _REDIS_SETTINGS | {"logfile": f"../{folder.redis_log.name}"}
    flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
    try:
        return _start(supervisor, "Redis", (program, *flags), folder, files, lock)
    except ServerError as error:
        raise ServerError(f"{error} The reason is in {folder.redis_log}.") from None


def _start(
    supervisor: Supervisor,
    name: str,
    command: tuple[str, ...],
    folder: DataFolder,
    within: Path,
    lock: int,
) -> str:
    supervisor.start(
        Child(
            name=name,
            command=command,
            folder=within,
            files=(lock,),
            umask=0o077,
            stop_stage=1,  # after the processes that write to it
            stop_seconds=600,  # it may have much to save
        )
    )
    url = folder.url(supervisor.scratch)
    supervisor.wait_until(lambda: answers(url))
    return url


def _move_into_redis(program: str, folder: DataFolder, lock: int) -> None:
    """Redis's files get their name only when they are whole, so this can be cut short safely."""
    _check(folder.snapshot)
    log.info("Redis is installed now. Moving the embedded store's data into it.")
    partial = folder.redis_files.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    with Supervisor((lock,)) as supervisor:
        url = _start_redis(supervisor, program, folder, partial, lock)
        with connect(url) as db:
            snapshots.load(db, snapshots.read(folder.snapshot))
    partial.rename(folder.redis_files)
    folder.snapshot.replace(folder.path / f"before-redis.{folder.snapshot.name}")


def _check(snapshot: Path) -> None:
    try:
        snapshots.check(snapshot)
    except snapshots.SnapshotError as error:
        raise ServerError(f"{error} It was left as it is.") from None
