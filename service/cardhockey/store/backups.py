"""Copying a live store, and putting a copy in its place.

A backup holds what cannot be made again. Writes go on while it is read, so whatever is referred to
is read after whatever refers to it: a match in the backup finds its players there too.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from redis import RedisError

from cardhockey.ids import new_id
from cardhockey.paging import batches
from cardhockey.store import backup_files
from cardhockey.store.backup_files import Piece
from cardhockey.store.database import Database
from cardhockey.store.due import DueSet

# A key's kind is its first part. Any kind not named here is read first, as receipts must be.
_READ_LAST = (
    "ladder",
    "tournament",
    "records",
    "match",
    "retired",
    "submission",
    "report",
    "source",
    "feed",
    "player",
    "tokens",
)
_MADE_AGAIN = ("format", "index", "due", "token-owners", "sign-ins", "suspended")
_PASSING = ("worker", "up-since", "quota", "ticket", "seen")
_AT_ONCE = 500


class Superseded(Exception):
    """Another restore began on this store."""


def export(db: Database) -> Iterator[Piece]:
    """The pieces of a backup. Their keys have no prefix."""
    named = {*_READ_LAST, *_MADE_AGAIN, *_PASSING}
    yield from _pieces(db, {name for name in db.scan() if _kind(name) not in named})
    for kind in _READ_LAST:
        yield from _pieces(db, {kind, *(f"{kind}:{name}" for name in db.scan(kind))})


def holds_data(db: Database) -> bool:
    return any(_kind(name) in _READ_LAST for name in db.scan())


@contextmanager
def replacement(db: Database, pieces: Iterable[Piece]) -> Iterator[Database]:
    """Load a backup beside the store. If the block ends well, it takes the store's place at once.

    Until then the store is untouched and in service, whatever happens to this process.
    """
    yard, attempt = Database(db.redis, f"{db.prefix}~restore"), new_id()
    db.call("HSET", yard.prefix, "attempt", attempt)
    _delete(yard)  # what a killed restore left
    copy = Database(db.redis, yard.key(attempt), db.now)
    try:
        start = copy.key("").encode()
        backup_files.load(db.redis, (replace(piece, key=start + piece.key) for piece in pieces))
        copy.check_format()
        yield copy
        spared = db.key("worker", "")
        if not db.run("swap", (yard.prefix,), attempt, db.key(""), copy.key(""), spared):
            raise Superseded
    finally:
        with suppress(RedisError):
            db.write_if(yard.prefix, "attempt", attempt, [("DEL", yard.prefix)])
            _delete(copy)
            for queue in DueSet(copy).queues.values():  # the store's sweeper finds those tasks
                queue.delete()


def _pieces(db: Database, names: Iterable[str]) -> Iterator[Piece]:
    start = db.key("").encode()
    for piece in backup_files.dump(db.redis, (start + name.encode() for name in names)):
        yield replace(piece, key=piece.key.removeprefix(start))


def _delete(db: Database) -> None:
    for names in batches(db.scan(), _AT_ONCE):
        db.call("UNLINK", *map(db.key, names))


def _kind(name: str) -> str:
    return name.partition(":")[0]
