"""Lists of tournaments. They are projections, written with each append."""

from collections.abc import Iterator

import orjson

from cardhockey.engine import plain
from cardhockey.paging import id_at, position
from cardhockey.store.database import Database, Write
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.summaries import Listing
from cardhockey.tournaments.terms import is_remote

_AT_ONCE = 200


class TournamentLists:
    """The lists are `public`, `of:PLAYER` (organised, entered or invited) and `open:ORGANISER`."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._listings = db.key("index", "tournaments", "listings")

    def writes(
        self, tournament_id: str, created_at: int, before: Tournament | None, after: Tournament
    ) -> list[Write]:
        place, old, new = position(created_at, tournament_id), _lists(before), _lists(after)
        writes: list[Write] = [("ZREM", self._key(name), place) for name in old - new]
        writes += [("ZADD", self._key(name), "0", place) for name in new - old]
        if after.deleted:
            return [*writes, ("HDEL", self._listings, tournament_id)]
        listing = orjson.dumps(Listing.of(tournament_id, created_at, after)).decode()
        return [*writes, ("HSET", self._listings, tournament_id, listing)]

    def size(self, name: str) -> int:
        return int(self._db.call("ZCARD", self._key(name)))

    def walk(self, name: str, after: str | None) -> Iterator[tuple[str, Listing]]:
        """A list's tournaments with their positions, newest first."""
        while True:
            start = f"({after}" if after else "+"
            found = self._db.call(
                "ZREVRANGEBYLEX", self._key(name), start, "-", "LIMIT", 0, _AT_ONCE
            )
            if not found:
                return
            places = [place.decode() for place in found]
            listings = self._db.call("HMGET", self._listings, *map(id_at, places))
            for place, listing in zip(places, listings, strict=True):
                if listing:
                    yield place, plain.read(Listing, orjson.loads(listing), "listing")
            after = places[-1]

    def clear(self) -> None:
        self._db.call("UNLINK", self._listings)
        for name in self._db.scan("index", "tournaments", "list"):
            self._db.call("UNLINK", self._key(name))

    def _key(self, name: str) -> str:
        return self._db.key("index", "tournaments", "list", name)


def _lists(t: Tournament | None) -> set[str]:
    if t is None or t.deleted:
        return set()
    players = {entrant.removeprefix("player:") for entrant in filter(is_remote, t.entries)}
    names = {f"of:{player}" for player in (t.organiser, *players)}
    names |= {"public"} if t.terms.visibility == "public" else set()
    return names if t.over else names | {f"open:{t.organiser}"}
