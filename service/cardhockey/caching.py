"""Doing once what many requests want at the same time."""

from collections.abc import Callable, Hashable
from itertools import count
from operator import itemgetter
from threading import Lock
from time import monotonic
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import Cache, LRUCache, TTLCache

T = TypeVar("T")

_ABSENT = object()


class _Flight:
    def __init__(self) -> None:
        self.running = Lock()
        self.began = -1
        self.result: Any = None


class SingleFlight:
    """Runs one call at a time for each key. All who waited for it share the next."""

    def __init__(self) -> None:
        self._flights: WeakValueDictionary[Hashable, _Flight] = WeakValueDictionary()
        self._lock = Lock()
        self._ticks = count()

    def call(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of a run that began after this call did, so it misses no earlier change."""
        with self._lock:
            flight, asked = self._flights.setdefault(key, _Flight()), next(self._ticks)
        with flight.running:
            if flight.began < asked:
                began = next(self._ticks)
                flight.result, flight.began = work(), began
            return cast("T", flight.result)


class Memo:
    """Values kept while there is room, and for at most `seconds` if given. Threads may share it."""

    def __init__(
        self, room: int, seconds: float | None = None, clock: Callable[[], float] = monotonic
    ) -> None:
        size = itemgetter(1)
        self._kept: Cache[Hashable, tuple[Any, int]] = (
            LRUCache(room, size) if seconds is None else TTLCache(room, seconds, clock, size)
        )
        self._lock = Lock()
        self._flights = SingleFlight()

    def get(self, key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
        """The value, which is made once however many ask for it at the same time."""

        def fill() -> T:
            if (value := self.find(key, _ABSENT)) is _ABSENT:
                self.keep(key, value := make(), size(value))
            return cast("T", value)

        found = self.find(key, _ABSENT)
        return self._flights.call(key, fill) if found is _ABSENT else cast("T", found)

    def find(self, key: Hashable, default: object = None) -> Any:
        with self._lock:
            return self._kept.get(key, (default,))[0]

    def keep(self, key: Hashable, value: object, size: int = 1) -> None:
        with self._lock:
            if size <= self._kept.maxsize:
                self._kept[key] = value, size

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._kept.pop(key, None)


class Stamped:
    """Values that are all dropped when a stamp changes, which it must do every few seconds."""

    def __init__(self) -> None:
        self._kept: tuple[Hashable, dict[Hashable, Any]] = None, {}

    def under(self, stamp: Hashable) -> dict[Hashable, Any]:
        if (kept := self._kept)[0] != stamp:
            kept = self._kept = stamp, {}
        return kept[1]
