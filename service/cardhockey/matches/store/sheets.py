"""Sheets are lists in Redis. They seldom do more than grow, so a process keeps what it has read."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple, TypeAlias

import orjson

from cardhockey.caching import Memo, SingleFlight
from cardhockey.ids import new_id
from cardhockey.matches.rules.sheets import Sheet, id_in
from cardhockey.offloading import offload
from cardhockey.paging import batches
from cardhockey.store.database import Database, Write

ROWS_KEPT = 500_000  # by a process, at about 140 bytes each
_AT_ONCE = 5_000
_STAGED_AT_ONCE = 100
_STAGED_SECONDS = 600

Rows: TypeAlias = Mapping[str, Sequence[str]]  # by a match's id


class _Known(NamedTuple):
    stamp: bytes | None
    last_row: bytes
    sheet: Sheet


class Sheets:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._stamp = db.key("index", "sheets")  # it changes when any sheet is replaced
        self._known = Memo(ROWS_KEPT)
        self._reads = SingleFlight()

    def names(self) -> set[str]:
        return set(self._db.scan("index", "sheet"))

    def size(self, name: str) -> int:
        return int(self._db.call("LLEN", self._key(name)))

    def adding(self, name: str, rows: Sequence[str]) -> list[Write]:
        return [("RPUSH", self._key(name), *some) for some in batches(rows, _AT_ONCE)]

    def dropping(self, name: str, rows: Sequence[str]) -> list[Write]:
        return [("LREM", self._key(name), "1", row) for row in rows]

    def removal(self, name: str) -> Write:
        return ("DEL", self._key(name))

    def read(self, name: str) -> Sheet:
        return self._reads.call(name, partial(self._catch_up, name))

    def mend(self, sheets: Mapping[str, Rows], existing: Callable[[list[str]], Set[str]]) -> None:
        """In each sheet, give these matches these rows in one step, while others add theirs.

        Any other row stays if its match is `existing`, since it may have ended meanwhile.
        """
        while sheets:
            old = {name: self._rows(name) for name in sheets}
            new = {name: _mended(old[name], right, existing) for name, right in sheets.items()}
            changes = {name: (old[name], new[name]) for name in sheets if old[name] != new[name]}
            sheets = {name: sheets[name] for name in self._replace(changes)} if changes else {}

    def _replace(self, changes: Mapping[str, tuple[list[str], list[str]]]) -> list[str]:
        """Returns the sheets that had meanwhile done more than grow, and were left alone."""
        swaps, pushes = [], list[Write]()
        for name, (old, new) in changes.items():
            staged = self._db.key("index", "staged", new_id())
            swaps.append((self._key(name), staged, len(old), old[-1] if old else ""))
            for some in batches(new, _STAGED_AT_ONCE):
                pushes += ("RPUSH", staged, *some), ("EXPIRE", staged, str(_STAGED_SECONDS))
        for writes in batches(pushes, 2 * _AT_ONCE // _STAGED_AT_ONCE):
            self._db.write(writes)
        made = self._db.run("replace_lists", [self._stamp], orjson.dumps(swaps), new_id())
        return [name for name, is_made in zip(changes, made, strict=True) if not is_made]

    def _catch_up(self, name: str) -> Sheet:
        stamp = self._db.call("GET", self._stamp)
        known: _Known | None = self._known.find(name)
        if known and known.stamp == stamp:
            # If a row has gone, even in a failover, the last one that is known has moved.
            parts = self._parts(name, len(known.sheet) - 1)
            last, *rows = next(parts, [b""])
            if last == known.last_row and not rows:
                return known.sheet
            if last == known.last_row:
                return self._keep(name, stamp, chain([rows], parts), [known.sheet])
        return self._keep(name, stamp, self._parts(name, 0), [])

    def _keep(
        self, name: str, stamp: bytes | None, parts: Iterable[list[bytes]], read: list[Sheet]
    ) -> Sheet:
        # Each part is decoded as it comes. Copies of the whole text would cost more than the read.
        for rows in parts:
            read.append(Sheet.of(b"".join(rows)))
            last_row = rows[-1]
        if not read:
            return Sheet.of(b"")
        sheet = offload(partial(Sheet.joined, read))
        self._known.keep(name, _Known(stamp, last_row, sheet), len(sheet) + 50)
        return sheet

    def _rows(self, name: str) -> list[str]:
        return [row.decode() for rows in self._parts(name, 0) for row in rows]

    def _parts(self, name: str, start: int) -> Iterator[list[bytes]]:
        while rows := self._db.call("LRANGE", self._key(name), start, start + _AT_ONCE - 1):
            yield rows
            if len(rows) < _AT_ONCE:
                return
            start += _AT_ONCE

    def _key(self, name: str) -> str:
        return self._db.key("index", "sheet", name)


def _mended(rows: list[str], right: Rows, existing: Callable[[list[str]], Set[str]]) -> list[str]:
    """The order is kept, since of a match that was played again the last row counts."""
    found = {id_: list(own) for id_, own in groupby(rows, id_in)}
    others = existing([id_ for id_ in found if id_ not in right])
    mended = [row for id_, own in right.items() if id_ not in found for row in own]
    for id_, own in found.items():
        mended += right.get(id_) or (own if id_ in others else ())
    return mended
