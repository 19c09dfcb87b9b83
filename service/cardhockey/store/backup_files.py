"""Redis keys as a file that any Redis, Valkey or fakeredis can load.

The file is gzipped, and has one JSON object on each line:

- The first has `kind`, which is "cardhockey-snapshot", and `format`, which is 1. It also has the
  `store_format`, the `release` and the time `at` which it was made.
- Each Redis key has a line, or several if it is large, with `key` (without the prefix), `type`,
  `items` and `expires_at`. Strings stand for bytes: each character is the byte with that number.
- The last is `{"pieces": N}`, where N is the number of lines between the first and the last.
"""

import gzip
import os
import re
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

import orjson
import redis

from cardhockey.paging import batches
from cardhockey.store.database import is_wrong_type
from cardhockey.store.disk import sync_folder

FORMAT = 1
_KIND = "cardhockey-snapshot"
_ENTRY_ID = re.compile(r"[0-9]+-[0-9]+")
_KEYS_AT_ONCE = 100
_ITEMS_AT_ONCE = 1_000


class BackupFileError(Exception):
    """The file is not a whole snapshot that this release can read."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A key, or a part of a large one. Loading its pieces in order makes the key again.

    `items` holds one bytes for a string, members for a list or set, [field, value] for a hash,
    [member, score] for a sorted set, and [id, [field, value, ...]] for a stream.
    """

    key: bytes
    type: str
    items: list[Any]
    expires_at: int | None = None  # in milliseconds since 1970


def dump(db: redis.Redis, keys: Iterable[bytes]) -> Iterator[Piece]:
    """Read the keys, a bounded part at a time. One that has gone meanwhile is left out.

    A stream that is packed meanwhile ends with its string, which replaces any earlier pieces.
    """
    for batch in batches(keys, _KEYS_AT_ONCE):
        asking = db.pipeline(transaction=False)
        for key in batch:
            asking.type(key)
            asking.pttl(key)
        facts, now = asking.execute(), int(time.time() * 1000)
        found = [
            (key, kind.decode(), now + life if life >= 0 else None)
            for key, kind, life in zip(batch, facts[::2], facts[1::2], strict=True)
            if kind != b"none"
        ]
        for key, kind, _ in found:
            _ask(asking, key, kind, None)
        replies = asking.execute(raise_on_error=False)
        for (key, kind, expires_at), reply in zip(found, replies, strict=True):
            try:
                yield from (Piece(key, kind, it, expires_at) for it in _pages(db, key, kind, reply))
            except redis.ResponseError as error:
                if not is_wrong_type(error):
                    raise
                yield from dump(db, [key])


def _pages(db: redis.Redis, key: bytes, kind: str, reply: Any) -> Iterator[list[Any]]:
    """A key's items, from the reply to the first request for them."""
    if isinstance(reply, Exception):
        raise reply
    items, cursor = _page(kind, reply, None)
    while True:
        if items:
            yield items
        if not cursor:
            return
        items, cursor = _page(kind, _ask(db, key, kind, cursor), cursor)


def _ask(db: redis.Redis, key: bytes, kind: str, cursor: Any) -> Any:
    start = cursor or 0
    match kind:
        case "string":
            return db.get(key)
        case "list":
            return db.lrange(key, start, start + _ITEMS_AT_ONCE - 1)
        case "set":
            return db.sscan(key, start, count=_ITEMS_AT_ONCE)
        case "hash":
            return db.hscan(key, start, count=_ITEMS_AT_ONCE)
        case "zset":
            return db.zscan(key, start, count=_ITEMS_AT_ONCE)
        case "stream":
            return db.xrange(key, b"(" + cursor if cursor else "-", count=_ITEMS_AT_ONCE)
    raise BackupFileError(f"The key {key!r} is a {kind}, which a snapshot cannot hold.")


def _page(kind: str, reply: Any, cursor: Any) -> tuple[list[Any], Any]:
    """The items in a reply, and the cursor of the next page if there is one."""
    match kind:
        case "string":
            return [] if reply is None else [reply], None
        case "list":
            return reply, len(reply) == _ITEMS_AT_ONCE and (cursor or 0) + len(reply)
        case "set":
            return reply[1], reply[0]
        case "hash":
            return list(reply[1].items()), reply[0]
        case "zset":  # as text, because JSON has no infinity
            return [(member, repr(score).encode()) for member, score in reply[1]], reply[0]
    entries = [(at, [word for pair in fields.items() for word in pair]) for at, fields in reply]
    return entries, len(reply) == _ITEMS_AT_ONCE and reply[-1][0]


