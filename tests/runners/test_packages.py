import hashlib
import random
import stat
from contextlib import suppress
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from cardhockey.submissions.rules.packages import (
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    FaultyPackage,
    TooLarge,
    UnknownKind,
    UploadError,
    read_package,
)
from tests.runners.uploads import zipped

SOURCE = "name = 'Zoë'\nx = 1\n"


@pytest.mark.parametrize(
    "upload",
    [
        SOURCE.encode(),
        SOURCE.encode("utf-8-sig"),
        SOURCE.encode("utf-16"),
        SOURCE.encode("cp1252"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("\n", "\r").encode(),
    ],
)
def test_source_reads_the_same_however_it_was_saved(upload):
    sha256 = hashlib.sha256(upload).hexdigest()
    assert read_package(upload) == (sha256, "python", "bot.py", {"bot.py": SOURCE.encode()})
    assert read_package(zipped({"bot.py": upload})).files == {"bot.py": SOURCE.encode()}


def test_a_coding_line_is_believed():
    text = "# coding: koi8-r\nname = 'Шайба'\n"
    assert read_package(text.encode("koi8-r")).files["bot.py"] == text.encode()


@pytest.mark.parametrize(
    ("names", "main", "kept"),
    [
        (["data/w.json", "bot.py", "data/"], "bot.py", ["bot.py", "data/w.json"]),
        (["my bot/v2/bot.py", "my bot/v2/a.py", "README"], "bot.py", ["a.py", "bot.py"]),
        (["b/bot.py", "__MACOSX/b/._bot.py", "b/.DS_Store", "b/._a.py"], "bot.py", ["bot.py"]),
        (["bot.py", "__pycache__/a.pyc", ".venv/lib/bot.py", ".git/HEAD"], "bot.py", ["bot.py"]),
        (["top\\bot.py", "top\\lib\\a.py"], "bot.py", ["bot.py", "lib/a.py"]),
        (["./bot.py", "old/bot.py"], "bot.py", ["bot.py", "old/bot.py"]),
        (["Bot.PY", "a.py"], "Bot.py", ["Bot.py", "a.py"]),
        (["top/zoe.py", "top/w.json"], "zoe.py", ["w.json", "zoe.py"]),
        (["bot.py", "zoe\u0308.txt"], "bot.py", ["bot.py", "zoë.txt"]),
    ],
)
def test_zips_as_people_make_them(names, main, kept):
    package = read_package(zipped(dict.fromkeys(names, b"")))
    assert (package.kind, package.main, list(package.files)) == ("zip", main, kept)


def test_data_files_keep_their_bytes():
    data = bytes(range(256)) + b"\r\n"
    assert read_package(zipped({"bot.py": "", "model": data})).files["model"] == data


def with_field(upload, offset, value):
    """Change a field in the directory's last entry."""
    at = upload.rindex(b"PK\1\2") + offset
    return upload[:at] + value + upload[at + len(value) :]


LINK = ZipInfo("tokens")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16
PLAIN = zipped({"bot.py": SOURCE})
BOMB = zipped({"bot.py": "", "zeros": bytes(MAX_UNPACKED_BYTES + 1)})
REFUSED = {
    "empty": (b"", UnknownKind, "is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", UnknownKind, "is empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", UnknownKind, "not text, a zip or WebAssembly"),
    "zeros": (bytes(100), UnknownKind, "Upload a Python file"),
    "large": (b"#" * (MAX_UPLOAD_BYTES + 1), TooLarge, "limit of 8 MB"),
    "bomb": (BOMB, TooLarge, "unpacks to more than the limit of 16 MB"),
    "lying bomb": (with_field(BOMB, 24, b"\1\0\0\0"), FaultyPackage, "damaged"),
    "many": (zipped({f"{n}": "" for n in range(MAX_FILES + 1)}), TooLarge, "500 files"),
    "dots": (zipped({"bot.py": "", "a/../../x": ""}), FaultyPackage, "'a/../../x' is outside"),
    "windows dots": (zipped({"..\\bot.py": ""}), FaultyPackage, "is outside"),
    "absolute": (zipped({"/bot.py": ""}), FaultyPackage, "is outside"),
    "drive": (zipped({"C:\\bot.py": ""}), FaultyPackage, "is outside"),
    "link": (zipped({"bot.py": "", LINK: "decoy"}), FaultyPackage, "'tokens' is a link"),
    "encrypted": (with_field(PLAIN, 8, b"\1\0"), FaultyPackage, "without a password"),
    "bzip2": (zipped({"bot.py": ""}, ZIP_BZIP2), FaultyPackage, "Use Deflate"),
    "twice": (zipped({"a/bot.py": "", "a\\bot.py": ""}), FaultyPackage, "twice"),
    "long name": (zipped({"a" * 300: ""}), FaultyPackage, "over 200 characters"),
    "cut short": (PLAIN[:-30], FaultyPackage, "damaged or cut short"),
    "empty zip": (zipped({}), FaultyPackage, "no bot.py"),
    "no main": (zipped({"a.py": "", "b.py": ""}), FaultyPackage, "a.py and b.py, but no bot.py"),
    "two bots": (zipped({"a/bot.py": "", "b/bot.py": ""}), FaultyPackage, "one bot at a time"),
    "binary source": (zipped({"bot.py": b"\1\2\3"}), FaultyPackage, "'bot.py' is not text"),
    "component": (b"\0asm\r\0\1\0", FaultyPackage, "wasm32-wasip1"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_upload_is_told_why(name):
    upload, kind, words = REFUSED[name]
    with pytest.raises(kind, match=words):
        read_package(upload)


def test_a_damaged_zip_raises_nothing_else():
    rng, refused = random.Random(0), 0
    for upload in (PLAIN, zipped({"é/bot.py": SOURCE, "é/a": "b"}, ZIP_STORED)) * 1000:
        damaged = bytearray(upload)
        damaged[rng.randrange(4, len(upload))] = rng.randrange(256)
        refused += 1
        with suppress(UploadError):
            assert read_package(bytes(damaged)).kind == "zip"
            refused -= 1
    assert refused > 500
