"""The embedded store's log: numbered files of what was written since its snapshot.

A line is a checksum and a JSON list of writes, which count together or not at all. Each checksum
goes on from the one before it, so a missing line is noticed too.
"""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from cardhockey.store.disk import sync_folder

_NAME = re.compile(r"embedded\.([0-9]+)\.log")


class LogError(Exception):
    """Something that was confirmed cannot be read."""


class Write(NamedTuple):
    at: float  # seconds since 1970, from which a relative expiry counts
    command: str
    arguments: Sequence[bytes]


def files_in(folder: Path) -> dict[int, Path]:
    found = ((_NAME.fullmatch(path.name), path) for path in folder.glob("embedded.*.log"))
    return dict(sorted((int(name[1]), path) for name, path in found if name))


class Log:
    """The files from number `first` on. Read it to its end, then `open` it to append."""

    def __init__(self, folder: Path, first: int) -> None:
        self._folder = folder
        self.first = self.number = first
        self._checksum = self._length = 0  # of the last file's whole lines
        self._file = -1

    def read(self, last: int) -> Iterator[Write]:
        for self.number in range(self.first, last + 1):  # noqa: B020
            self._checksum = self._length = 0
            try:
                with self._path.open("rb") as file:
                    yield from self._writes(file, may_be_torn=self.number == last)
            except OSError as error:
                raise LogError(f"Cannot read {self._path}: {error.strerror}.") from None

    def open(self) -> None:
        self._file = os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        os.ftruncate(self._file, self._length)  # a torn line
        os.fsync(self._file)  # a killed store may have left lines that are not yet on disk
        sync_folder(self._folder)

    def append(self, writes: Sequence[Write]) -> None:
        """It returns once they are on disk. After an error, the log must be read again."""
        text = orjson.dumps([tuple(each) for each in writes], lambda raw: raw.decode("latin-1"))
        self._checksum = zlib.crc32(text, self._checksum)
        line = memoryview(b"%08x %b\n" % (self._checksum, text))
        while line:
            line = line[os.write(self._file, line) :]
        os.fsync(self._file)

    def begin_next_file(self) -> None:
        os.close(self._file)
        self.number, self._checksum, self._length = self.number + 1, 0, 0
        self.open()

    def keep_only(self, first: int) -> None:
        """The files from this number to the one that is open."""
        for number, path in files_in(self._folder).items():
            if not first <= number <= self.number:
                path.unlink()

    @property
    def _path(self) -> Path:
        return self._folder / f"embedded.{self.number}.log"

    def _writes(self, lines: Iterator[bytes], *, may_be_torn: bool) -> Iterator[Write]:
        for number, line in enumerate(lines, 1):
            text = line[9:-1]
            checksum = zlib.crc32(text, self._checksum)
            if line != b"%08x %b\n" % (checksum, text):
                # A kill cuts a line short. A power cut can also leave a hole of zeros in it.
                unfinished = not line.endswith(b"\n") or b"\0" in line
                if may_be_torn and unfinished and not next(lines, None):
                    return
                raise LogError(f"{self._path} is damaged at line {number}.")
            self._checksum, self._length = checksum, self._length + len(line)
            for at, command, arguments in orjson.loads(text):
                yield Write(at, command, [each.encode("latin-1") for each in arguments])
