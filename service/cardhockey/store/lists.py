"""Lists of one kind of aggregate: sorted sets of positions, and a summary of each item."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from typing import Generic, NamedTuple, TypeVar

import orjson

from cardhockey.engine import plain
from cardhockey.paging import Listing, batches, id_at, position
from cardhockey.store.database import Database, Write

T = TypeVar("T")


_AT_ONCE = 200


class Census(NamedTuple):
    """What the lists held at one time, by id, so that a rebuild can mend them in place."""

    summaries: str  # the key
    held: dict[str, set[Write]]  # the writes that would have put each item where it is
    kept: set[str]  # the items that have a summary

    def ids(self) -> set[str]:
        return self.held.keys() | self.kept

    def mending(self, id_: str, right: Sequence[Write]) -> list[Write]:
        """The writes that leave an item as the `right` ones would leave it in empty lists."""
        held = self.held.get(id_, set())
        writes: list[Write] = [("ZREM", key, place) for _, key, _, place in held - set(right)]
        writes += [("HDEL", self.summaries, id_)] * (id_ in self.kept)
        return writes + [each for each in right if each not in held]


class Lists(Generic[T]):
    def __init__(
        self,
        db: Database,
        summary: type[T],
        lists: str,
        summaries: str,
        derive: Callable[[Sequence[str]], dict[str, T]] = lambda _: {},
    ) -> None:
        """The lists are the keys `index:LISTS:*`, and the summaries are in `index:SUMMARIES`.

        `derive` gives, by id, those summaries that are not worth keeping.
        """
        self._db = db
        self._summary = summary
        self._lists = lists
        self._derive = derive
        self._summaries = db.key("index", summaries)

    def key(self, name: str) -> str:
        return self._db.key("index", self._lists, name)

    def names(self) -> set[str]:
        return set(self._db.scan("index", self._lists))

    def move(self, old: Set[Listing], new: Set[Listing]) -> list[Write]:
        """The writes that take an item out of some lists and put it in others."""
        writes: list[Write] = [("ZREM", self.key(name), place) for name, place in old - new]
        return writes + [("ZADD", self.key(name), "0", place) for name, place in new - old]

    def relist(
        self, id_: str, summary: T | None, old: Set[Listing], new: Set[Listing]
    ) -> list[Write]:
        """As `move`, and the item's summary, unless it is derived, is kept while it is listed."""
        writes = self.move(old, new)
        if new and summary:
            writes.append(
                ("HSET", self._summaries, id_, orjson.dumps(plain.write_brief(summary)).decode())
            )
        elif old or new:
            writes.append(("HDEL", self._summaries, id_))
        return writes

    def census(self) -> Census:
        held: dict[str, set[Write]] = defaultdict(set)
        for name in self.names():
            key = self.key(name)
            for place, _ in self._db.redis.zscan_iter(key, count=1000):
                held[id_at(place.decode())].add(("ZADD", key, "0", place.decode()))
        kept = {id_.decode() for id_, _ in self._db.redis.hscan_iter(self._summaries, count=1000)}
        return Census(self._summaries, held, kept)

    def summaries(self) -> Iterator[T]:
        """Every summary that is stored, in no order."""
        for _, summary in self._db.redis.hscan_iter(self._summaries, count=500):
            yield plain.read(self._summary, orjson.loads(summary), "summary")

    def size(self, name: str) -> int:
        return int(self._db.call("ZCARD", self.key(name)))

    def positions(
        self, name: str, count: int = -1, after: str | None = None, *, oldest_first: bool = False
    ) -> list[str]:
        command, start, end = ("ZRANGEBYLEX", *"-+") if oldest_first else ("ZREVRANGEBYLEX", *"+-")
        start = f"({after}" if after else start
        found = self._db.call(command, self.key(name), start, end, "LIMIT", 0, count)
        return [place.decode() for place in found]

    def walk(
        self, name: str, after: str | None = None, until: int | None = None
    ) -> Iterator[tuple[str, T]]:
        """A list's positions and summaries, newest first."""
        for places in batches(self.between(name, after, until=until), _AT_ONCE):
            found = self.describe(list(map(id_at, places)))
            yield from ((place, found[id_at(place)]) for place in places if id_at(place) in found)

    def between(
        self,
        name: str,
        after: str | None = None,
        since: int | None = None,
        until: int | None = None,
    ) -> Iterator[str]:
        """A list's positions, newest first, from `until` (left out) to `since`."""
        if until is not None:
            bound = position(until, "")
            after = min(after or bound, bound)
        earliest = position(since or 0, "")
        while places := [p for p in self.positions(name, _AT_ONCE, after) if p >= earliest]:
            yield from places
            if len(places) < _AT_ONCE:
                return
            after = places[-1]

    def describe(self, ids: Sequence[str]) -> dict[str, T]:
        """The summaries of those that have one."""
        found: dict[str, T] = {}
        # An item may be retired meanwhile, and its summary is then kept again.
        for look_up in self._kept, self._derive, self._kept:
            if wanted := [id_ for id_ in ids if id_ not in found]:
                found |= look_up(wanted)
        return found

    def _kept(self, ids: Sequence[str]) -> dict[str, T]:
        found = zip(ids, self._db.call("HMGET", self._summaries, *ids), strict=True)
        return {
            id_: plain.read(self._summary, orjson.loads(kept), "summary")
            for id_, kept in found
            if kept
        }
