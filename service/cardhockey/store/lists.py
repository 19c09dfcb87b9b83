"""Lists of one kind of aggregate: sorted sets of positions, and a summary of each item."""

from collections.abc import Callable, Iterator, Sequence, Set
from typing import Generic, TypeVar

import orjson

from cardhockey.engine import plain
from cardhockey.paging import Listing, id_at, position
from cardhockey.store.database import Database, Write

T = TypeVar("T")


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

    def clear(self, *, spared: tuple[str, ...] = ()) -> None:
        """Delete every summary, and every list whose name does not start with a `spared` one."""
        self._db.call("UNLINK", self._summaries)
        for name in self.names():
            if not name.startswith(spared):
                self._db.call("UNLINK", self.key(name))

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
        self,
        name: str,
        after: str | None = None,
        since: int | None = None,
        until: int | None = None,
        batch: int = 200,
    ) -> Iterator[tuple[str, T]]:
        """A list's positions and summaries, newest first, from `until` (left out) to `since`."""
        if until is not None:
            bound = position(until, "")
            after = min(after or bound, bound)
        earliest = position(since or 0, "")
        while places := [p for p in self.positions(name, batch, after) if p >= earliest]:
            found: dict[str, T] = {}
            # An item may be retired meanwhile, and its summary is then kept again.
            for look_up in self._kept, self._derive, self._kept:
                if wanted := [id_ for id_ in map(id_at, places) if id_ not in found]:
                    found |= look_up(wanted)
            yield from ((place, found[id_at(place)]) for place in places if id_at(place) in found)
            if len(places) < batch:
                return
            after, batch = places[-1], max(batch, 200)

    def _kept(self, ids: Sequence[str]) -> dict[str, T]:
        found = zip(ids, self._db.call("HMGET", self._summaries, *ids), strict=True)
        return {
            id_: plain.read(self._summary, orjson.loads(kept), "summary")
            for id_, kept in found
            if kept
        }
