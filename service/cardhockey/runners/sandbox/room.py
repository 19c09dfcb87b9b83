"""The memory that the sandboxes of one `serve` or `worker` have between them.

It is cut into equal shares, one for each sandbox if that leaves them large enough. A sandbox holds
a share while its process lives, and more if one step needs more. One that cannot get them gives up
what it has and waits, and the others make way. So two never wait for each other.

A share is a lock on one byte of a file, which the system releases when its worker dies.
"""

import fcntl
import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from cardhockey import machine
from cardhockey.config import LEAST_SANDBOX_MB, Config

VARIABLE = "CARDHOCKEY_SANDBOX_ROOM"  # the file's descriptor, and how many sandboxes there are

TURN_SECONDS = 2.0  # for which shares are kept although another waits, since starting again costs
_LEAST_DEFAULT_MB = 1_024
_POLL_SECONDS = 0.02
_NEXT = 0  # the byte that is locked by whoever gets the shares that come free


def total_mb(config: Config) -> int:
    least = max(_LEAST_DEFAULT_MB, config.max_sandbox_mb + LEAST_SANDBOX_MB)
    return config.sandbox_total_mb or max(machine.memory_mb() // 4, least)


@dataclass
class Room:
    """One sandbox's part. Without a file of locks it has the whole to itself."""

    total_mb: int = 1 << 30
    sandboxes: int = 1
    locks: int | None = None
    _held: list[int] = field(default_factory=list)
    _since: float = 0.0

    @classmethod
    def of_this_worker(cls, config: Config) -> Self:
        match os.environ.get(VARIABLE, "").split():
            case [locks, sandboxes]:
                return cls(total_mb(config), int(sandboxes), int(locks))
        return cls(total_mb(config))

    @property
    def share_mb(self) -> int:
        return self.total_mb // self._shares

    @property
    def mb(self) -> int:
        """What it holds."""
        return len(self._held) * self.share_mb

    @property
    def is_whole(self) -> bool:
        return len(self._held) == self._shares

    def grow(self, mb: float) -> bool:
        """Whether it holds this much, or else all there is, once it has taken what is free."""
        return self._covers(mb) or (not self._is_awaited() and self._take(mb))

    def wait_for(self, mb: float, is_cancelled: Callable[[], bool]) -> bool:
        """As `grow`, for one that holds nothing. False if it is cancelled first."""
        is_next = False
        try:
            while not is_cancelled():
                if (is_next := is_next or self._lock(_NEXT)) and self._take(mb):
                    self._since = time.monotonic()
                    return True
                time.sleep(_POLL_SECONDS)
            self.leave()
            return False
        finally:
            self._unlock(_NEXT)

    def must_make_way(self) -> bool:
        has_had_turn = self._held and time.monotonic() > self._since + TURN_SECONDS
        return bool(has_had_turn) and self._is_awaited()

    def leave(self) -> None:
        while self._held:
            self._unlock(self._held.pop())

    @property
    def _shares(self) -> int:
        return max(1, min(self.sandboxes, self.total_mb // LEAST_SANDBOX_MB))

    def _covers(self, mb: float) -> bool:
        return len(self._held) >= min(math.ceil(mb / self.share_mb), self._shares)

    def _take(self, mb: float) -> bool:
        for share in range(1, self._shares + 1):
            if not self._covers(mb) and share not in self._held and self._lock(share):
                self._held.append(share)
        return self._covers(mb)

    def _is_awaited(self) -> bool:
        try:
            if self.locks is not None:
                os.lockf(self.locks, os.F_TEST, 1)  # from the file's position, which is `_NEXT`
        except (BlockingIOError, PermissionError):
            return True
        return False

    def _lock(self, byte: int) -> bool:
        try:
            if self.locks is not None:
                fcntl.lockf(self.locks, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, byte)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def _unlock(self, byte: int) -> None:
        if self.locks is not None:
            fcntl.lockf(self.locks, fcntl.LOCK_UN, 1, byte)
