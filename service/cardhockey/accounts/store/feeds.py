"""Each account's feed: a list of lines `NUMBER TIME KIND VERSION ID...`, numbered from 1.

A cursor is a line's number followed by a checksum of the line. So it is not mistaken for another
line that has the same number, as one may after a restore.

The checksum has six digits. VERSION is that of the commit that caused the notice.
"""

import zlib
from collections.abc import Callable, Iterator
from typing import Any

from cardhockey.accounts.rules.feed import OLDEST, Entry, FeedPage, Kind, Notice, feed_topic
from cardhockey.commits import Commit
from cardhockey.config import Config
from cardhockey.refusals import CursorExpired
from cardhockey.store.database import Database
from cardhockey.store.streams import Posting

_CHECKSUMS = 1_000_000
_BEGINNING = 1  # the cursor of a feed that has had no notice
_KINDS = {kind.code: kind for kind in Kind}


class Feeds:
    def __init__(self, db: Database, config: Config) -> None:
        self._db = db
        self._room = max(config.feed_notices, 1)

    def posting(self, notice: Notice, commit: Commit[Any]) -> Posting:
        text = _text(commit.at, notice.kind, commit.version, notice.ids)
        account = self._db.key("player", notice.reader)
        return Posting(
            account, self._key(notice.reader), text, str(-self._room), feed_topic(notice.reader)
        )

    def latest(self, player: str) -> int:
        line = self._db.call("LINDEX", self._key(player), -1)
        return _entry(line).cursor if line else _BEGINNING

    def read(self, player: str, after: int, limit: int) -> FeedPage:
        """The notices that follow a cursor, or a refusal if any of them may be missing."""
        lines = self._db.run("read_feed", [self._key(player)], after // _CHECKSUMS, limit)
        found = [_entry(line) for line in lines]
        latest = found.pop().cursor if found else _BEGINNING
        if after == _BEGINNING:
            known = not found or _number(found[0]) == 1
        else:
            known = after == OLDEST or (bool(found) and found.pop(0).cursor == after)
        if not known:
            raise CursorExpired(
                "The feed does not hold that cursor, so you may have missed notices. To catch up,"
                " get a new cursor with `after=now`, then read the present state from"
                " /v1/me/invitations, /v1/me/matches and your other lists, and go on from there."
            )
        found = found[:limit]
        cursor = found[-1].cursor if found else after or _BEGINNING
        return FeedPage(found, cursor, latest)

    def readers(self) -> Iterator[str]:
        return self._db.scan("feed")

    def drop_before(self, player: str, at: int) -> None:
        """The last of the old notices stays, since the cursor of a quiet account points to it."""
        self._db.run("trim_feed", [self._key(player)], at)

    def keep_only(self, player: str, happened: Callable[[Entry], bool]) -> None:
        """Mend a feed that a backup read while it changed. Nobody else may be writing to it.

        The notices after one that is removed get new cursors, so whoever had read it is told.
        """
        entries = [_entry(line) for line in self._db.call("LRANGE", self._key(player), 0, -1)]
        # If it was trimmed between two reads, lines were skipped. What came before them must go.
        unbroken = [
            each
            for back, each in enumerate(reversed(entries))
            if _number(each) + back == _number(entries[-1])
        ][::-1]
        kept = list(filter(happened, unbroken))
        if len(kept) < len(entries):
            lines = [
                f"{number} {_text(each.at, each.kind, each.version, each.ids)}"
                for number, each in enumerate(kept, _number(unbroken[0]))
            ]
            key = self._key(player)
            self._db.write([("DEL", key), *(("RPUSH", key, line) for line in lines)])

    def _key(self, player: str) -> str:
        return self._db.key("feed", player)


def _text(at: int, kind: Kind, version: int, ids: tuple[str, ...]) -> str:
    return f"{at} {kind.code} {version} {' '.join(ids)}"


def _entry(line: bytes) -> Entry:
    number, at, code, version, *ids = line.decode().split()
    cursor = int(number) * _CHECKSUMS + zlib.crc32(line) % _CHECKSUMS
    return Entry(cursor, int(at), _KINDS[code], tuple(ids), int(version))


def _number(entry: Entry) -> int:
    return entry.cursor // _CHECKSUMS
