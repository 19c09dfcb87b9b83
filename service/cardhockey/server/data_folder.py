"""The folder in which `serve` keeps its own store, and the locks that give it one user."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote

from cardhockey.config import typed_path
from cardhockey.server import ServerError, write_ahead_log
from cardhockey.store.disk import LOCK, SOCKET

_OWNER_LOCK = "owner.lock"
_LONGEST_SOCKET_PATH = 100  # bytes: Linux allows 107 and macOS 103
_HANDOVER_SECONDS = 60.0


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def at(cls, path: Path | None) -> Self:
        if path is None:
            path = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "cardhockey"
        return cls(typed_path(path).absolute())

    @property
    def redis_files(self) -> Path:
        return self.path / "redis"

    @property
    def redis_log(self) -> Path:
        return self.path / "redis.log"

    @property
    def machines(self) -> Path:
        """The keys and passwords that let other machines in."""
        return self.path / "machines"

    @property
    def invitation(self) -> Path:
        return self.machines / "invitation.txt"

    @property
    def password(self) -> Path:
        """The private Redis's own, if it has ever admitted other machines."""
        return self.path / "redis.password"

    @property
    def snapshot(self) -> Path:
        """The embedded store's data, up to where its log begins."""
        return self.path / "embedded.ndjson.gz"

    def embedded_files(self) -> list[Path]:
        logs = write_ahead_log.files_in(self.path).values()
        return [each for each in (self.snapshot, *logs) if os.path.exists(each)]  # noqa: PTH110

    def has_data(self) -> bool:
        return os.path.exists(self.redis_files) or bool(self.embedded_files())  # noqa: PTH110

    def is_in_use(self) -> bool:
        """Whether a `serve`, or another command, has taken the folder."""
        with suppress(OSError), (self.path / _OWNER_LOCK).open() as lock:
            return not _try_lock(lock.fileno())
        return False

    def url(self, scratch: Path) -> str:
        """The store's address. A path too long for a socket goes through a link in `scratch`."""
        way = self.path
        if len(os.fsencode(way / SOCKET)) > _LONGEST_SOCKET_PATH or not str(way).isascii():
            way = scratch / "data"
            if not way.is_symlink():
                way.symlink_to(self.path)
        login = ""
        with suppress(OSError):  # a Redis that has no password takes any
            login = f"default:{self.password.read_text()}@"
        return f"unix://{login}{quote(str(way / SOCKET))}"

    @contextmanager
    def locked(self) -> Iterator[int]:
        """Take the folder. Yields a lock for the store's process to hold for as long as it lives.

        A live owner is an error at once. The store of a killed owner is given time to stop.
        """
        with ExitStack() as stack:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                owner, store = (self._open(stack, name) for name in (_OWNER_LOCK, LOCK))
                if not os.access(self.path, os.W_OK):
                    raise PermissionError(0, "Permission denied")
                self._claim(owner)
                self._await(store)
            except OSError as error:
                reason = "It is a file" if isinstance(error, FileExistsError) else error.strerror
                raise ServerError(
                    f"Cannot write to the data folder {self.path}: {reason}. "
                    "Choose another with --data-dir."
                ) from None
            yield store

    def _open(self, stack: ExitStack, name: str) -> int:
        descriptor = os.open(self.path / name, os.O_RDWR | os.O_CREAT, 0o600)
        stack.callback(os.close, descriptor)
        return descriptor

    def _claim(self, lock: int) -> None:
        if not _try_lock(lock):
            owner = os.read(lock, 200).decode(errors="replace") or "just started"
            raise ServerError(
                f"Another cardhockey ({owner}) is using the data folder {self.path}. "
                "Stop it, or choose another folder with --data-dir."
            )
        os.ftruncate(lock, 0)
        with suppress(OSError):  # a full disk must not stop a start
            os.write(lock, f"process {os.getpid()} on {socket.gethostname()}".encode())

    def _await(self, lock: int) -> None:
        deadline = time.monotonic() + _HANDOVER_SECONDS
        while not _try_lock(lock):
            if time.monotonic() > deadline:
                raise ServerError(
                    f"The store of an earlier run still holds {self.path / LOCK}. "
                    "Stop the process that has this file open."
                )
            time.sleep(0.05)


def _try_lock(descriptor: int) -> bool:
    import fcntl  # here, so that `cardhockey --help` works on Windows

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
