"""Reading zips and tars within limits, and making zips. Nothing is ever written to disk."""

import bz2
import gzip
import lzma
import re
import stat
import tarfile
import unicodedata
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedIOBase, BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cardhockey.submissions.rules.refusals import FaultyPackage, TooLarge

LITTER = re.compile(
    r"__MACOSX|__pycache__|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini"
    r"|\.git|\.?venv|\.idea|\.vscode|\.ipynb_checkpoints|\.(mypy|pytest|ruff)_cache"
)
# A folder that holds one of these is a virtual environment, with these parts.
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
ENVIRONMENT_PARTS = (*ENVIRONMENT_MARKS, "bin", "include", "lib", "lib64", "scripts", "share")

_MAX_TAR_BYTES = 32 << 20  # with litter, which cannot be skipped without unpacking it
_MAX_TAR_RECORD = 16 << 10
_ZIP = (b"PK\3\4", b"PK\5\6")
_COMPRESSED: dict[bytes, tuple[str, Callable[[BytesIO], BufferedIOBase]]] = {
    b"\x1f\x8b\x08": (".tar.gz", lambda file: gzip.GzipFile(fileobj=file)),
    b"BZh": (".tar.bz2", bz2.BZ2File),
    b"\xfd7z": (".tar.xz", lzma.LZMAFile),
}
_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800
_UNIX = 3
_LINK = "is a link. Put the file itself there"
_ZIP_DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error)
_TAR_DAMAGE = (tarfile.TarError, EOFError, OSError, ValueError, lzma.LZMAError, zlib.error)


class Entry(NamedTuple):
    name: str  # a folder's ends with a slash
    size: int
    read: Callable[[int], bytes]  # at most so many bytes
    flaw: str = ""  # why it must not be read


def suffix_of(content: bytes) -> str | None:
    """How the name of an archive that begins like this would end."""
    if content.startswith(_ZIP):
        return ".zip"
    if content[257:263] in (b"ustar\0", b"ustar ") and 0 in content[:257]:
        return ".tar"
    return _COMPRESSED.get(content[:3], (None,))[0]


def entries_of(content: bytes, most: int) -> list[Entry]:
    """Raises `TooLarge` before any time is spent on more than `most` entries."""
    if content.startswith(_ZIP):
        return zip_entries(content, most)
    try:
        return list(_tar_entries(content, most))
    except _TAR_DAMAGE:
        raise FaultyPackage("The file is not a tar, or it is damaged. Make it again.") from None


def zip_entries(content: bytes, most: int) -> list[Entry]:
    class Counted(BytesIO):
        """`ZipFile` reads the whole directory at once, and only then spends time on its entries."""

        is_open = False

        def read(self, size: int | None = -1) -> bytes:
            data = super().read(size)
            if not self.is_open and data.count(b"PK\1\2") > most:
                raise _too_many(most)
            return data

    try:
        archive = ZipFile(file := Counted(content))
    except _ZIP_DAMAGE:
        raise _damaged_zip() from None
    file.is_open = True
    return [
        Entry(_name_of(each), each.file_size, partial(_unzip, archive, each), _flaw_of(each))
        for each in archive.infolist()
    ]


def zip_of(files: Iterable[tuple[str, bytes]], onto: bytes = b"") -> bytes:
    """A zip that depends only on its files' names and contents. `onto` is one to add them to."""
    buffer = BytesIO(onto)
    with ZipFile(buffer, "a") as archive:
        for name, content in files:
            entry = ZipInfo(name)  # which is dated 1980
            entry.create_system, entry.external_attr = _UNIX, 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def top_of(paths: Collection[str]) -> str:
    """The folders that hold all of these files, with a closing slash."""
    first, last = (pick(paths, default="").split("/")[:-1] for pick in (min, max))
    while first != last[: len(first)]:
        first.pop()
    return "".join(f"{folder}/" for folder in first)


def without_installed(paths: Collection[str]) -> list[str]:
    """Leave out `node_modules`, and each virtual environment whatever it is called."""
    marks = "|".join(map(re.escape, ENVIRONMENT_MARKS))
    found = (re.search(rf"(?<![^/])({marks})(?![^/])", path) for path in paths)
    folders = {mark.string[: mark.start()].lower() for mark in found if mark}
    if (top := top_of(paths).lower()) in folders:  # it was made in the project's own folder
        folders = folders - {top} | {f"{top}{part}/" for part in ENVIRONMENT_PARTS}

    def is_installed(path: str) -> bool:
        ends = (slash.end() for slash in re.finditer("/", path))
        return "/node_modules/" in f"/{path}" or any(path[:end] in folders for end in ends)

    return [path for path in paths if not is_installed(f"{path.lower()}/")]


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return _plain(name)


def _plain(name: str) -> str:
    # Composing takes quadratic time on a pile of accents, and so long a name is refused anyway.
    return (unicodedata.normalize("NFC", name) if len(name) < 2_000 else name).replace("\\", "/")


def _flaw_of(entry: ZipInfo) -> str:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return _LINK
    if entry.flag_bits & _ENCRYPTED:
        return "is encrypted. Make the zip without a password"
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
        return "is packed in an unusual way. Use Deflate, the usual method"
    return ""


def _unzip(archive: ZipFile, entry: ZipInfo, most: int) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(most)
    except _ZIP_DAMAGE:
        raise _damaged_zip() from None


def _tar_entries(content: bytes, most: int) -> Iterator[Entry]:
    """`TarFile` is not used, since nothing bounds what it spends on one entry's extended header."""
    stream: BufferedIOBase = BytesIO(content)
    if compressed := _COMPRESSED.get(content[:3]):
        stream = compressed[1](BytesIO(content))
    long_name, files = b"", 0
    for _ in range(2 * most + 1):  # a file may have an extended header before its own
        if not (block := stream.read(tarfile.BLOCKSIZE)).strip(b"\0"):
            stream.read(tarfile.RECORDSIZE * 2)  # a checksum is compared only at the very end
            return
        header = tarfile.TarInfo.frombuf(block, "utf-8", "replace")
        size = 0 if header.isdir() or header.islnk() or header.issym() else header.size
        if not 0 <= size <= _MAX_TAR_BYTES - stream.tell():
            raise TooLarge(f"The tar unpacks to more than {_MAX_TAR_BYTES >> 20} MB.")
        if len(data := stream.read(size)) < size:
            raise EOFError
        stream.read(-size % tarfile.BLOCKSIZE)
        if header.type == tarfile.GNUTYPE_LONGNAME:
            long_name = data[:_MAX_TAR_RECORD].rstrip(b"\0")
        elif header.type == tarfile.XHDTYPE:
            long_name = data[:_MAX_TAR_RECORD].partition(b" path=")[2].partition(b"\n")[0]
        elif header.type not in (tarfile.XGLTYPE, tarfile.GNUTYPE_LONGLINK):
            name = _plain(long_name.decode(errors="replace") or header.name) + "/" * header.isdir()
            flaw = "" if header.isreg() and not header.issparse() else "is not an ordinary file"
            is_link = header.islnk() or header.issym()
            yield Entry(name, size, partial(_head, data), _LINK if is_link else flaw)
            long_name = b""
            if (files := files + 1) > most:
                break
    raise _too_many(most)


def _head(data: bytes, most: int) -> bytes:
    return data[:most]


def _too_many(most: int) -> TooLarge:
    return TooLarge(f"The archive has more than {most:,} files and folders.")


def _damaged_zip() -> FaultyPackage:
    return FaultyPackage("The zip is damaged or cut short. Make it again.")
