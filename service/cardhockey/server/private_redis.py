"""The Redis that `serve` runs in a data folder: which program, and how it is set."""

import logging
import re
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import redis

from cardhockey import machine
from cardhockey.config import Config
from cardhockey.store import disk
from cardhockey.store.connection import connect
from cardhockey.store.requirements import OLDEST, is_older

log = logging.getLogger(__name__)

# Recent releases will not start under a locale that is not installed.
ENVIRONMENT = {"LC_ALL": "C"}
SETTINGS = {
    "port": "0",
    "unixsocket": f"../{disk.SOCKET}",  # relative, so that it is short wherever the folder is
    "unixsocketperm": "600",
    "appendonly": "yes",
    "maxmemory-policy": "noeviction",
    "save": "",
    "loglevel": "warning",
}
# Under `always`, Redis exits when a write fails, even that of a key's expiry. So while the disk is
# full it is relieved of that, and refuses writes for want of a replica. The order matters.
WRITING = {"appendfsync": "always", "min-replicas-to-write": "0"}
_NOT_WRITING = {"min-replicas-to-write": "1", "appendfsync": "everysec"}

_FIRST_REWRITE_SECONDS, _REWRITE_SECONDS = 60, 3_600

_PROGRAMS = ("redis-server", "valkey-server")
_WRITTEN_BY = re.compile(rb"[A-Z]+\d+\xfa.(redis|valkey)-ver.([\d.]+)", re.DOTALL)


class Release(NamedTuple):
    name: str  # Redis or Valkey
    version: str  # "" if it does not say

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip()


class Program(NamedTuple):
    path: str
    release: Release


def installed() -> list[Program]:
    paths = (str(Path(each).absolute()) for each in map(shutil.which, _PROGRAMS) if each)
    return [Program(path, _release_of(path)) for path in paths]


def choose(files: Path) -> Program | None:
    """Where there are two, the kind that wrote the files."""
    usable, writer = [], writer_of(files)
    for path, release in installed():
        if is_older(release.version, OLDEST):
            log.warning("%s is %s, and %s or newer is needed.", path, release.version, OLDEST)
        else:
            usable.append(Program(path, release))
    return max(
        usable, key=lambda each: bool(writer and each.release.name == writer.name), default=None
    )


def writer_of(files: Path) -> Release | None:
    """The release that last wrote out all the data, as that file's first bytes say."""
    for path in (*files.glob("appendonlydir/*.base.rdb"), files / "appendonly.aof"):
        with suppress(OSError), path.open("rb") as file:
            if found := _WRITTEN_BY.match(file.read(64)):
                return Release(found[1].decode().title(), found[2].decode())
    return None


def would_overlook(program: Program, files: Path) -> bool:
    """Redis 6 does not know where later ones keep their data, and would start empty."""
    return is_older(program.release.version, "7") and (files / "appendonlydir").exists()


def mismatch(program: Program, files: Path) -> str | None:
    """Why this program may be unable to read these files."""
    ours, writer = program.release, writer_of(files)
    if writer is None and would_overlook(program, files):
        writer = Release("Redis", "7")
    if writer and (writer.name != ours.name or is_older(ours.version, writer.version)):
        return (
            f"The data in {files.parent} was written by {writer}, and {program.path} is {ours},"
            f" which cannot read it. Put {writer} or newer on PATH. To change programs, take a"
            " backup with that one, and restore it into a new folder with this one."
        )
    return None


def has_tls(program: Program) -> bool:
    """It reads its settings in order, and stops at the first that it does not know."""
    flags = flags_of({"tls-port": "0", "not-a-setting": "0"})
    tried = subprocess.run((program.path, *flags), capture_output=True, env=ENVIRONMENT)
    return b"tls-port" not in tried.stdout + tried.stderr


def ceiling(config: Config) -> dict[str, str]:
    """The other half is for the sandboxes, the processes, and the copy that rewrites the log."""
    return {"maxmemory": f"{config.store_mb or machine.memory_mb() // 2}mb"}


def flags_of(settings: dict[str, str]) -> list[str]:
    return [word for name, value in settings.items() for word in (f"--{name}", value)]


class DiskGuard:
    """Has Redis refuse writes, and go on answering reads, for as long as its disk is full."""

    def __init__(self, files: Path, url: str, release: Release) -> None:
        self._files = files
        self._url = url
        self._not_writing = _NOT_WRITING
        # Redis 6 lets scripts write without the replica, so it must exit rather than confirm them.
        if is_older(release.version, "7"):
            self._not_writing = _NOT_WRITING | {"appendfsync": "always"}
        self._refusing: bool | None = False  # None if Redis may have only some of the settings

    def before_start(self) -> list[str]:
        """The flags to start with."""
        for rewrite in self._files.glob("temp-rewriteaof-*"):  # it may be what filled the disk
            rewrite.unlink(missing_ok=True)
        self._note(disk.is_full(self._files))
        return flags_of(self._not_writing if self._refusing else WRITING)

    def tick(self) -> None:
        if (full := disk.is_full(self._files)) != self._refusing:
            self._refusing = None
            with suppress(redis.RedisError), connect(self._url) as db:
                for name, value in (self._not_writing if full else WRITING).items():
                    db.config_set(name, value)
                self._note(full)

    def _note(self, full: bool) -> None:
        if full != self._refusing:
            state = "is full, so writes are refused" if full else "has room again"
            log.warning("The disk of %s %s.", self._files.parent, state)
        self._refusing = full


class Rewriter:
    """What was erased stays in Redis's log until that is rewritten. Redis waits for it to grow."""

    def __init__(self, files: Path, url: str) -> None:
        self._files = files
        self._url = url
        self._due = time.monotonic() + _FIRST_REWRITE_SECONDS

    def tick(self) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _REWRITE_SECONDS
            if disk.has_room_to_copy(self._files, self._files.rglob("*")):
                with suppress(redis.RedisError), connect(self._url) as db:
                    db.bgrewriteaof()


def _release_of(path: str) -> Release:
    said = ""
    with suppress(OSError):  # starting it will say why it cannot be run
        said = subprocess.run((path, "--version"), capture_output=True).stdout.decode("latin-1")
    found = re.search(r"v=(\S+)", said)
    valkey = said.startswith("Valkey") or "valkey" in Path(path).resolve().name
    return Release("Valkey" if valkey else "Redis", found[1] if found else "")
