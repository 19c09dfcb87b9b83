"""Lists of matches. A list is a sorted set of positions, so a cursor never drifts."""

from collections.abc import Iterator

import orjson

from cardhockey.engine import plain
from cardhockey.matches.history import History
from cardhockey.matches.summaries import Summary, awaited_players, list_name
from cardhockey.paging import id_at, position
from cardhockey.store.database import Database, Write


class Lists:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._summaries = db.key("index", "summaries")

    def key(self, name: str) -> str:
        return self._db.key("index", "list", name)

    def writes(self, before: History | None, after: History) -> list[Write]:
        """The commands that keep the lists in step with an append."""
        writes = self._turn_writes(before, after)
        old, new = before and before.match, after.match
        if not old or (old.places, old.status, old.score) != (new.places, new.status, new.score):
            writes += self.relist(Summary.of(before) if before else None, Summary.of(after))
        return writes

    def relist(self, before: Summary | None, after: Summary | None) -> list[Write]:
        old = before.listings() if before else set()
        new = after.listings() if after else set()
        writes: list[Write] = [("ZREM", self.key(name), place) for name, place in old - new]
        writes += [("ZADD", self.key(name), "0", place) for name, place in new - old]
        if after and new:
            summary = orjson.dumps(plain.write(after)).decode()
            writes.append(("HSET", self._summaries, after.id, summary))
        elif before and old:
            writes.append(("HDEL", self._summaries, before.id))
        return writes

    def listed_turns(self) -> Iterator[tuple[str, str, Write]]:
        """Each player and match in a list of turns, with the command that takes it off."""
        for player in set(self._db.scan("index", "list", "turns")):
            name = list_name("turns", player)
            for place in self.positions(name, -1):
                yield player, id_at(place), ("ZREM", self.key(name), place)

    def size(self, name: str) -> int:
        return int(self._db.call("ZCARD", self.key(name)))

    def positions(
        self, name: str, count: int, after: str | None = None, *, oldest_first: bool = False
    ) -> list[str]:
        command, start, end = ("ZRANGEBYLEX", *"-+") if oldest_first else ("ZREVRANGEBYLEX", *"+-")
        start = f"({after}" if after else start
        found = self._db.call(command, self.key(name), start, end, "LIMIT", 0, count)
        return [place.decode() for place in found]

    def walk(
        self, name: str, after: str | None, since: int | None, until: int | None, batch: int = 200
    ) -> Iterator[tuple[str, Summary]]:
        """A list's matches, newest first, from `until` (left out) back to `since`."""
        if until is not None:
            bound = position(until, "")
            after = min(after or bound, bound)
        earliest = position(since or 0, "")
        while places := [p for p in self.positions(name, batch, after) if p >= earliest]:
            found = self._db.call("HMGET", self._summaries, *map(id_at, places))
            for place, summary in zip(places, found, strict=True):
                if summary:
                    yield place, plain.read(Summary, orjson.loads(summary), "summary")
            if len(places) < batch:
                return
            after, batch = places[-1], max(batch, 200)

    def _turn_writes(self, before: History | None, after: History) -> list[Write]:
        old = awaited_players(before.match) if before else set()
        new = awaited_players(after.match)
        place = position(after.created_at, after.id)
        writes: list[Write] = [("ZREM", self.key(list_name("turns", p)), place) for p in old - new]
        return writes + [("ZADD", self.key(list_name("turns", p)), "0", place) for p in new - old]
