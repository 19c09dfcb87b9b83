"""What a worker has worked out about a large tournament, so that no request has to.

That is its standings, and a checkpoint of its fold. Both are projections, and either may be
missing. They are pickles of this release's own classes, so each release has keys of its own.
"""

import io
import pickle
import sys
import zlib
from dataclasses import is_dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cardhockey import __version__
from cardhockey.caching import Memo
from cardhockey.offloading import offload
from cardhockey.store.database import Database, Write
from cardhockey.tournaments.rules.standings import Standings
from cardhockey.tournaments.rules.state import Tournament

T = TypeVar("T")

_KEPT_SECONDS = 30 * 24 * 3600  # after which the next reader has them made again
_PARTS = ("stamp", "table", "checkpoint")
_RULES = ("tournaments.rules", "contests.rules")
_PURE = tuple(f"cardhockey.{name}" for name in (*_RULES, "engine", "commits"))
_CONTAINERS = {("builtins", "range"), ("pyroaring", "FrozenBitMap")}


class Stamp(NamedTuple):
    """How far the digests go."""

    head: str = ""  # of the table
    checkpoint: int = 0  # the `length` of its tournament
    checked_at: int = 0  # when a worker last looked for changes


class Digests:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._tables = Memo(room=20_000, seconds=60)  # rows

    def stamp(self, id_: str) -> Stamp:
        found = self._db.call("GET", self._key(id_, "stamp")) or b""
        try:
            head, checkpoint, checked_at = found.decode().split("\t")
            return Stamp(head, int(checkpoint), int(checked_at))
        except ValueError:
            return Stamp()

    def table(self, id_: str, stamp: Stamp) -> Standings | None:
        """The table that has this stamp, or a later one."""
        return self._tables.get(
            (id_, stamp.head),
            lambda: self._read(id_, "table", Standings),
            lambda table: len(table.rows) if table else 1,
        )

    def checkpoint(self, id_: str) -> Tournament | None:
        return self._read(id_, "checkpoint", Tournament)

    def save_stamp(self, id_: str, stamp: Stamp) -> None:
        self._write(id_, "stamp", "\t".join(map(str, stamp)).encode())

    def save_table(self, id_: str, table: Standings) -> None:
        self._write(id_, "table", _pickled(table))

    def save_checkpoint(self, t: Tournament) -> None:
        self._write(t.id, "checkpoint", _pickled(t))

    def removal(self, id_: str) -> Write:
        return ("DEL", *(self._key(id_, part) for part in _PARTS))

    def clear(self) -> None:
        for name in set(self._db.scan("index", "digests")):
            self._db.call("UNLINK", self._db.key("index", "digests", name))

    def _write(self, id_: str, part: str, value: bytes) -> None:
        self._db.call("SETEX", self._key(id_, part), _KEPT_SECONDS, value)

    def _read(self, id_: str, part: str, kind: type[T]) -> T | None:
        found = self._db.call("GET", self._key(id_, part))
        value = found and offload(lambda: _unpickled(found))
        return value if isinstance(value, kind) else None

    def _key(self, id_: str, part: str) -> str:
        return self._db.key("index", "digests", _release(), id_, part)


class _Unpickler(pickle.Unpickler):
    """Makes only the pure packages' records, so a value in Redis can name no function to call."""

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules.get(module), name, None)
        ours = isinstance(found, type) and found.__module__.startswith(_PURE)
        if (module, name) in _CONTAINERS or (
            ours and (is_dataclass(found) or hasattr(found, "_fields"))
        ):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is not part of a tournament")


def _pickled(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)


def _unpickled(data: bytes) -> object:
    try:
        return _Unpickler(io.BytesIO(zlib.decompress(data))).load()
    except Exception:  # damage can raise anything, and the stream holds the truth
        return None


@cache
def _release() -> str:
    """Changes with the code that folds and ranks, even between releases."""
    folders = (Path(__file__).parents[2].joinpath(*name.split(".")) for name in _RULES)
    sources = sorted(file for folder in folders for file in folder.rglob("*.py"))
    code = b"".join((__version__.encode(), *map(Path.read_bytes, sources)))
    return blake2b(code, digest_size=4).hexdigest()
