"""The disk of a store that `serve` runs in a data folder."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import redis

SOCKET = "redis.sock"
LOCK = "store.lock"
_RESERVE_BYTES = 8_000_000


def is_full(folder: Path) -> bool:
    """A little is left over, so that writes stop before one of them fails."""
    try:
        total, _, free = shutil.disk_usage(folder)
    except OSError:
        return False
    return free < min(_RESERVE_BYTES, total // 20)


def has_room_to_copy(folder: Path, files: Iterable[Path]) -> bool:
    """Shortening a log writes the data out afresh, and that must not fill the disk."""
    return sum(each.stat().st_size for each in files) < shutil.disk_usage(folder).free


def sync_folder(folder: Path) -> None:
    """Put the names of its files on disk."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def folder_of(client: redis.Redis) -> Path | None:
    """The data folder whose store this is, if it is one's."""
    socket = Path(client.connection_pool.connection_kwargs.get("path") or "")
    return socket.parent if socket.name == SOCKET and socket.with_name(LOCK).exists() else None
