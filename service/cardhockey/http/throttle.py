"""Request rates, streams and uploads, counted in each API process so they cost no round trip."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from cachetools import LRUCache

from cardhockey.config import Config
from cardhockey.refusals import LimitReached, RateLimited, Unavailable

_SPENDERS_REMEMBERED = 50_000
_GATE_WIDTH = 4


class Throttle:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._lock = Lock()
        self._paid_until: LRUCache[str, float] = LRUCache(_SPENDERS_REMEMBERED)
        self._open: Counter[str] = Counter()
        self._gates: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._uploading: Counter[str] = Counter()  # bytes
        self._in_flight = self.streams = 0

    def spend(self, spender: str, cost: int = 1) -> None:
        """Count a request, or some. A minute's allowance may be used in one burst."""
        allowance = self._config.requests_per_minute
        if not self._config.rate_limits:
            return
        now = time.monotonic()
        with self._lock:
            owed = max(self._paid_until.get(spender, now) - now, 0)
            owed += 60 * cost / max(allowance, cost)
            if owed > 60.001:
                raise RateLimited(
                    f"The limit is {allowance} requests a minute. Slow down.", owed - 60
                )
            self._paid_until[spender] = now + owed

    def headers(self, spender: str) -> dict[str, str]:
        """The allowance, what is left of it, and the seconds until it is whole again."""
        if not self._config.rate_limits:
            return {}
        allowance = self._config.requests_per_minute
        with self._lock:
            owed = max(self._paid_until.get(spender, 0) - time.monotonic(), 0)
        return {
            "RateLimit-Limit": str(allowance),
            "RateLimit-Remaining": str(max(int(allowance * (1 - owed / 60) + 0.001), 0)),
            "RateLimit-Reset": str(math.ceil(owed)),
        }

    def gate(self, subject: str, width: int = _GATE_WIDTH) -> Semaphore:
        """Lets in a few requests about one thing at a time, so no move waits behind a crowd."""
        with self._lock:
            return self._gates.setdefault(subject, Semaphore(width))

    @contextmanager
    def upload(self, spender: str) -> Iterator[Callable[[int, int], None]]:
        """Yields what counts a body, given how much of it has come and how much was promised.

        Only what has come is held against others, so a promise alone shuts nobody out.
        """
        config, held = self._config, 0

        def count(size: int, promised: int) -> None:
            with self._lock:
                more = max(size, promised) - held
                own = config.max_uploading_mb_per_player
                if config.rate_limits and self._uploading[spender] + more > own << 20:
                    raise LimitReached(
                        f"The limit is {own} MB of uploads at once. Let the others end first.", 5
                    )
                if self._in_flight + more > config.max_uploading_mb << 20:
                    raise Unavailable("The server is taking as many uploads as it allows.", 5)
                hold(size)

        def hold(size: int) -> None:
            nonlocal held
            self._in_flight += size - held
            self._uploading[spender] += size - held
            held = size
            if not self._uploading[spender]:
                del self._uploading[spender]

        try:
            yield count
        finally:
            with self._lock:
                hold(0)

    @contextmanager
    def stream(self, spender: str, *, anonymous: bool) -> Iterator[None]:
        """Hold one of the places for a stream, a long poll or an export."""
        config = self._config
        limit = config.max_streams_per_address if anonymous else config.max_streams_per_player
        with self._lock:
            if config.rate_limits and self._open[spender] >= limit:
                raise LimitReached(f"The limit is {limit} open streams. Close one first.", 10)
            if self.streams >= config.max_streams:
                raise Unavailable("The server has as many open streams as it allows.", 10)
            self._open[spender] += 1
            self.streams += 1
        try:
            yield
        finally:
            with self._lock:
                self.streams -= 1
                self._open[spender] -= 1
                if not self._open[spender]:
                    del self._open[spender]
