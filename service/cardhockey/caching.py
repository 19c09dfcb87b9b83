"""Doing once what many requests want at the same time."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import count
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import TTLCache

T = TypeVar("T")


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
    """Values that are each made once, and kept for a while if there is room."""

    def __init__(self, room: int, seconds: float) -> None:
        self._kept: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
            room, seconds, getsizeof=itemgetter(1)
        )
        self._lock = Lock()
        self._flights = SingleFlight()

    def get(self, key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
        def fill() -> tuple[T, int]:
            if entry := self._find(key):
                return entry
            entry = (value := make()), size(value)
            with self._lock, suppress(ValueError):  # it is larger than all the room
                self._kept[key] = entry
            return entry

        return cast("T", (self._find(key) or self._flights.call(key, fill))[0])

    def _find(self, key: Hashable) -> tuple[Any, int] | None:
        with self._lock:
            return self._kept.get(key)
