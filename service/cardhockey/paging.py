"""Pages of a list. A cursor is an item's position, so it never drifts as the list grows."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Generic, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
Listing: TypeAlias = tuple[str, str]  # the name of a list, and an item's position in it

SCAN_LIMIT = 2_000  # a filtered page looks at no more items than this
_LAST_TIME = 10**13 - 1


class Page(NamedTuple, Generic[T]):
    items: list[T]
    next: str | None  # the position after which to go on


def position(at: int, item_id: str) -> str:
    """Text that sorts by time, and never ties."""
    return f"{min(max(at, 0), _LAST_TIME):013d}.{item_id}"


def id_at(place: str) -> str:
    return place.partition(".")[2]


def page_of(walk: Iterator[tuple[str, T]], wanted: Callable[[T], bool], limit: int) -> Page[T]:
    items: list[T] = []
    last, looked_at = None, 0
    for place, item in islice(walk, SCAN_LIMIT):
        if wanted(item):
            if len(items) == limit:
                return Page(items, last)
            items.append(item)
        last, looked_at = place, looked_at + 1
    return Page(items, last if looked_at == SCAN_LIMIT else None)


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
