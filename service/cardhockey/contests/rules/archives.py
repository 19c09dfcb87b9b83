"""A class's folder as a zip. One student's bad file does not spoil the others'."""

from collections.abc import Iterable
from contextlib import suppress

from cardhockey.contests.rules.folders import Pack
from cardhockey.submissions.rules import packages
from cardhockey.submissions.rules.archives import LITTER, without_installed, zip_entries, zip_of
from cardhockey.submissions.rules.refusals import FaultyPackage, TooLarge, UnknownKind

MAX_FOLDER_BYTES = 64 << 20
MAX_UNPACKED_FOLDER_BYTES = 256 << 20
MAX_FOLDER_FILES = 20_000
CLASS_LIST = "roster.csv"

_LONGEST_PATH = 1_000


class Archive:
    """The constructor, `read` and `upload_of` may raise an `UploadError`."""

    def __init__(self, content: bytes) -> None:
        try:
            entries = zip_entries(content, MAX_FOLDER_FILES)
        except FaultyPackage:
            raise UnknownKind("This is not a zip, or it is cut short. Zip the folder.") from None
        except TooLarge:
            limit = MAX_FOLDER_FILES
            raise TooLarge(f"The folder holds more than {limit:,} files. Send parts.") from None
        named = {
            entry.name.removeprefix("./"): entry
            for entry in entries
            if not (entry.name.endswith("/") or any(map(LITTER.fullmatch, entry.name.split("/"))))
        }
        if any(len(path) > _LONGEST_PATH for path in named):
            raise TooLarge(f"A path in the folder has more than {_LONGEST_PATH:,} characters.")
        self._entries = named
        if self._size_of(self._entries) > MAX_UNPACKED_FOLDER_BYTES:
            limit = MAX_UNPACKED_FOLDER_BYTES >> 20
            raise TooLarge(f"The folder unpacks to more than {limit} MB. Send it in parts.")

    @property
    def paths(self) -> list[str]:
        return list(self._entries)

    def read(self, path: str) -> bytes:
        """Empty if there is no such file."""
        if (entry := self._entries.get(path)) is None:
            return b""
        self._check_size([path])
        if entry.flaw:
            raise FaultyPackage(f"{path!r} {entry.flaw}.")
        try:
            return entry.read(entry.size + 1)
        except FaultyPackage:
            raise FaultyPackage(f"{path!r} is damaged.") from None

    def may_be_bot(self, path: str) -> bool:
        return packages.may_be_bot(path, self._head(path))

    def upload_of(self, pack: Pack, top: str) -> bytes:
        """What the student would have uploaded. The same files always give the same bytes."""
        paths = {name: top + pack.files[name] for name in sorted(without_installed(pack.files))}
        bots = [path for path in paths.values() if self.may_be_bot(path)]
        if len(bots) == 1 and (len(paths) == 1 or packages.is_packed(self._head(bots[0]))):
            return self.read(bots[0])
        self._check_size(paths.values())
        return zip_of((name, self.read(path)) for name, path in paths.items())

    def _head(self, path: str) -> bytes:
        with suppress(FaultyPackage):  # which `read` tells of
            if not (entry := self._entries[path]).flaw:
                return entry.read(packages.HEAD_BYTES)
        return b""

    def _size_of(self, paths: Iterable[str]) -> int:
        return sum(self._entries[path].size for path in paths)

    def _check_size(self, paths: Iterable[str]) -> None:
        if self._size_of(paths) > packages.MAX_UNPACKED_BYTES:
            raise TooLarge(f"It is larger than {packages.MAX_UNPACKED_BYTES >> 20} MB.")
