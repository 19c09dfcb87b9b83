"""Every kind of file that holds replays, and what is kept of an imported one."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BufferedReader
from itertools import chain
from typing import Any, NamedTuple

from cardhockey.commits import Commit
from cardhockey.engine import Event, Move, advance
from cardhockey.engine.commands import Abandon, Command, Substitute
from cardhockey.engine.documents import Unreadable, read_json
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Refusal
from cardhockey.engine.replays import Replay, UnsoundReplay, replay_from_json
from cardhockey.matches.rules.history import History
from cardhockey.refusals import TooLarge
from cardhockey.text import decode


class Found(NamedTuple):
    line: int | None  # if there is one match a line
    replay: Replay | None  # None is a match that was not kept
    document: Json  # as it was written, with whatever a download has beside the replay


def matches_in(file: BufferedReader, limit: int) -> Iterator[Found]:
    """Each match in the file.

    A replay may unpack to `limit` bytes. A file of many is read in constant memory.
    """
    try:
        source = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        start = source.read(limit + 1)
        if len(start) > limit:
            start += source.readline(limit + 1)
        else:
            with suppress(UnicodeError):  # `read_json` says which byte is at fault
                start = decode(start).encode()
        lines = start.splitlines()
        if _has_rows(lines):
            yield from _rows(chain(lines, iter(lambda: source.readline(limit + 1), b"")), limit)
        else:
            _check_size(len(start), limit)
            document = read_json(start)
            yield Found(None, _replay_in(document), document)
    except EOFError:
        raise Unreadable("The gzipped data stops short. It may have been cut off.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable("The gzipped data is damaged.") from None


def _has_rows(lines: list[bytes]) -> bool:
    """An indented replay has many lines too, but its first is no whole object."""
    first, *others = [line for line in lines[:100] if line.strip()] or [b""]
    return bool(others) and b"{" in first[:20] and first.rstrip().endswith(b"}")


def _rows(lines: Iterator[bytes], limit: int) -> Iterator[Found]:
    count = size = 0
    for number, line in enumerate(lines, 1):
        _check_size(size := size + len(line) + 1, limit)  # with the lines that are passed over
        if not line.strip():
            continue
        try:
            row = read_json(line)
            if isinstance(row, dict) and row.get("end") is True:
                if row.get("count") != count:
                    raise UnsoundReplay(
                        f"It ends {row.get('count')} matches, but {count} are here."
                    )
                count = 0  # another download may follow
                continue
            replay = _replay_in(row)
        except Refusal as refusal:
            raise type(refusal)(f"Line {number}: {refusal}") from None
        count, size = count + 1, 0
        yield Found(number, replay, row)


def _replay_in(row: Any) -> Replay | None:
    keys = row.keys() if isinstance(row, dict) else set()
    if {"view", "move"} <= keys:
        raise UnsoundReplay("These are a duel's decisions, not replays. Use --rows replays.")
    if "events" not in keys and ("match" in keys or "end" in keys):
        return None
    return replay_from_json(row)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(f"It is over {limit:,} bytes, which no replay is.")


UNKNOWN_GUEST = "guest:Unknown player"


def asides_in(history: History) -> int:
    """How many commands changed a seat, restarted a clock or made a branch."""
    return sum(_play_in(commit) is None for commit in history.commits[1:])


def condensed(history: History) -> History:
    """The same moves, at the same times, by those who held the seats at the end."""
    end = history.match
    # A branch that has cards on the table may have been given up with a seat still empty.
    first, second, third, fourth = (
        place.occupant if place.taken or not end.period else UNKNOWN_GUEST for place in end.places
    )
    events, match = advance(None, replace(end.setup, seats=(first, second, third, fourth)))
    commits = [history.commits[0]._replace(version=match.version, events=events)]
    for commit in history.commits[1:]:
        if command := _play_in(commit):
            events, match = advance(match, command)
            commits.append(commit._replace(version=match.version, events=events))
    return History(history.id, tuple(commits), match)


def _play_in(commit: Commit[Event]) -> Command | None:
    command = commit.events[0].cause()
    return command if isinstance(command, Move | Substitute | Abandon) else None
