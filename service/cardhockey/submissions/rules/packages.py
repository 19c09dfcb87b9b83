"""Reading an upload: which kind of bot it is, and which files it holds. Nothing here runs it."""

import hashlib
import re
import reprlib
import stat
import unicodedata
import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from typing import Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cardhockey.text import decode_source

MAX_UPLOAD_BYTES = 8 << 20
MAX_UNPACKED_BYTES = 16 << 20
MAX_FILES = 500
MAX_NAME_LENGTH = 200

_MAX_ENTRIES = 10 * MAX_FILES  # with folders and litter
_KINDS = "Upload a Python file, a zip with a bot.py in it, or a WASI module."
LITTER = re.compile(
    r"__MACOSX|__pycache__|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini"
    r"|\.git|\.?venv|\.idea|\.vscode|\.ipynb_checkpoints|\.(mypy|pytest|ruff)_cache"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")  # no editor saves these in text
_WASM, _ZIP = b"\0asm", (b"PK\3\4", b"PK\5\6")
_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800


class UploadError(Exception):
    """The message tells the uploader what is wrong."""


class UnknownKind(UploadError):
    """It is none of the three kinds, so it is not worth keeping."""


class TooLarge(UploadError):
    """It is past a limit, so it is not worth keeping."""


class FaultyPackage(UploadError):
    """It is one of the three kinds, with a fault that belongs in the submission's report."""


class Package(NamedTuple):
    sha256: str  # of the upload
    kind: Literal["python", "zip", "wasi"]
    main: str  # the file to run
    files: Mapping[str, bytes]  # by name, in order. Python source is UTF-8 with Unix line ends


def read_package(upload: bytes) -> Package:
    """The content decides the kind. Raises `UnknownKind`, `TooLarge` or `FaultyPackage`."""
    if len(upload) > MAX_UPLOAD_BYTES:
        raise TooLarge(f"The file is larger than the limit of {MAX_UPLOAD_BYTES >> 20} MB.")
    sha256 = hashlib.sha256(upload).hexdigest()
    if upload.startswith(_WASM):
        if upload[6:8] == b"\1\0":
            raise FaultyPackage("This is a WebAssembly component. Build for wasm32-wasip1 instead.")
        return Package(sha256, "wasi", "bot.wasm", {"bot.wasm": upload})
    if upload.startswith(_ZIP):
        return Package(sha256, "zip", *_unzip(upload))
    if (source := _source(upload)) is None:
        raise UnknownKind(f"The file is not text, a zip or WebAssembly. {_KINDS}")
    if not source.strip():
        raise UnknownKind(f"The file is empty. {_KINDS}")
    return Package(sha256, "python", "bot.py", {"bot.py": source})


def suffix_of(upload: bytes) -> str:
    """How the name of a file with this content would end."""
    return ".wasm" if upload.startswith(_WASM) else ".zip" if upload.startswith(_ZIP) else ".py"


def _source(content: bytes) -> bytes | None:
    try:
        text = decode_source(content)
        if not _CONTROL.search(text):
            return text.replace("\r\n", "\n").replace("\r", "\n").encode()
    except (UnicodeError, LookupError):
        pass
    return None


def _unzip(upload: bytes) -> tuple[str, dict[str, bytes]]:
    if upload.count(b"PK\1\2") > _MAX_ENTRIES:  # before the time is spent to parse them
        raise TooLarge(f"The zip holds more than the limit of {MAX_FILES} files.")
    try:
        with ZipFile(BytesIO(upload)) as archive:
            entries = _entries(archive)
            folder, slash, main = _main(entries).rpartition("/")
            return _lower_suffix(main), {
                _lower_suffix(name.removeprefix(folder + slash)): _content(archive, name, entry)
                for name, entry in sorted(entries.items())
                if name.startswith(folder + slash)
            }
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise FaultyPackage("The zip is damaged or cut short. Make it again.") from None


def _entries(archive: ZipFile) -> dict[str, ZipInfo]:
    entries: dict[str, ZipInfo] = {}
    for entry in archive.infolist():
        name = name_of(entry)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if len(name) > MAX_NAME_LENGTH:
            raise _bad(reprlib.repr(name), f"has a name of over {MAX_NAME_LENGTH} characters")
        if ".." in parts or re.match("/|[A-Za-z]:", name):
            raise _bad(repr(name), "is outside the zip's folder. Use no .. and no absolute names")
        if name.endswith("/") or not parts or any(map(LITTER.fullmatch, parts)):
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise _bad(repr(name), "is a link. Put the file itself in the zip")
        if entry.flag_bits & _ENCRYPTED:
            raise _bad(repr(name), "is encrypted. Make the zip without a password")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
            raise _bad(repr(name), "is packed in an unusual way. Use Deflate, the usual method")
        if entries.setdefault("/".join(parts), entry) is not entry:
            raise _bad(repr(name), "is there twice")
    if len(entries) > MAX_FILES:
        raise TooLarge(f"The zip holds more than the limit of {MAX_FILES} files.")
    if sum(entry.file_size for entry in entries.values()) > MAX_UNPACKED_BYTES:
        raise TooLarge(f"The zip unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
    return entries


def name_of(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _main(entries: Mapping[str, ZipInfo]) -> str:
    """The bot.py nearest the top or, failing that, the only Python file at the top."""
    sources = sorted(name for name in entries if name.lower().endswith(".py"))
    named = [name for name in sources if name.rpartition("/")[2].lower() == "bot.py"]
    if not sources:
        raise FaultyPackage(f"The zip has no bot.py, and no other Python file. {_KINDS}")
    depth = min(name.count("/") for name in named or sources)
    main, *others = (name for name in named or sources if name.count("/") == depth)
    if others and named:
        raise FaultyPackage(f"The zip has both {main} and {others[0]}. Upload one bot at a time.")
    if others:
        raise FaultyPackage(
            f"The zip has {main} and {others[0]}, but no bot.py. Give the main file that name."
        )
    return main


def _content(archive: ZipFile, name: str, entry: ZipInfo) -> bytes:
    with archive.open(entry) as file:
        content = file.read(entry.file_size + 1)  # with a size, in case the stated one is a lie
    if not name.lower().endswith(".py"):
        return content
    if (source := _source(content)) is None:
        raise _bad(repr(name), "is not text. Save it as UTF-8")
    return source


def _lower_suffix(name: str) -> str:
    return re.sub(r"(?i)\.py$", ".py", name)


def _bad(name: str, problem: str) -> FaultyPackage:
    return FaultyPackage(f"In the zip, {name} {problem}.")