def load(db: redis.Redis, pieces: Iterable[Piece]) -> None:
    """Write the pieces to a Redis that does not hold their keys."""
    writing = db.pipeline(transaction=False)
    waiting = 0
    for piece in pieces:
        _write(writing, piece)
        if piece.expires_at is not None:
            writing.pexpireat(piece.key, piece.expires_at)
        waiting += len(piece.items)
        if waiting >= _ITEMS_AT_ONCE:
            writing.execute()
            waiting = 0
    writing.execute()


def _write(db: redis.Redis, piece: Piece) -> None:
    key, items = piece.key, piece.items
    match piece.type:
        case "string":
            db.set(key, items[0])
        case "list":
            db.rpush(key, *items)
        case "set":
            db.sadd(key, *items)
        case "hash":
            db.hset(key, mapping=dict(items))
        case "zset":
            db.zadd(key, dict(items))
        case "stream":
            for at, words in items:
                db.execute_command("XADD", key, at, *words)  # type: ignore[no-untyped-call]


def write(path: Path, pieces: Iterable[Piece], **about: object) -> None:
    """Replace the file in one step, once the new one is on disk. Only its owner may read it."""
    # A name of its own, so that two writers at once cannot damage each other's file.
    descriptor, name = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as raw:
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=raw) as file:
                file.writelines(_lines(pieces, about))
            raw.flush()
            os.fsync(raw.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(path.parent)


def _lines(pieces: Iterable[Piece], about: dict[str, object]) -> Iterator[bytes]:
    yield _line({"kind": _KIND, "format": FORMAT, **about})
    count = 0
    for piece in pieces:
        yield _line(piece)
        count += 1
    yield _line({"pieces": count})


def _line(value: object) -> bytes:
    return orjson.dumps(value, lambda raw: raw.decode("latin-1"), orjson.OPT_APPEND_NEWLINE)


def check(path: Path) -> dict[str, Any]:
    """Read the whole file, to be sure of it before anything is changed. Returns its header."""
    parts = _parts(path)
    header: dict[str, Any] = next(parts)
    for _ in parts:
        pass
    return header


def header(path: Path) -> dict[str, Any]:
    found: dict[str, Any] = next(_parts(path))
    return found


def discard_unfinished(path: Path) -> None:
    """Delete what killed writers left behind. No other may be at work."""
    for partial in path.parent.glob(f".{path.name}.*.partial"):
        partial.unlink()


def read(path: Path) -> Iterator[Piece]:
    return islice(_parts(path), 1, None)


def _parts(path: Path) -> Iterator[Any]:
    number = 1
    try:
        with path.open("rb") as raw, _unpacked(raw) as file:
            yield _header(path, file.readline(65_536))
            for number, line in enumerate(filter(bytes.strip, file), 2):
                fields = orjson.loads(line)
                if fields == {"pieces": number - 2}:
                    if file.read().strip():  # reading to the end also tests gzip's checksum
                        raise ValueError
                    return
                yield _piece(fields)
        raise EOFError
    except EOFError:
        raise BackupFileError(f"{path} is cut short.") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, TypeError, KeyError, AttributeError):
        raise BackupFileError(f"{path} is damaged at or after line {number}.") from None
    except OSError as error:
        raise BackupFileError(f"Cannot read {path}: {error.strerror}.") from None


def _unpacked(raw: IO[bytes]) -> IO[bytes] | gzip.GzipFile:
    """Some browsers and tools unpack a .gz file on its way."""
    if not raw.seekable():
        raise BackupFileError(
            f"{raw.name} is a pipe, and a backup is read twice. Save it to a file."
        )
    packed = raw.read(2) == b"\x1f\x8b"
    raw.seek(0)
    return gzip.GzipFile(fileobj=raw) if packed else raw


def _header(path: Path, line: bytes) -> dict[str, Any]:
    try:
        header = orjson.loads(line.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError:
        header = None
    if not isinstance(header, dict) or header.get("kind") != _KIND:
        raise BackupFileError(f"{path} is not a Card Hockey backup.")
    if header["format"] > FORMAT:
        raise BackupFileError(f"{path} was written by a newer Card Hockey. Upgrade to read it.")
    return header


def _piece(fields: dict[str, Any]) -> Piece:
    kind, items = fields["type"], fields["items"]
    if kind in ("string", "list", "set"):
        items = [item.encode("latin-1") for item in items]
    elif kind == "hash":
        items = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in items]
    elif kind == "zset":
        items = [(name.encode("latin-1"), b"%r" % float(score)) for name, score in items]
    elif kind == "stream" and all(_ENTRY_ID.fullmatch(at) for at, _ in items):
        items = [(at.encode(), [word.encode("latin-1") for word in words]) for at, words in items]
    else:
        raise ValueError(kind)
    if not items or not isinstance(fields["expires_at"], int | None):
        raise ValueError(kind)
    return Piece(fields["key"].encode("latin-1"), kind, items, fields["expires_at"])
