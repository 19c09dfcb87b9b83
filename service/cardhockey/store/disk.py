"""The room that is left on the disk of a store that `serve` runs in a data folder."""

import shutil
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


def folder_of(client: redis.Redis) -> Path | None:
    """The data folder whose store this is, if it is one's."""
    socket = Path(client.connection_pool.connection_kwargs.get("path") or "")
    return socket.parent if socket.name == SOCKET and socket.with_name(LOCK).exists() else None
