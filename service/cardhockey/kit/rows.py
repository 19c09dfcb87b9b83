"""What a duel writes: lines of JSON, one for each match or for each decision."""

import gzip
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from io import BufferedWriter
from pathlib import Path

import orjson

from cardhockey.engine import Entry, Replay, move_to_json, replay_to_json, view_to_json
from cardhockey.engine.plain import Json
from cardhockey.kit import KitError
from cardhockey.kit.tally import outcome_for
from cardhockey.runners.running import PlayedMatch

_PLAIN_SUFFIXES = (".ndjson", ".jsonl")


def _replays(number: int, played: PlayedMatch, labels: Sequence[str]) -> Iterator[Json]:
    now = time.time_ns() // 1_000_000
    entries = (Entry(version, now, event) for version, event in enumerate(played.events, 1))
    yield replay_to_json(Replay(tuple(entries)))


def _decisions(number: int, played: PlayedMatch, labels: Sequence[str]) -> Iterator[Json]:
    for decision in played.decisions:
        points, margin = outcome_for(played.match, decision.seat)
        yield {
            "match": number,
            "bot": labels[decision.seat],
            "seat": decision.seat,
            "view": view_to_json(decision.view),
            "move": move_to_json(decision.move),
            "substitute": decision.fault and decision.fault.reason,
            "points": points,
            "goal_difference": margin,
        }


ROWS: Mapping[str, Callable[[int, PlayedMatch, Sequence[str]], Iterator[Json]]] = {
    "replays": _replays,
    "decisions": _decisions,
}


def to_lines(rows: Iterable[Json]) -> bytes:
    return b"".join(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)


def pack(lines: bytes, path: Path) -> bytes:
    """Each batch is a whole gzip member: all cores compress, and a file cut short still opens."""
    if path.suffix.lower() in _PLAIN_SUFFIXES:
        return lines
    return gzip.compress(lines, compresslevel=5, mtime=0)


class Output:
    """The file is opened at the first write, so a duel that cannot start leaves it as it was."""

    def __init__(self, path: Path | None) -> None:
        if path and path.suffix.lower() == ".py":
            raise KitError(f"{path} would be overwritten with rows. Name a .ndjson.gz file.")
        self._path = path
        self._file: BufferedWriter | None = None

    def write(self, packed: bytes) -> None:
        if self._path is None:
            return
        try:
            self._file = self._file or self._path.open("wb")
            self._file.write(packed)
            self._file.flush()
        except OSError as error:
            raise KitError(f"{self._path} cannot be written: {error.strerror}.") from None

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # `write` has flushed, or has reported why it could not
                self._file.close()
