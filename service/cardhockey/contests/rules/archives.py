"""A class's folder as a zip. One student's bad file does not spoil the others'."""

import zlib
from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cardhockey.contests.rules.folders import Pack
from cardhockey.submissions.rules import packages
from cardhockey.submissions.rules.packages import FaultyPackage, TooLarge, UnknownKind

MAX_FOLDER_BYTES = 64 << 20
MAX_UNPACKED_FOLDER_BYTES = 256 << 20
MAX_FOLDER_FILES = 20_000
CLASS_LIST = "roster.csv"

_LONGEST_PATH = 1_000
_UNIX = 3
_DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error)


class Archive:
    """The constructor and each method may raise an `UploadError`."""

    def __init__(self, content: bytes) -> None:
        try:
            self._zip = ZipFile(BytesIO(content))
        except _DAMAGE:
            raise UnknownKind("This is not a zip, or it is cut short. Zip the folder.") from None
        if len(self._zip.infolist()) > MAX_FOLDER_FILES:
            raise TooLarge(f"The folder holds more than {MAX_FOLDER_FILES:,} files. Send parts.")
        named = ((packages.name_of(entry), entry) for entry in self._zip.infolist())
        self._entries = {
            name.removeprefix("./"): entry
            for name, entry in named
            if not name.endswith("/") and not any(map(packages.LITTER.fullmatch, name.split("/")))
        }
        if any(len(path) > _LONGEST_PATH for path in self._entries):
            raise TooLarge(f"A path in the folder has more than {_LONGEST_PATH:,} characters.")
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
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
            raise FaultyPackage(f"{path!r} is packed in an unusual way. Use Deflate.")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _DAMAGE:
            raise FaultyPackage(f"{path!r} is damaged, or has a password.") from None

    def upload_of(self, pack: Pack, top: str) -> bytes:
        """What the student would have uploaded. The same files always give the same bytes."""
        if path := pack.sole_file:
            return self.read(top + path)
        paths = {name: top + path for name, path in sorted(pack.files.items())}
        self._check_size(paths.values())
        return zip_of((name, self.read(path)) for name, path in paths.items())

    def _size_of(self, paths: Iterable[str]) -> int:
        return sum(self._entries[path].file_size for path in paths)

    def _check_size(self, paths: Iterable[str]) -> None:
        if self._size_of(paths) > packages.MAX_UNPACKED_BYTES:
            raise TooLarge(f"It is larger than {packages.MAX_UNPACKED_BYTES >> 20} MB.")


def zip_of(files: Iterable[tuple[str, bytes]], onto: bytes = b"") -> bytes:
    """A zip that depends only on its files' names and contents. `onto` is one to add them to."""
    buffer = BytesIO(onto)
    with ZipFile(buffer, "a") as archive:
        for name, content in files:
            entry = ZipInfo(name)  # which is dated 1980
            entry.create_system, entry.external_attr = _UNIX, 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
